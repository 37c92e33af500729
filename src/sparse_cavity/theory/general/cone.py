"""The descent cone of V = U + g·x²/2 at x0, which decides exact recovery from y = Hx0.

Recovery needs M above min over τ of Σ d², where d = dist(z, τ·∂V(x0)) for each variable and z is
standard normal (Amelunxen, Lotz, McCoy and Tropp). For ℓ1 the mean of d² is B2(τ).
"""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array, Indices, Values
from sparse_cavity.theory.normal import tail, tail_moment
from sparse_cavity.theory.population import Population
from sparse_cavity.theory.roots import find_roots

# A subdifferential narrower than this, relative to its ends, is a derivative and its rounding.
_SMOOTH = 1e-6
_FAR = 40.0  # standard deviations at which the normal tail underflows
_LEAST_TAU = 1e-100


class Cone(NamedTuple):
    """The statistics of Σ d², divided by N where they grow with it."""

    alpha: Array
    """The least mean: α_c."""
    tau: Array
    """The τ that attains it."""
    variance: Array
    """The variance at that τ, with the number of nonzeros in each block fixed."""
    gain: Array
    """What an instance gains, in measurements, from choosing its own best τ."""
    free: Array
    """The share of the variables at which V is smooth. Each needs a measurement of its own."""


def smooth_moments(tau: Array, mass: Array | float, second: Array, fourth: Array) -> Array:
    """E of d², d⁴, ∂d², (∂d²)² and ∂²d², with ∂ = d/dτ, where V is smooth: d = z − τ·V′.

    `second` and `fourth` are the moments of V′ over that `mass`.
    """
    return np.stack(
        np.broadcast_arrays(
            mass + tau**2 * second,
            3 * mass + 6 * tau**2 * second + tau**4 * fourth,
            2 * tau * second,
            4 * (second + tau**2 * fourth),
            2 * second,
        )
    )


def kink_moments(tau: Array, least: Array | float, greatest: Array | float) -> Array:
    """The same five where ∂V is an interval: d = (z − τ·greatest)₊ + (τ·least − z)₊."""
    moments: Array = np.zeros(1)
    for end in (greatest, -least):
        slope = np.where(np.isfinite(end), end, 0.0)
        edge = np.where(np.isfinite(end), np.minimum(tau * slope, _FAR), _FAR)
        first, second, fourth = (tail_moment(order, edge) for order in (1, 2, 4))
        derivatives = -2 * slope * first, 4 * slope**2 * second, 2 * slope**2 * tail(edge)
        moments = moments + np.stack([second, fourth, *derivatives])
    return moments


def cone_from(tau: Array, masses: Array, moments: Array, free: Array) -> Cone:
    """Combine the `moments` of classes of variables (the last axis) that have fixed `masses`."""
    square, fourth, slope, slope_square, curvature = moments
    alpha, variance, scatter, curvature = (
        (masses * values).sum(axis=-1)
        for values in (square, fourth - square**2, slope_square - slope**2, curvature)
    )
    gain = np.divide(scatter, 2 * curvature, out=np.zeros_like(tau), where=curvature > 0)
    return Cone(alpha, tau, variance, gain, free)


def general_cone(population: Population, rows: Array, ratio: Array) -> Cone:
    """The cone for the `rows` of the population's densities, at each `ratio` = λ2/λ1."""
    densities = population.densities_at(rows)
    masses = np.hstack([population.shares * (1 - densities), population.shares * densities])
    classes = _Classes(population, occupied=(masses > 0).any(axis=0))

    def descent(log_tau: Array, index: Indices) -> Array:
        tau = np.maximum(np.exp(log_tau), _LEAST_TAU)
        _, _, slope, _, curvature = (masses[index] * classes.moments(tau, ratio[index])).sum(
            axis=-1
        )
        # Newton's step in ln τ. With bounds alone the mean does not depend on τ, which is then 0.
        step = np.divide(-slope, tau * curvature, out=-np.ones_like(tau), where=curvature > 0)
        return np.maximum(np.arcsinh(step), np.log(_LEAST_TAU) - log_tau)

    tau = np.exp(find_roots(descent, np.zeros_like(ratio), stride=0.5)[0])
    tau[tau < 2 * _LEAST_TAU] = 0
    cone = cone_from(tau, masses, classes.moments(tau, ratio), masses @ classes.smooth_mass)
    return cone._replace(gain=np.where(tau > 0, cone.gain, 0.0))


class _Classes:
    """The subgradients of U over the zeros of each block, and then over its nonzeros."""

    def __init__(self, population: Population, occupied: Values) -> None:
        blocks, laws = population.shares.size, [(np.zeros(1), np.ones(1)), population.prior.atoms()]
        # E U′^(k−j)·x^j over the smooth atoms, for k = 2 and 4, gives the moments of V′ for any g.
        self._mixed, kinks = np.zeros((8, 2 * blocks)), [np.empty((5, 0))]
        self.smooth_mass = np.zeros(2 * blocks)
        for at in range(2 * blocks):
            (x, masses), penalty = (
                laws[at // blocks],
                population.penalty.take(np.array([at % blocks])),
            )
            if (outside := ~(penalty.value(x) < np.inf)).any():
                if occupied[at]:
                    example = x[outside][masses[outside].argmax()]
                    raise ValueError(
                        f"there is no boundary, since x0 = {example:.3g} is outside the penalty's "
                        "bounds. Choose a prior within them, such as Positive(Gaussian())"
                    )
                continue
            least, greatest = penalty.subdifferential(x)
            kinked = greatest - least > _SMOOTH * (
                _SMOOTH + np.minimum(np.abs(least), np.abs(greatest))
            )
            chosen = np.flatnonzero(kinked)
            parts = x, masses, least, greatest
            kinks.append(np.stack([np.full(chosen.size, at), *(part[chosen] for part in parts)]))
            u, masses = np.where(kinked, 0, greatest), np.where(kinked, 0, masses)
            # Products of the three quadratic monomials give the five quartic ones.
            squares = np.stack([u * u, u * x, x * x])
            quartic = (masses * squares) @ squares.T
            self._mixed[:, at] = *squares @ masses, *quartic[0], *quartic[1:, 2]
            self.smooth_mass[at] = masses.sum()
        owner, self._x, masses, self._least, self._greatest = np.hstack(kinks)
        if not owner.size:
            raise ValueError(
                f"{population.penalty!r} has no phase boundary: it is smooth at zero and at the "
                "nonzeros, so exact recovery takes M = N"
            )
        self._owner, self._masses = owner.astype(int), masses

    def moments(self, tau: Array, ratio: Array) -> Array:
        """The five moments (first axis) at each point, for each class (last axis)."""
        tau, g = tau[:, None], ratio[:, None]
        second = (np.array([1, 2, 1]) * g ** np.arange(3)) @ self._mixed[:3]
        fourth = (np.array([1, 4, 6, 4, 1]) * g ** np.arange(5)) @ self._mixed[3:]
        moments = smooth_moments(tau, self.smooth_mass, second, fourth)
        kinked = kink_moments(tau, self._least + g * self._x, self._greatest + g * self._x)
        np.add.at(moments.T, self._owner, (self._masses * kinked).T)
        return moments
