"""The curves whose crossing is the boundary, and their slope there."""

import numpy as np

from sparse_cavity.files.tables import Row, rows
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.model.settings import Density, NonNegative, Positive
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.targets.printed import printed_shrinkage
from sparse_cavity.theory.boundary import b0, b2, mean_shrinkage
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.roots import find_roots

# Of the central difference, relative to τ: its truncation and rounding errors are both near 1e-10.
_STEP = 1e-5
# The Gaussian density is below 1e-300 beyond this many standard deviations.
_REACH = 38


class Crossing(Study):
    """Figure 5.3. A0 and A2 of Eq. 5.47 against τ. They cross at the minimum of A2, at α_c."""

    name = "fig5_3"
    parts = ("crossings",)

    prior: PriorSettings = PriorSettings()
    rho: Density = 0.15
    largest_tau: Positive | None = None
    """None stands for about 2.5 τ_c."""

    def _ratio(self) -> float:
        return 0.0

    def theory(self) -> Tables:
        ratio, prior = self._ratio(), self.prior.distribution
        shrinkage = mean_shrinkage(ratio, prior)
        crossing = self._crossing(shrinkage)
        tau = np.linspace(0, self.largest_tau or 5 * float(f"{crossing['tau'] / 2:.0e}"), 301)
        curves = {"b0": b0(tau, self.rho), "b2": b2(tau, self.rho, shrinkage)}
        crossings = [{"form": "corrected"} | crossing]
        if ratio:
            shrinkage = printed_shrinkage(ratio, prior)
            curves["b2_printed"] = b2(tau, self.rho, shrinkage)
            printed = self._crossing(shrinkage)
            mse = predict(printed["alpha"], self.rho, 1, ratio, 0, 0, prior).mse
            crossings.append({"form": "printed"} | printed | {"mse": mse})
        crossings[0] |= {"mse": None} if ratio else {}
        crossings[0] |= self._from_channel(crossing["tau"])
        return {"main": rows(tau=tau, **curves), "crossings": crossings}

    def _crossing(self, shrinkage: float) -> Row:
        """Found as B0 = B2 and differentiated numerically, so that the zero slope is a result."""
        rho, ratio, step = self.rho, self._ratio(), 1e-5

        def gap(log_tau: np.ndarray, _: np.ndarray) -> np.ndarray:
            tau = np.exp(log_tau)
            return (b0(tau, rho) - b2(tau, rho, shrinkage)) / tau

        tau = np.exp(find_roots(gap, np.zeros(1))[0])
        alpha = b0(tau, rho)
        slope = (b2(tau + step, rho, shrinkage) - b2(tau - step, rho, shrinkage)) / (2 * step)
        minimum = tau[0] + np.linspace(-0.05, 0.05, 1001)
        return rows(
            rho=rho,
            ratio=ratio,
            tau=tau,
            alpha=alpha,
            slope=slope,
            tau_at_minimum=minimum[b2(minimum, rho, shrinkage).argmin()],
        )[0]

    def _from_channel(self, tau: float) -> Row:
        """B2 and its slope once more, as q/σ_ξ² of Eq. 4.42 by quadrature, with no closed form."""
        step = _STEP * tau
        below, at, above = (self._scaled_error(t) for t in (tau - step, tau, tau + step))
        return {"channel_alpha": at, "channel_slope": (above - below) / (2 * step)}

    def _scaled_error(self, tau: float) -> float:
        """E(x̂ − x0)²/s², for x̂ = soft(x0 + sz; τs)/(1 + gτs) and s far below every nonzero."""
        values, masses = self.prior.distribution.atoms()
        s = 1e-200 * self.prior.distribution.moment(1)
        x0 = np.append(0, values)[:, None]
        z, weights = composite_rule(np.union1d(np.linspace(-_REACH, _REACH, 41), [-tau, tau]))
        kappa = self._ratio() * tau * s
        error = (z - np.clip(x0 / s + z, -tau, tau) - kappa * x0 / s) / (1 + kappa)
        shares = np.append(1 - self.rho, self.rho * masses)
        return float(shares @ error**2 @ (weights * density(z)))


class ElasticNetCrossing(Crossing):
    """Figure 5.4. B0 and B2 for Elastic Net. Dashed is B2 as printed in Eq. 5.72, whose cross term
    lacks a factor of 2. Both forms meet B0 at their minimum."""

    name = "fig5_4"

    ratio: NonNegative = 0.8

    def _ratio(self) -> float:
        return self.ratio
