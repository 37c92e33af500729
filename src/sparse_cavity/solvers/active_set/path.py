"""A whole path of penalties in one compiled call, on the Gram matrix of all columns.

After the Gram matrix, nothing touches H: a point costs O(N) on the path, and O(N²) to certify.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Mask
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, Penalty
from sparse_cavity.solvers.active_set.factor import refactor
from sparse_cavity.solvers.active_set.gram import whole_gram
from sparse_cavity.solvers.active_set.homotopy import follow
from sparse_cavity.solvers.active_set.standard_form import (
    WEIGHT,
    StandardForm,
    score,
    take,
    take_terms,
)
from sparse_cavity.solvers.certificate import certify_path
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.guesses.choice import ABOVE_PEAK, FEW_COLUMNS
from sparse_cavity.solvers.problem import Data

# Solving point by point passes over H a few times for each, at the speed of memory. The Gram matrix
# of this many columns for each point costs as much.
_COLUMNS_PER_POINT = 12
_MOST_COLUMNS = 4000  # whose Gram matrix takes 128 MB


def trace_path(
    data: Data, lambda1: Array, lambda2: Array, sigma2: float, penalty: Penalty
) -> tuple[Array, Array, Mask] | None:
    """The minimisers along a path, or None if solving point by point would be better.

    Parameters
    ----------
    data, sigma2, penalty
        What all points share.
    lambda1, lambda2
        An entry for each point, with `lambda1` descending.

    Returns
    -------
    x, residual, passed
        A row of x for each point, and its certificate. A point that has not passed is no answer,
        and is left to a single solve, which refines it on H itself.
    """
    H, size, first = data.design.dense, data.size, float(lambda1[0])
    if H is None or type(penalty) is not L1 or not sigma2 * first * data.peak > 0:
        return None
    penalty.require_size(size)
    if size > FEW_COLUMNS and size > min(_COLUMNS_PER_POINT * lambda1.size, _MOST_COLUMNS):
        return None
    problem = StandardForm(data, Objective(first, 0.0, sigma2, penalty))
    if not (problem.plain or problem.terms[:, WEIGHT].any()):
        return None
    if problem.origin is not None and lambda2.any():  # the weights would change along the path
        return None
    gram, weights = whole_gram(H), lambda1 * (sigma2 * problem.lambda1 / first)
    x = _trace(gram, problem.correlation, problem.terms, weights, lambda2 * sigma2, data.rows)
    x = problem.restore(x)
    return x, *certify_path(data, lambda1, lambda2, sigma2, penalty, x, gram[:size, :size])


@compiled
def _trace(
    gram: Array, at_zero: Array, all_terms: Array, weights: Array, ridges: Array, rows: int
) -> Array:
    """The minimisers at λ1σ² = `weights` and λ2σ² = `ridges`, from the padded HᵀH and from Hᵀy.

    One homotopy passes through all the points of a run with one ridge. λ1 = 0 is left as NaN.
    """
    count, size, members = at_zero.size, len(gram), np.arange(at_zero.size)
    terms, x = take_terms(all_terms, members, size), np.zeros(size)
    points = np.empty((weights.size, size))
    R, active, start = gram[:0], members[:0], weights[0]
    for j in range(count):
        start = max(start, ABOVE_PEAK * weights[0] * score(terms, j, at_zero[j] / weights[0]))
    at, last = 0, weights.size
    while last and weights[last - 1] == 0:
        last -= 1
    while at < last:
        ridge, old_ridge, end = ridges[at], ridges[max(at - 1, 0)], at + 1
        on_path = at > 0 and ridge == old_ridge
        while on_path and end < last and ridges[end] == ridge:
            end += 1
        R, active = refactor(gram, ridge, R, active if on_path else active[:0], terms, x, rows)
        correlation, subgradient = take(at_zero, members, size), np.empty(size)
        for i in range(count):
            if x[i] != 0:
                for j in range(size):
                    correlation[j] -= gram[i, j] * x[i]
        for j in range(size):
            subgradient[j] = (correlation[j] - old_ridge * x[j]) / start
            correlation[j] -= ridge * x[j]
        stops, final = weights[at : end if on_path else at], weights[end - 1]
        R, active, x, _, _ = follow(
            gram,
            ridge,
            R,
            active,
            terms,
            x,
            correlation,
            subgradient,
            start,
            final,
            stops,
            points[at:],
        )
        for j in range(size):
            points[end - 1, j] = x[j]
        at, start = end, final
    result = np.empty((weights.size, count))
    for i in range(weights.size):
        for j in range(count):
            result[i, j] = points[i, j] if i < last else np.nan
    return result
