"""The two self-consistency equations of Proposition 1, for λ1 > 0.

With s = σ_ξ, θ = τs = λ1σ_eff², κ = λ2σ_eff², ϑ = λ1σ² and R = (1 + κ)² q/s²:

    variance:        R = α(1 + κ)²(1 − σ_ζ²/s²)
    susceptibility:  ρ̂ = α(1 + κ)(1 − ϑ/θ)

Next to the boundary both sides of each agree to many digits. So each is summed from terms that
are small there: α − α_c, the change in B2 or B0 from τ_c, and the channel's deficits.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import b0, b2, b2_curvature
from sparse_cavity.theory.channel import GaussianChannel, signal_channel
from sparse_cavity.theory.normal import SHORT, density, short_integral, tail_moment

_ROUNDING = 4e-16


class Points(NamedTuple):
    """The parameters of many fixed points, as vectors."""

    alpha: Array
    rho: Array
    ratio: Array
    vartheta: Array
    noise_var: Array
    shrinkage: Array
    offset: Array  # α − α_c
    tau_c: Array

    def take(self, index: Indices) -> "Points":
        if index.size == self.alpha.size:
            return self
        return Points._make(field[index] for field in self)

    @property
    def anchor(self) -> Array:
        return np.where(self.tau_c > 0, self.tau_c, 1.0)


class Threshold:
    """τ = τ_c·exp(shift), which holds both τ and τ − τ_c to full relative precision."""

    def __init__(self, points: Points, shift: Array) -> None:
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
    def _narrow_zeros(self) -> tuple[Points, GaussianChannel]:
        tau = self.tau[self._narrow]
        return self.points.take(self._narrow), GaussianChannel(np.zeros_like(tau), tau)


class State(Threshold):
    """The equations at trial values of σ_ξ and τ. Each residual falls as its unknown rises."""

    def __init__(self, points: Points, prior: Prior, sigma_xi: Array, shift: Array) -> None:
        super().__init__(points, shift)
        self.prior, self.sigma_xi = prior, sigma_xi
        self.theta = self.tau * sigma_xi
        self.kappa = points.ratio * self.theta
        self.signal = signal_channel(prior, sigma_xi, self.tau)

    def rho_hat(self) -> Array:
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
        return self._risk[0] * (self.sigma_xi / (1 + self.kappa)) ** 2

    def variance_residual(self) -> Array:
        points, kappa = self.points, self.kappa
        risk, excess, deficit = self._risk
        demand = points.alpha * (1 + kappa) ** 2
        noise = demand * (np.sqrt(points.noise_var) / self.sigma_xi) ** 2
        damping = points.alpha * kappa * (2 + kappa)
        gain = np.abs(self.b2_rise) + np.maximum(-points.offset, 0) + noise
        loss = np.abs(deficit) + np.maximum(points.offset, 0) + damping
        size = np.minimum(np.sqrt(gain) * np.sqrt(loss), np.sqrt(risk + noise) * np.sqrt(demand))
        return _log_ratio(excess + noise - damping, size)

    def susceptibility_residual(self) -> Array:
        points, kappa = self.points, self.kappa
        demand = points.alpha * (1 + kappa)
        softness, excess = demand * points.vartheta / self.theta, self.support_excess()
        imbalance = excess + softness - points.alpha * kappa
        terms = np.abs(excess) + softness + points.alpha * kappa + points.rho * self.signal.lost
        imbalance[np.abs(imbalance) < _ROUNDING * terms] = 0
        supply = np.maximum(excess + points.alpha, _ROUNDING * points.alpha) + softness
        return _log_ratio(imbalance, np.sqrt(supply) * np.sqrt(demand))

    def optimality_residual(self) -> Array:
        """A positive multiple of −∂q/∂τ at fixed σ_ξ: zero at the best λ."""
        points, kappa = self.points, self.kappa
        risk, excess, _ = self._risk
        overlap, rho_hat = (1 + kappa) ** 2 * points.rho * self.signal.overlap(), self.rho_hat()
        near = (1 + kappa) * self.support_excess() + points.alpha * kappa + overlap - excess
        slope = np.where(self.signal.lost > 0.5, (1 + kappa) * rho_hat + overlap - risk, near)
        # The slope fades with ρ̂. Once nothing is kept the error is flat, and τ counts as too large.
        size = (1 + kappa) ** 2 * rho_hat
        return np.where(size > 1e-13 * risk, _log_ratio(slope, size), -1.0)


def _log_ratio(difference: Array, geometric_mean: Array) -> Array:
    """ln(a/b) from a − b and √(ab). Power laws become straight lines, which secants solve fast."""
    floor = np.maximum(1e-150 * np.abs(difference), np.finfo(float).tiny)
    return 2 * np.arcsinh(difference / (2 * np.maximum(geometric_mean, floor)))
