"""The prior that puts equal weight on each of a user's samples."""

from fractions import Fraction
from functools import lru_cache
from math import inf

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, finite
from sparse_cavity.model.priors import REACH, Prior, lumps

_NODES = 64
_POINTS = chebyshev.chebpts1(_NODES)
_MOMENTS_TO_WEIGHTS = np.linalg.inv(chebyshev.chebvander(_POINTS, _NODES - 1)).T


class Empirical(Prior):
    """Nonzeros drawn from `samples`, times `scale`. Zeros are left out: `rho` accounts for them."""

    gamma = inf  # a finite sample has a smallest magnitude

    def __init__(self, samples: ArrayLike, scale: float = 1.0) -> None:
        self.scale = scale
        self.__post_init__()
        values = finite("samples", samples).ravel()
        self._values = self.scale * values[values != 0]
        if not self._values.size:
            raise ValueError("samples must hold at least one nonzero value")
        self._sizes, counts = np.unique(np.abs(self._values), return_counts=True)
        self._masses = counts / counts.sum()
        self._window = lru_cache(maxsize=4096)(self._compress)

    def __repr__(self) -> str:
        return f"Empirical(<{self._values.size} samples>, scale={self.scale})"

    def __reduce__(self) -> tuple[type, tuple[Array]]:
        return Empirical, (self._values,)

    def quantile(self, level: Array) -> Array:
        return self._sizes[np.searchsorted(np.cumsum(self._masses)[:-1], level)]

    def exact_moment(self, order: int) -> Fraction:
        return Fraction(self._masses @ self._sizes**order)

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        return rng.choice(self._values, size)

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        if self._sizes.size <= _NODES:
            ones = np.ones(threshold.size)
            return np.outer(self._sizes, ones), np.outer(self._masses, ones)
        # Windows snap outward to a coarse grid, so that few are distinct and each is reused.
        grid = 2.0 ** np.ceil(np.log2(width))
        low = np.floor(np.maximum(threshold - REACH * width, 0) / grid) * grid
        high = np.ceil((threshold + REACH * width) / grid) * grid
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
        outer = lumps(
            below.sum(), below @ self._sizes[:first] ** 2, above.sum(), above @ self._sizes[last:]
        )
        return np.hstack([[nodes, weights], outer])


def _chebyshev_moments(points: Array, masses: Array) -> Array:
    block = 8192  # keeps the Vandermonde matrix in the processor's cache
    return np.sum(
        [
            masses[at : at + block] @ chebyshev.chebvander(points[at : at + block], _NODES - 1)
            for at in range(0, points.size, block)
        ],
        axis=0,
    )
