"""Normal nonzeros, the default of the thesis."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import prod

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import REACH
from sparse_cavity.model.priors.continuous import ContinuousPrior

_ROOT_TWO_OVER_PI = Fraction("0.7978845608028653558798921198687637369517")


@dataclass(frozen=True)
class Gaussian(ContinuousPrior):
    """Normal nonzeros with standard deviation `scale`.

    Parameters
    ----------
    scale : float, default 1
        Positive.
    """

    scale: float = 1.0
    gamma: float = field(default=0.0, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        """scale·√2·erf⁻¹(level)."""
        return self.scale * np.sqrt(2) * special.erfinv(level)

    def exact_moment(self, order: int) -> Fraction:
        """scale^order·(order − 1)!!, times √(2/π) for an odd order."""
        odd = _ROOT_TWO_OVER_PI if order % 2 else 1
        return Fraction(self.scale) ** order * prod(range(order - 1, 0, -2)) * odd

    def _smooth_density(self, x: Array) -> Array:
        return np.sqrt(2 / np.pi) * np.exp(-(x**2) / 2)

    def _moments_below(self, order: int, edge: Array) -> Array:
        return Gaussian().moment(order) * special.gammainc((order + 1) / 2, edge**2 / 2)

    def _moments_above(self, order: int, edge: Array) -> Array:
        return Gaussian().moment(order) * special.gammaincc((order + 1) / 2, edge**2 / 2)

    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        return low, np.minimum(high, low + REACH)


STANDARD_GAUSSIAN = Gaussian()
