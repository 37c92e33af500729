"""A bracketed secant method for many decreasing functions at once.

SciPy's elementwise solver needs a bracket first and cannot start from a known slope. Nested
solves that each resume from the last one's root and slope take several times fewer evaluations.
"""

from collections.abc import Callable

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.errors import ConvergenceError

_TOLERANCE = 1e-11  # on the last step, after which the error is far smaller
_MOST_STEPS = 400  # enough to bisect the whole range of float64
_PROGRESS = 0.7  # a step longer than this share of the last one gives way to bisection


def find_roots(
    function: Callable[[Array, Indices], Array],
    start: Array,
    slope: Array | float = -1.0,
    *,
    unit: float = 1.0,
    stride: float = 2.0,
    precision: float = _TOLERANCE,
) -> tuple[Array, Array]:
    """The roots and the slopes there. `function(x, index)` evaluates the problems in `index`.

    `precision` is relative to the root's size, or to `unit` where that is larger. No step is
    longer than `stride`, which doubles each time that it binds.
    """
    roots, slopes = np.empty_like(start), np.empty_like(start)
    index: Indices = np.arange(start.size)
    x = start
    gradient = np.full_like(x, slope)
    low, high = np.full_like(x, -np.inf), np.full_like(x, np.inf)
    reach, last_step = np.full_like(x, stride), np.full_like(x, np.inf)
    value = function(x, index)
    for iteration in range(_MOST_STEPS):
        if np.isnan(value).any():
            break
        with np.errstate(all="ignore"):
            low, high = np.where(value > 0, x, low), np.where(value < 0, x, high)
            step = np.clip(-value / gradient, -reach, reach)
            length, tolerance = np.abs(step), precision * np.maximum(np.abs(x), unit)
            # A slope carried over from another solve may be too steep to trust a small step.
            done = (length <= tolerance * (iteration > 0)) | (high - low <= tolerance)
            stalled = (length > _PROGRESS * last_step) & (high - low < np.inf)
            outside = (x + step < low) | (x + step > high)
            following = np.where(outside | (stalled & ~done), (low + high) / 2, x + step)
        done |= following == x
        reach = np.where(length >= reach, 2 * reach, reach)
        if done.any():
            roots[index[done]], slopes[index[done]] = following[done], gradient[done]
            index = index[~done]
            x, value, following, gradient, low, high, reach = (
                array[~done] for array in (x, value, following, gradient, low, high, reach)
            )
        if not index.size:
            return roots, slopes
        new_value = function(following, index)
        with np.errstate(all="ignore"):
            secant = (new_value - value) / (following - x)
        gradient = np.where((secant < 0) & (secant > -np.inf), secant, gradient / 4)
        x, value, last_step = following, new_value, np.abs(following - x)
    raise ConvergenceError("the cavity equations have no solution within the range of float64")


def log_ratio(difference: Array, geometric_mean: Array) -> Array:
    """ln(a/b) from a − b and √(ab). Power laws become straight lines, which secants solve fast."""
    floor = np.maximum(1e-150 * np.abs(difference), np.finfo(float).tiny)
    return 2 * np.arcsinh(difference / (2 * np.maximum(geometric_mean, floor)))
