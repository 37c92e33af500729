"""Nonzeros of one size."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import Prior


@dataclass(frozen=True)
class Rademacher(Prior):
    """Nonzeros ±scale: the simplest prior with a gap.

    Parameters
    ----------
    scale : float, default 1
        The size of every nonzero.
    """

    scale: float = 1.0
    gamma: float = field(default=inf, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        """`scale`, at every level."""
        return np.full_like(level, self.scale)

    def exact_moment(self, order: int) -> Fraction:
        """scale^order."""
        return Fraction(self.scale) ** order

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """The single node `scale`."""
        ones = np.ones((1, threshold.size))
        return self.scale * ones, ones
