"""The prior that is made of a user's samples."""

from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, finite, non_negative
from sparse_cavity.model.priors.base import REACH, Prior, merge_atoms, outer_nodes

_NODES = 64  # they interpolate a Gaussian across a window of 20 widths to about 1e-9
_POINTS = chebyshev.chebpts1(_NODES)
_MOMENTS_TO_WEIGHTS = np.linalg.inv(chebyshev.chebvander(_POINTS, _NODES - 1)).T


class Empirical(Prior):
    """Nonzeros drawn from `samples`, with their signs.

    Parameters
    ----------
    samples : array_like
        The values. Zeros are left out: `rho` accounts for them.
    scale : float, default 1
        Multiplies the samples.
    weights : array_like, optional
        The relative chance of each sample. By default all are equally likely.
    """

    gamma = inf  # a finite sample has a smallest magnitude

    def __init__(
        self, samples: ArrayLike, scale: float = 1.0, weights: ArrayLike | None = None
    ) -> None:
        self.scale = scale
        self.__post_init__()
        values = finite("samples", samples).ravel()
        chances = np.ones_like(values) if weights is None else non_negative("weights", weights)
        if chances.size != values.size:
            raise ValueError(
                f"weights must have one entry for each of the {values.size} samples, "
                f"got {chances.size}"
            )
        kept = (values != 0) & (chances.ravel() > 0)
        if not kept.any():
            raise ValueError("samples must hold at least one nonzero value with a weight above 0")
        self._values, chances = self.scale * values[kept], chances.ravel()[kept]
        self._chances = None if weights is None else chances / chances.sum()
        self._sizes, self._masses = merge_atoms(np.abs(self._values), chances)
        self._window = lru_cache(maxsize=4096)(self._compress)

    def __repr__(self) -> str:
        return f"Empirical(<{self._values.size} samples>, scale={self.scale})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Empirical, (self._values, 1.0, self._chances)

    def quantile(self, level: Array) -> Array:
        """The least |x| that has at least `level` of the mass at or below it."""
        return _discrete_quantile(self._sizes, self._masses, level)

    def exact_moment(self, order: int) -> Fraction:
        """The weighted mean of |x|^order."""
        return Fraction(float(self._masses @ self._sizes**order))

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        """`size` of the samples, drawn with replacement."""
        return rng.choice(self._values, size, p=self._chances)

    def at_levels(self, rng: np.random.Generator, levels: Array) -> Array:
        """The quantiles of the signed samples."""
        return _discrete_quantile(*self.atoms(), levels)

    def atoms(self) -> tuple[Array, Array]:
        """The distinct samples and their masses."""
        chances = np.ones_like(self._values) if self._chances is None else self._chances
        return merge_atoms(self._values, chances)

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """The samples in the window, or an interpolatory rule for them if they are many."""
        if self._sizes.size <= _NODES:
            ones = np.ones(threshold.size)
            return np.outer(self._sizes, ones), np.outer(self._masses, ones)
        # Windows snap outward to a coarse grid, so that few are distinct and each is reused.
        grid = 2.0 ** np.ceil(np.log2(width))
        low = np.floor(np.maximum(threshold - REACH * width, 0) / grid) * grid
        # Inside the gap, the smallest samples are the ones that the threshold can reach.
        high = np.ceil((np.maximum(threshold, self._sizes[0]) + REACH * width) / grid) * grid
        first, last = np.searchsorted(self._sizes, [low, high])
        keys, which = np.unique(first * (self._sizes.size + 1) + last, return_inverse=True)
        rules = [self._window(*divmod(int(key), self._sizes.size + 1)) for key in keys]
        nodes, weights = np.stack(rules, axis=-1).take(which, axis=-1)
        return nodes, weights

    def _compress(self, first: int, last: int) -> Array:
        """Nodes and weights that stand for all samples, and resolve those from first to last."""
        if last - first <= _NODES:
            first = min(first, self._sizes.size - _NODES)
            last = first + _NODES
        nodes, weights = self._sizes[first:last], self._masses[first:last]
        if nodes.size > _NODES:
            centre, radius = (nodes[-1] + nodes[0]) / 2, (nodes[-1] - nodes[0]) / 2
            weights = _MOMENTS_TO_WEIGHTS @ _chebyshev_moments((nodes - centre) / radius, weights)
            nodes = centre + radius * _POINTS
        below, above = self._masses[:first], self._masses[last:]
        outer = outer_nodes(
            [below.sum(), below @ self._sizes[:first], below @ self._sizes[:first] ** 2],
            [above.sum(), above @ self._sizes[last:]],
        )
        return np.hstack([[nodes, weights], outer])


def _discrete_quantile(values: Array, masses: Array, level: Array) -> Array:
    return values[np.searchsorted(np.cumsum(masses)[:-1], level)]


def _chebyshev_moments(points: Array, masses: Array) -> Array:
    block = 8192  # keeps the Vandermonde matrix in the processor's cache
    return np.sum(
        [
            masses[at : at + block] @ chebyshev.chebvander(points[at : at + block], _NODES - 1)
            for at in range(0, points.size, block)
        ],
        axis=0,
    )
