"""Integrals of the standard normal. As in the thesis, Φ is the upper tail."""

from collections.abc import Callable

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array

# Over an interval shorter than this a difference of antiderivatives loses digits,
# and three Gauss points are exact to rounding.
SHORT = 0.02
_GAUSS = ((0.5 - 0.15**0.5, 5 / 18), (0.5, 8 / 18), (0.5 + 0.15**0.5, 5 / 18))


def density(z: Array) -> Array:
    """φ(z), the density."""
    return np.exp(-0.5 * z * z) * (2 * np.pi) ** -0.5


def tail(z: Array) -> Array:
    """Φ(z), the probability above z."""
    return special.ndtr(-z)


def tail_moment(order: int, threshold: Array) -> Array:
    """E (z − threshold)₊^order, for order ≥ 1."""
    previous = tail(threshold)
    current = density(threshold) - threshold * previous
    for lower in range(1, order):
        previous, current = current, lower * previous - threshold * current
    return current


def short_integral(integrand: Callable[[Array], Array], length: Array) -> Array:
    """The integral from 0 to `length`, for |length| < SHORT."""
    first, second, third = (weight * integrand(node * length) for node, weight in _GAUSS)
    return length * (first + second + third)
