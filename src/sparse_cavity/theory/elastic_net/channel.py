"""The scalar channel of Proposition 1: soft thresholding of w = t + z at τ, with t = x0/σ_ξ.

As σ_ξ → 0 the averages over the nonzeros tend to limits that set the phase boundary, and the
critical behaviour lies in what they lose to the dead zone |w| < τ. Each average therefore comes
in two forms that are both free of cancellation: its value, and its deficit from that limit.

    value                               limit       deficit
    kept = P(|w| > τ)                   1           lost
    risk = E (soft(w) − t)²             1 + τ²      risk_deficit = 2·lost + E(τ² − w²)₊
    bias = E t·(t − soft(w))            τ E|t|      bias_deficit
    overlap = E[t·w; |w| < τ]           0

`risk` and `bias` are accurate where a fair share of the signal is lost, the deficits everywhere.
"""

from functools import cached_property

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors import Gaussian, Positive, Prior
from sparse_cavity.theory.normal import SHORT, density, short_integral, tail, tail_moment


class GaussianChannel:
    """Closed forms for t ~ N(0, spread²). A spread of zero describes the zeros of the signal."""

    def __init__(self, spread: Array, tau: Array) -> None:
        self._spread, self._tau = spread, tau
        self._width = np.hypot(1, spread)
        self._edge = tau / self._width
        self.lost = special.erf(self._edge / np.sqrt(2))
        self.kept = 2 * tail(self._edge)

    @cached_property
    def _inner_variance(self) -> Array:
        return special.gammainc(1.5, self._edge**2 / 2)

    def risk(self) -> Array:
        """E (soft(w) − t)²."""
        outside = 2 * self._width**2 * tail_moment(2, self._edge)
        return self._spread**2 * (self.lost - self.kept) + outside

    def risk_deficit(self) -> Array:
        """1 + τ² − risk."""
        return (2 + self._tau**2) * self.lost - self._width**2 * self._inner_variance

    def bias(self) -> Array:
        """E t·(t − soft(w))."""
        return self._spread**2 * self.lost

    def bias_deficit(self) -> Array:
        """τ·E|t| − bias."""
        spread, edge, factor = self._spread, self._edge, np.sqrt(2 / np.pi)
        curvature = -factor * edge * np.expm1(-(edge**2) / 2) - self._inner_variance
        return factor * edge * spread / (self._width + spread) + spread**2 * curvature

    def overlap(self) -> Array:
        """E[t·w; |w| < τ]."""
        return self._spread**2 * self._inner_variance


class QuadratureChannel:
    """Sums over nodes t ≥ 0 with their weights, a column for each τ."""

    def __init__(self, nodes: Array, weights: Array, tau: Array) -> None:
        self._t, self._weights, self._tau = nodes, weights, tau
        self._near, self._far = nodes - tau, nodes + tau
        # One erfc serves both tails at the near edge, each to full relative precision.
        small, beyond = tail(np.abs(self._near)), self._near > 0
        self._under, self._over = (
            np.where(beyond, small, 1 - small),
            np.where(beyond, 1 - small, small),
        )
        self._flipped = tail(self._far)
        self._lost = self._under - self._flipped
        self._narrow = np.flatnonzero(2 * tau < SHORT)
        self._mend_narrow(self._lost, 0)
        self.lost = self._average(self._lost)
        self.kept = self._average(self._over) + self._average(self._flipped)

    def _average(self, values: Array) -> Array:
        return np.einsum("np,np->p", self._weights, values)

    def _mend_narrow(self, moment: Array, order: int) -> None:
        """Recompute E[w^order; |w| < τ] where the dead zone is too narrow for a difference."""
        if self._narrow.size:
            t, tau = self._t[:, self._narrow], self._tau[self._narrow]
            moment[:, self._narrow] = short_integral(
                lambda u: (u - tau) ** order * density(u - tau - t), 2 * tau
            )

    @cached_property
    def _densities(self) -> tuple[Array, Array]:
        return density(self._near), density(self._far)

    def risk(self) -> Array:
        """E (soft(w) − t)²."""
        near, far = self._densities
        inside = self._t**2 * self._lost - self._far * near + self._near * far
        return self._average(inside) + (1 + self._tau**2) * self.kept

    def risk_deficit(self) -> Array:
        """1 + τ² − risk."""
        near, far = self._densities
        square = (1 + self._t**2) * self._lost - self._far * near + self._near * far
        self._mend_narrow(square, 2)
        return (2 + self._tau**2) * self.lost - self._average(square)

    def bias(self) -> Array:
        """E t·(t − soft(w))."""
        return self.overlap() + self._tau * self._average(self._t * (self._over - self._flipped))

    def bias_deficit(self) -> Array:
        """τ·E|t| − bias."""
        return self._tau * self._average(self._t * (self._under + self._flipped)) - self.overlap()

    def overlap(self) -> Array:
        """E[t·w; |w| < τ]."""
        near, far = self._densities
        return self._average(self._t * (self._t * self._lost - near + far))


def signal_channel(
    prior: Prior, sigma_xi: Array, tau: Array
) -> GaussianChannel | QuadratureChannel:
    """The averages over the nonzeros of `prior`, at each σ_ξ and τ."""
    if isinstance(prior, Positive):  # soft thresholding does not see the sign
        prior = prior.prior
    if isinstance(prior, Gaussian):
        return GaussianChannel(prior.scale / sigma_xi, tau)
    nodes, weights = prior.rule(tau * sigma_xi, sigma_xi)
    return QuadratureChannel(nodes / sigma_xi, weights, tau)
