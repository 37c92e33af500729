from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.priors import PowerLaw, Prior, Rademacher
from sparse_cavity.model.settings import Density, Positive, Real, Several
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.theory.exponents import (
    REGIMES,
    asymptotic_controls,
    critical_exponent,
    derived_exponent,
    effective_gamma,
    scaling_curve,
    slope_and_error,
)
from sparse_cavity.theory.normal import composite_rule, density
from sparse_cavity.theory.prediction import predict_critical


class Universality(Study):
    """Critical exponents against γ, for nonzeros with density ∝ ∣x∣^γ near zero. Markers are
    measured from the fixed point and lines are derived. The methods differ for γ > 0, and agree for
    γ ≤ 0. With a gap, Basis Pursuit has a logarithmic law and Elastic Net keeps its power law."""

    name = "universality"
    smoke: ClassVar = {"gammas": [-0.5, 0, 1]}
    parts = ("derived", "best_lambda", "gap")

    prior: PriorSettings = PriorSettings()
    rho: Density = 0.15
    ratio: Positive = 0.4
    gammas: Several[Annotated[Real, Field(gt=-1)]] = (-0.5, -0.25, 0, 0.5, 1, 2, 3)
    gap: Positive = 1

    def _methods(self) -> dict[str, float]:
        return {"basis_pursuit": 0.0, "elastic_net": self.ratio}

    def theory(self) -> Tables:
        priors: list[tuple[str, Prior]] = [("power_law", PowerLaw(g)) for g in sorted(self.gammas)]
        priors.append((f"chosen: {self.prior}", self.prior.distribution))
        main = [
            {"prior": name, "gamma": prior.gamma, "method": method, "regime": regime}
            | vars(critical_exponent(regime, self.rho, ratio, prior))
            for name, prior in priors
            for method, ratio in self._methods().items()
            for regime in REGIMES
        ]
        derived = [
            {"gamma": gamma, "method": method, "regime": regime}
            | {"derived": derived_exponent(regime, effective_gamma(PowerLaw(gamma), ratio))}
            for gamma in np.linspace(min(self.gammas), max(self.gammas), 71)
            for method, ratio in self._methods().items()
            for regime in REGIMES
        ]
        best = [self._best_lambda(gamma) for gamma in sorted(self.gammas)]
        return {"main": main, "derived": derived, "best_lambda": best, "gap": self._gap()}

    def _best_lambda(self, gamma: float) -> Row:
        """The exponent of λ_opt in the noise: from ∂q/∂λ = 0, and from comparing MSEs on a grid."""
        prior = PowerLaw(gamma)
        noises = asymptotic_controls("lambda_opt", gamma, self.rho)
        best, _ = scaling_curve("lambda_opt", noises, self.rho, 0.0, prior)
        measured, error = slope_and_error(noises, best)
        # A grid needs a minimum that float64 can see, so these noises are far larger.
        coarse = 10.0 ** (-(gamma + 3) / max(gamma + 1, 0.5) * np.array([5.0, 7.0]))
        grid = np.geomspace(coarse / 100, np.sqrt(coarse), 400, axis=1)
        mse = predict_critical(0, self.rho, grid, noise_var=coarse[:, None], prior=prior).mse
        return {
            "gamma": gamma,
            "printed": 2 / (gamma + 3),
            "derived": (gamma + 2) / (gamma + 3),
            "measured": measured,
            "error": error,
            "from_grid": log_slope(coarse, grid[[0, 1], mse.argmin(axis=1)]),
        }

    def _gap(self) -> Table:
        prior, distance = Rademacher(self.gap), self.rho * np.geomspace(0.1, 1e-100, 100)
        point = predict_critical(-distance, self.rho, 1, 0, 0, prior=prior)
        depth = self.gap / point.sigma_xi
        # ρψ_ξ of Eq. 5.45 by direct quadrature, apart from the closed forms that gave σ_ξ.
        w, weights = composite_rule(np.linspace(-point.tau, point.tau, 9, axis=1))
        psi = weights * (2 + point.tau[:, None] ** 2 - w**2) * density(w - depth[:, None])
        return rows(
            distance=distance,
            basis_pursuit=point.mse,
            elastic_net=predict_critical(-distance, self.rho, 1, self.ratio, 0, prior=prior).mse,
            log_distance=-np.log(distance),
            printed_log=depth**2,
            corrected_log=(depth - point.tau) ** 2 / 2,
            quadrature_log=-np.log(self.rho * psi.sum(axis=1)),
        )
