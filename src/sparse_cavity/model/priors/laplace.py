"""Nonzeros with exponential tails."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import factorial

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import REACH
from sparse_cavity.model.priors.continuous import ContinuousPrior


@dataclass(frozen=True)
class Laplace(ContinuousPrior):
    """Nonzeros with density ∝ exp(−|x|/scale).

    Parameters
    ----------
    scale : float, default 1
        The mean of |x|.
    """

    scale: float = 1.0
    gamma: float = field(default=0.0, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        """−scale·ln(1 − level)."""
        return -self.scale * np.log1p(-level)

    def exact_moment(self, order: int) -> Fraction:
        """scale^order·order!."""
        return Fraction(self.scale) ** order * factorial(order)

    def _smooth_density(self, x: Array) -> Array:
        return np.exp(-x)

    def _moments_below(self, order: int, edge: Array) -> Array:
        return factorial(order) * special.gammainc(order + 1, edge)

    def _moments_above(self, order: int, edge: Array) -> Array:
        return factorial(order) * special.gammaincc(order + 1, edge)

    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        return low, np.minimum(high, low + REACH**2 / 2)
