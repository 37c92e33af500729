"""The critical exponents for power-law priors, and the laws for gapped ones."""

from itertools import product
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.priors import Empirical, PowerLaw, Prior, Rademacher
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.model.settings import Density, Positive, Real, Several
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.theory.exponents import (
    REGIMES,
    Regime,
    asymptotic_controls,
    critical_exponent,
    derived_exponent,
    effective_gamma,
    scaling_curve,
    slope_and_error,
)
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict_critical

_GAP_REGIMES: tuple[Regime, ...] = ("alpha", "noise")
# Of ln(1/ε) for the gapped priors: ε = 1e-100 is well within float64.
_DEEPEST = 230


class Universality(Study):
    """Critical exponents against γ, for nonzeros with density ∝ ∣x∣^γ near zero. Markers are
    measured from the fixed point and lines are derived. The methods differ for γ > 0, and agree for
    γ ≤ 0. Right: with a gap Δ, the MSE of Basis Pursuit falls only as the inverse logarithm of the
    distance from α_c or of the noise, with a constant that is not the printed one."""

    name = "universality"
    smoke: ClassVar = {"gammas": [-0.5, 0, 1]}
    parts = ("derived", "best_lambda", "gap", "gap_laws", "gap_powers")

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
        tables = {"main": main, "derived": derived, "best_lambda": best, "gap": self._gap()}
        return tables | self._gap_laws()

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

    def _gap_laws(self) -> Tables:
        """Basis Pursuit's MSE against L = ln(1/ε), where ε is (α_c − α)/ρ or σ_ζ²/(ρΔ²).

        The power p is that in MSE^(−1/2) = a + b·L^(p/2), from three depths that each double the
        last. Eqs. 5.53 and 5.56 have p = 1, and a power law in ε has no finite p.
        """
        # The panels crowd towards Δ, as only the nonzeros next to it are ever lost.
        sizes, masses = composite_rule(np.append(0, np.geomspace(4e-3, 1, 8)), order=8)
        priors = {
            "two_point": Rademacher(self.gap),
            "density": Empirical(1 + sizes, self.gap, masses),
        }
        depths = _DEEPEST * np.arange(1, 41) / 40
        laws: Table = []
        powers: Table = []
        for (name, prior), regime in product(priors.items(), _GAP_REGIMES):
            unit = self.rho * (self.gap**2 if regime == "noise" else 1)
            _, mse = scaling_curve(regime, unit * np.exp(-depths), self.rho, 0.0, prior)
            shallow, deep = np.diff(mse[[9, 19, 39]] ** -0.5)
            laws += rows(prior=name, regime=regime, depth=depths, mse=mse)
            powers += rows(prior=name, regime=regime, power=2 * np.log2(deep / shallow))
        return {"gap_laws": laws, "gap_powers": powers}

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
