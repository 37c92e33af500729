"""Nonzeros without their signs."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import Prior, merge_atoms
from sparse_cavity.model.priors.distribution import PriorLike, as_prior


@dataclass(init=False, unsafe_hash=True)
class Positive(Prior):
    """The law of |x0|, for a nonnegative signal.

    Parameters
    ----------
    prior : Prior or frozen scipy.stats distribution
        The law of x0.
    """

    prior: Prior

    def __init__(self, prior: PriorLike) -> None:
        self.prior = as_prior(prior)
        self.scale, self.gamma = self.prior.scale, self.prior.gamma

    def quantile(self, level: Array) -> Array:
        """That of the signed prior, which concerns |x| already."""
        return self.prior.quantile(level)

    def exact_moment(self, order: int) -> Fraction:
        """That of the signed prior."""
        return self.prior.exact_moment(order)

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """That of the signed prior."""
        return self.prior.rule(threshold, width)

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        """The magnitudes of the signed prior's draws."""
        return np.abs(self.prior.sample(rng, size))

    def at_levels(self, rng: np.random.Generator, levels: Array) -> Array:
        """The quantiles at `levels`."""
        return self.quantile(levels)

    def atoms(self) -> tuple[Array, Array]:
        """Those of the signed prior, folded at zero."""
        values, masses = self.prior.atoms()
        return merge_atoms(np.abs(values), masses)
