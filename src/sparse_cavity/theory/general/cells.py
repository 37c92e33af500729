"""Quadrature over a prior, for functions that turn sharply near a few known points."""

from functools import lru_cache

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.quadrature import gauss_rule

_ORDER = 8
# Eight Gauss nodes integrate a Gaussian to 4e-10 across this many standard deviations.
_WIDTHS = 3.0
_NEGLIGIBLE = 1e-17  # a cell with less than this share of E(1 + x²/E x²) is never split


class Cells:
    """Ascending atoms, halved again and again into cells that each have a Gauss rule."""

    def __init__(self, values: Array, masses: Array) -> None:
        self._values, self._masses = values, masses
        importance = masses * (1 + values**2 / (masses @ values**2))
        self._below = np.append(0, np.cumsum(importance))
        self._above = np.append(np.cumsum(importance[::-1])[::-1], 0)
        self._rule = lru_cache(maxsize=2**16)(self._compress)

    def _compress(self, key: int) -> Array:
        cell = slice(*divmod(key, self._values.size + 1))
        return np.stack(gauss_rule(self._values[cell], self._masses[cell], _ORDER))

    def rule(self, turns: Array, width: Array, coarseness: float) -> tuple[Indices, Array, Array]:
        """Flat lists of the problem, the node and the weight, for many problems at once.

        The function of problem p varies on the scale `width[p]` near the points `turns[:, p]`,
        and elsewhere on the scale of its distance from them. No cell is longer than
        `coarseness` times what that allows.
        """
        values, problem = self._values, np.arange(width.size)
        if values.size <= _ORDER:
            repeats = width.size
            spread = np.tile(values, repeats), np.tile(self._masses, repeats)
            return problem.repeat(values.size), *spread
        first, last = np.zeros_like(problem), np.full_like(problem, values.size)
        accepted = []
        while problem.size:
            low, high, near = values[first], values[last - 1], turns[:, problem]
            distance = np.maximum(low - near, near - high).min(axis=0)
            done = high - low <= coarseness * np.maximum(_WIDTHS * width[problem], distance)
            done |= last - first <= _ORDER
            done |= np.minimum(self._below[last], self._above[first]) < _NEGLIGIBLE
            accepted.append(np.stack([problem, first * (values.size + 1) + last])[:, done])
            problem, first, last = problem[~done], first[~done], last[~done]
            middle = np.searchsorted(values, (low + high)[~done] / 2).clip(first + 1, last - 1)
            problem = np.append(problem, problem)
            first, last = np.append(first, middle), np.append(middle, last)
        problem, keys = np.hstack(accepted)
        distinct, which = np.unique(keys, return_inverse=True)
        nodes, weights = np.stack([self._rule(key) for key in distinct.tolist()], axis=1)[:, which]
        used = weights.ravel() > 0
        return problem.repeat(_ORDER)[used], nodes.ravel()[used], weights.ravel()[used]
