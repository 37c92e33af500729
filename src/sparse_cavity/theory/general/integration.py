"""E f(z)² and E z·f(z) over a standard normal z, for many piecewise smooth functions at once."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import hermite_e, legendre

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.theory.normal import density

# The values of the functions in `index` (the columns) at z, which has one column or one for each.
Functions = Callable[[Array, Indices], Array]

_REACH = 8.0  # beyond it lies 1e-15 of the mass
_CACHED = 2**15  # entries of an array that stay in the processor's cache
_ROUNDING = 1e-14  # of a function's coefficients, relative to the terms that it subtracts
_MOST_HALVINGS = 40
_MOST_PANELS = 64  # rough ones for each function. More than that are noise, which no rule removes


class NormalRule(NamedTuple):
    """A rule for the normal weight."""

    hermite: int
    """Gauss–Hermite nodes for a smooth function with no kink within reach, or 0."""
    panels: int
    """For the others: equal panels, which the kinks then split."""
    order: int
    """Gauss–Lobatto nodes in a panel. They include its ends, so no step can hide there."""
    tolerance: float
    """A panel is halved until its last coefficients are this small, relative to the result."""


def normal_moments(functions: Functions, kinks: Array, size: Array, rule: NormalRule) -> Array:
    """The two means of each function, as rows.

    `kinks` has a column for each function. Its values are differences of numbers of about `size`.
    """
    moments, done = np.empty((2, size.size)), np.zeros(size.size, dtype=bool)
    clear = np.flatnonzero((np.abs(kinks) > _REACH).all(axis=0) & (rule.hermite > 0))
    for index in _chunks(clear, rule.hermite):
        z, weights, last = _hermite(rule.hermite)
        values = functions(z[:, None], index)
        moments[:, index] = weights @ values**2, (weights * z) @ values
        misfit = np.abs(last @ values).max(axis=0) - _ROUNDING * size[index]
        done[index] = misfit <= rule.tolerance * (np.sqrt(moments[0, index]) + np.finfo(float).tiny)
    for index in _chunks(np.flatnonzero(~done), rule.order * (rule.panels + 1)):
        moments[:, index] = _by_panels(functions, index, kinks[:, index], size[index], rule)
    return moments


def _by_panels(
    functions: Functions, index: Indices, kinks: Array, size: Array, rule: NormalRule
) -> Array:
    grid = np.tile(np.linspace(-_REACH, _REACH, rule.panels + 1), (index.size, 1))
    edges = np.sort(np.hstack([grid, kinks.T.clip(-_REACH, _REACH)]))
    owner, panel = np.nonzero(np.diff(edges))  # kinks out of reach leave empty panels
    start, length = edges[owner, panel], edges[owner, panel + 1] - edges[owner, panel]
    nodes, weights, last = _lobatto(rule.order)
    moments = np.zeros((2, index.size))
    for halvings in range(_MOST_HALVINGS + 1):
        z = start + length * nodes[:, None]
        values, bell = functions(z, index[owner]), density(z)
        weighted = bell * values
        parts = length * np.stack([weights @ (weighted * values), weights @ (weighted * z)])
        mass, total = (
            length * (weights @ bell),
            moments[0] + np.bincount(owner, parts[0], index.size),
        )
        misfit = np.abs(last @ values).max(axis=0) - _ROUNDING * size[owner]
        # The change that the misfit could make to either mean, relative to the first.
        effect = misfit * (np.sqrt(mass * parts[0]) + mass * np.sqrt(total[owner]))
        rough = (effect > rule.tolerance * total[owner]) & (halvings < _MOST_HALVINGS)
        rough &= np.bincount(owner, rough)[owner] <= _MOST_PANELS
        moments += [np.bincount(owner, part * ~rough, index.size) for part in parts]
        if not rough.any():
            break
        owner, length = np.tile(owner[rough], 2), length[rough] / 2
        start, length = np.append(start[rough], start[rough] + length), np.tile(length, 2)
    return moments


def _chunks(index: Indices, nodes: int) -> list[Indices]:
    length = _CACHED // max(nodes, 1)
    return [index[start : start + length] for start in range(0, index.size, length)]


@cache
def _hermite(order: int) -> tuple[Array, Array, Array]:
    """Nodes, weights, and the map from values to the last two orthonormal coefficients."""
    z, weights = hermite_e.hermegauss(order)
    weights, basis = weights / weights.sum(), hermite_e.hermevander(z, order - 1)[:, -2:].T
    return z, weights, weights * basis / np.sqrt(basis**2 @ weights)[:, None]


@cache
def _lobatto(order: int) -> tuple[Array, Array, Array]:
    """Nodes and weights on [0, 1], and the map from values to the last two coefficients."""
    nodes = np.concatenate([[-1], legendre.Legendre.basis(order - 1).deriv().roots(), [1]])
    coefficients = np.linalg.inv(legendre.legvander(nodes, order - 1))
    return (nodes + 1) / 2, coefficients[0], coefficients[-2:]
