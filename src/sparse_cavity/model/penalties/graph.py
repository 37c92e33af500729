"""Read the graph of ∂U off a proximal map: x = prox(w, 1) has the subgradient w − x."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import chebyshev

from sparse_cavity.model.arguments import Array, Values

Prox = Callable[[Array, Values], Array]

_REACH = 1e9  # corners and subgradients are sought up to this size, and down to its inverse
_POINTS = chebyshev.chebpts2(13)
_LAST_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_POINTS, 12))[-3:].T
# A kink leaves coefficients of 1e-3 times its jump in slope times the interval's length.
_ROUGH = 1e-8
_ROUNDING = 1e-14
_NARROW = 1e-7  # relative length at which a rough interval counts as one point
_SPLIT = 0.4637  # off centre, so that no round number becomes the end of an interval
_MOST_INTERVALS = 12  # more rough ones in a factor of two are an inexact map's noise, not kinks


def find_corners(prox: Prox) -> tuple[Array, Array]:
    """The corners (x, g), by splitting the intervals on which no polynomial fits the map."""
    sizes = np.geomspace(1 / _REACH, _REACH, 61)
    edges = np.concatenate([-_SPLIT * sizes[::-1], (1 - _SPLIT) * sizes])
    low, high, found = edges[:-1], edges[1:], [np.empty((2, 0))]
    origin = np.arange(low.size)
    with np.errstate(all="ignore"):
        while low.size:
            length, size = high - low, np.maximum(np.abs(low), np.abs(high))
            w = low[:, None] + length[:, None] * (1 + _POINTS) / 2
            x = prox(w.ravel(), 1.0).reshape(w.shape)
            misfit = np.abs(x @ _LAST_COEFFICIENTS).max(axis=1)
            rough = misfit > _ROUGH * length + _ROUNDING * (size + np.abs(x[:, 0]))
            rough &= np.bincount(origin, rough)[origin] <= _MOST_INTERVALS
            narrow = length < _NARROW * np.maximum(size, 1e3 / _REACH)
            found.append(np.stack([low, high])[:, rough & narrow])
            low, high, origin = (array[rough & ~narrow] for array in (low, high, origin))
            middle = low + _SPLIT * (high - low)
            low, high, origin = np.append(low, middle), np.append(middle, high), np.tile(origin, 2)
        w = np.sort(_meeting_points(prox, *np.hstack(found)))
    w = w[np.diff(w, prepend=-np.inf) > 10 * _NARROW * np.maximum(np.abs(w), 1e3 / _REACH)]
    x = prox(w, 1.0)
    x = np.where(np.abs(x) < 100 * _ROUNDING * np.abs(w), 0.0, x)
    return x, w - x


def _meeting_points(prox: Prox, low: Array, high: Array) -> Array:
    """Where the straight continuations of the map from the two sides of each interval meet."""
    length = high - low
    before, first, last, after = (prox(low + k * length, 1.0) for k in (-1, 0, 1, 2))
    left, right = first - before, after - last
    share = np.nan_to_num((last - first - right) / (left - right), nan=0.5)
    return low + np.clip(share, 0, 1) * length


def find_subdifferential(prox: Prox, x: Array) -> tuple[Array, Array]:
    """The ends of the interval of g on which prox(x + g, 1) = x, by bisection."""
    ends = []
    for side in (-1.0, 1.0):
        limit = np.arcsinh(_REACH**2)
        inner, outer = np.full(x.shape, -limit), np.full(x.shape, limit)
        for _ in range(60):  # from the whole range down to rounding
            middle = (inner + outer) / 2
            with np.errstate(all="ignore"):
                moved = side * (prox(x + side * np.sinh(middle) / _REACH, 1.0) - x) > 0
            inner, outer = np.where(moved, inner, middle), np.where(moved, middle, outer)
        unbounded = np.abs(inner) > limit - 1e-9
        ends.append(side * np.where(unbounded, np.copysign(np.inf, inner), np.sinh(inner) / _REACH))
    return ends[0], ends[1]
