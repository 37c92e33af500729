"""The two self-consistency equations of the Elastic Net, for λ1 > 0.

With s = σ_ξ, θ = τs = λ1σ_eff², κ = λ2σ_eff², ϑ = λ1σ² and R = (1 + κ)² q/s²:

    variance:        error_gain·R = α(1 + κ)²(1 − noise_gain·σ_ζ²/s²)
    susceptibility:  ρ̂ = α(1 + κ)(1 − ϑ/(stiffness·θ))

The closure's three factors are 1 in Proposition 1.

Next to the boundary both sides of each agree to many digits. So each is summed from terms that
are small there: α − α_c, the change in B2 or B0 from τ_c, and the channel's deficits.
"""

from functools import cached_property

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import b0, b2, b2_curvature
from sparse_cavity.theory.closures import INDEPENDENT_ENTRIES, Closure, Factors
from sparse_cavity.theory.elastic_net.channel import GaussianChannel, signal_channel
from sparse_cavity.theory.elastic_net.coordinates import Coordinates
from sparse_cavity.theory.normal import SHORT, density, short_integral, tail_moment
from sparse_cavity.theory.roots import log_ratio

_ROUNDING = 4e-16  # of a sum of a few terms, relative to their sizes
_NOTHING_KEPT = 1e-13  # ρ̂/R below which rounding hides the slope of the error


class Threshold:
    """τ = τ_c·exp(shift), which holds both τ and τ − τ_c to full relative precision."""

    def __init__(self, points: Coordinates, shift: Array) -> None:
        self.points = points
        anchor = points.anchor
        self.tau = anchor * np.exp(shift)
        self._step = anchor * np.expm1(shift) + (anchor - points.tau_c)
        self._close = np.flatnonzero(np.abs(self._step) < SHORT)
        self._narrow = np.flatnonzero(self.tau < np.minimum(SHORT, np.abs(self._step)))

    def b0_excess(self) -> Array:
        """B0 − α."""
        points = self.points
        excess = b0(self.tau, points.rho) - points.alpha
        if self._close.size:
            near = points.take(self._close)
            mass = short_integral(lambda u: density(near.tau_c + u), self._step[self._close])
            excess[self._close] = -2 * (1 - near.rho) * mass - near.offset
        if self._narrow.size:
            near, zeros = self._narrow_zeros
            excess[self._narrow] = (1 - near.alpha) - (1 - near.rho) * zeros.lost
        return excess

    @cached_property
    def b2_rise(self) -> Array:
        """B2 − α_c, which is never negative."""
        points = self.points
        rise = b2(self.tau, points.rho, points.shrinkage) - (points.alpha - points.offset)
        if self._close.size:
            near, step = points.take(self._close), self._step[self._close]
            rise[self._close] = short_integral(
                lambda u: (step - u) * b2_curvature(near.tau_c + u, near.rho, near.shrinkage), step
            )
        return rise

    def b2_excess(self) -> Array:
        """B2 − α."""
        excess = self.b2_rise - self.points.offset
        if self._narrow.size:
            near, zeros = self._narrow_zeros
            growth = self.tau[self._narrow] ** 2 * (1 - near.rho + near.rho * near.shrinkage)
            excess[self._narrow] = (1 - near.alpha) - (1 - near.rho) * zeros.risk_deficit() + growth
        return excess

    @cached_property
    def _narrow_zeros(self) -> tuple[Coordinates, GaussianChannel]:
        tau = self.tau[self._narrow]
        return self.points.take(self._narrow), GaussianChannel(np.zeros_like(tau), tau)


class State(Threshold):
    """The equations at trial values of σ_ξ and τ. Each residual falls as its unknown rises."""

    def __init__(
        self, points: Coordinates, prior: Prior, closure: Closure, sigma_xi: Array, shift: Array
    ) -> None:
        super().__init__(points, shift)
        self.prior, self.closure, self.sigma_xi = prior, closure, sigma_xi
        self.theta = self.tau * sigma_xi
        self.kappa = points.ratio * self.theta
        self.signal = signal_channel(prior, sigma_xi, self.tau)

    def factors(self) -> Factors | None:
        """The closure at this state's mean slope a = ρ̂/(1 + κ), or None if all factors are 1."""
        if self.closure is INDEPENDENT_ENTRIES:
            return None
        alpha = self.points.alpha
        demand = alpha * (1 + self.kappa)
        spare = (alpha * self.kappa - self.support_excess()) / demand
        return self.closure.factors(alpha, spare, self.rho_hat() / demand)

    def rho_hat(self) -> Array:
        """P(x̂ ≠ 0)."""
        rho = self.points.rho
        return (1 - rho) * b0(self.tau, 0.0) + rho * self.signal.kept

    def support_excess(self) -> Array:
        """ρ̂ − α."""
        excess = self.b0_excess() - self.points.rho * self.signal.lost
        if (mostly_lost := self.signal.lost > 0.5).any():
            return np.where(mostly_lost, self.rho_hat() - self.points.alpha, excess)
        return excess

    @cached_property
    def _risk(self) -> tuple[Array, Array, Array]:
        """R, R − α and B2 − R."""
        points, signal, kappa = self.points, self.signal, self.kappa
        risk_deficit = signal.risk_deficit()
        deficit = points.rho * (risk_deficit + 2 * kappa * signal.bias_deficit())
        risk, excess = b2(self.tau, points.rho, points.shrinkage) - deficit, self.b2_excess()
        excess -= deficit
        if (mostly_lost := risk_deficit > (1 + self.tau**2) / 2).any():
            ridge = (points.ratio * self.tau) ** 2 * self.prior.moment(2)
            direct = points.rho * (signal.risk() + 2 * kappa * signal.bias() + ridge)
            direct += 2 * (1 - points.rho) * tail_moment(2, self.tau)
            risk = np.where(mostly_lost, direct, risk)
            excess = np.where(mostly_lost, direct - points.alpha, excess)
        return risk, excess, deficit

    def mse(self) -> Array:
        """q = R·s²/(1 + κ)²."""
        return self._risk[0] * (self.sigma_xi / (1 + self.kappa)) ** 2

    def variance_residual(self) -> Array:
        """The variance equation, as the logarithm of what raises σ_ξ over what lowers it."""
        points, kappa, offset = self.points, self.kappa, self.points.offset
        risk, excess, deficit = self._risk
        demand = points.alpha * (1 + kappa) ** 2
        noise = demand * (np.sqrt(points.noise_var) / self.sigma_xi) ** 2
        damping = points.alpha * kappa * (2 + kappa)
        if factors := self.factors():
            correction = factors.excess_gain * risk
            noise, risk = factors.noise_gain * noise, factors.error_gain * risk
            excess = np.where(factors.error_gain < 0.5, risk - points.alpha, excess + correction)
            offset = offset - correction
        gain = np.abs(self.b2_rise) + np.maximum(-offset, 0) + noise
        loss = np.abs(deficit) + np.maximum(offset, 0) + damping
        size = np.minimum(np.sqrt(gain) * np.sqrt(loss), np.sqrt(risk + noise) * np.sqrt(demand))
        return log_ratio(excess + noise - damping, size)

    def susceptibility_residual(self) -> Array:
        """The susceptibility equation, as the logarithm of its two sides' ratio."""
        points, kappa = self.points, self.kappa
        demand = points.alpha * (1 + kappa)
        # The measurements per variable that a soft constraint leaves unused.
        unused, excess = demand * points.vartheta / self.theta, self.support_excess()
        if factors := self.factors():
            unused /= factors.stiffness
        imbalance = excess + unused - points.alpha * kappa
        terms = np.abs(excess) + unused + points.alpha * kappa + points.rho * self.signal.lost
        imbalance[np.abs(imbalance) < _ROUNDING * terms] = 0
        supply = np.maximum(excess + points.alpha, _ROUNDING * points.alpha) + unused
        return log_ratio(imbalance, np.sqrt(supply) * np.sqrt(demand))

    def optimality_residual(self) -> Array:
        """A multiple of −∂q/∂τ at fixed σ_ξ: zero at the best λ, for independent entries."""
        points, kappa = self.points, self.kappa
        risk, excess, _ = self._risk
        overlap, rho_hat = (1 + kappa) ** 2 * points.rho * self.signal.overlap(), self.rho_hat()
        near = (1 + kappa) * self.support_excess() + points.alpha * kappa + overlap - excess
        slope = np.where(self.signal.lost > 0.5, (1 + kappa) * rho_hat + overlap - risk, near)
        # The slope fades with ρ̂. Once nothing is kept the error is flat, and τ counts as too large.
        size = (1 + kappa) ** 2 * rho_hat
        return np.where(size > _NOTHING_KEPT * risk, log_ratio(slope, size), -1.0)
