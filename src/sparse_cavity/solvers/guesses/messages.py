"""A guess by approximate message passing: the cavity equations, iterated on one instance.

On a matrix with independent entries this finds nearly the whole support at any λ1, for one pass
over H in single precision per iteration. On other matrices it may not settle, and then says so.
It works on columns of norm 1: at small M, the scatter of their norms would unsettle it.
"""

from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.active_set.standard_form import StandardForm, terms_of
from sparse_cavity.solvers.compiler import borrowing, compiled, inlined, unsigned
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.simd import (
    ROWS,
    SINGLES,
    add_rows,
    aligned,
    dot_rows,
    padded,
    repeat,
    store,
)

single: Any = np.float32

# Quantities are in units where columns have norm 1, and y has entries of size 1.
# Below λ1σ² = this/N the support hardly changes, and the homotopy covers the rest more cheaply.
_LEAST_WEIGHT_TIMES_SIZE = 0.2
_LEAST_WEIGHT, _LEAST_CHANGE = 5e-5, 4e-7  # what single precision can resolve
# The change of the residual in one iteration, over the threshold θ, at which iteration stops (over
# √N, when about one variable still changes sides), and above which the guess is of no use.
_SETTLED, _UNSETTLED = 0.13, 0.3
_DIVERGED = 30  # a threshold, or a change of the residual
_LEAST_ITERATIONS = 150  # allowed, and M²/N more, which cost as much as one factorisation
_PATIENCE, _PROGRESS = 40, 0.95  # iterations allowed without shrinking the change by this factor
_FIRST_THRESHOLD_SQUARED = 1.2  # near the best for the first estimate, at α ≥ 1/e
# Updates are damped to min(1, OFFSET − SLOPE·ρ̂/α), which bites as the Onsager term ρ̂/α nears 1.
_DAMPING_OFFSET, _DAMPING_SLOPE = 1.9, 1.2
_RESOLVED_WEIGHT = 0.03  # the least λ1σ²/θ that a settled iteration tells from zero
# From this N, a missed coefficient causes a long detour, so the finishing step takes strides.
_CAUTIOUS_SIZE, _CAUTIOUS_STRIDE = 400, 0.3
_SPANNING = 0.99  # a support of this share of M all but spans y, and has no detour to fear


def message_guess(problem: StandardForm) -> Guess | None:
    """The fixed point of message passing on a dense H, or None if it does not settle."""
    data = problem.data
    y_norm = data.y_norm if problem.origin is None else float(np.linalg.norm(problem.y))
    x_unit = y_norm / data.unit / data.rows**0.5
    weight_unit = data.unit**2 * x_unit
    weight = problem.lambda1 * problem.sigma2 / weight_unit
    weight = max(weight, _LEAST_WEIGHT_TIMES_SIZE / data.size, _LEAST_WEIGHT)
    ratio = problem.lambda2 / problem.lambda1 * x_unit
    x, dual, subgradient, threshold, relative_change = _iterate(
        data.H,
        problem.y,
        problem.terms,
        data.norms,
        data.unit,
        x_unit,
        problem.lambda1,
        weight,
        ratio,
    )
    if not relative_change < _UNSETTLED:
        return None
    weight = max(weight, _RESOLVED_WEIGHT * threshold) * weight_unit
    cautious = data.size > _CAUTIOUS_SIZE and np.count_nonzero(x) <= _SPANNING * data.rows
    return Guess("messages", x, dual, subgradient, weight, _CAUTIOUS_STRIDE if cautious else 0.0)


# The rows of `state`, with an entry for each variable. MEAN is the damped x.
_X, _MEAN, _FIELD, _WEIGHT, _RATIO, _LOWER, _UPPER = range(7)


@compiled
def _iterate(
    matrix: Array,
    observed: Array,
    terms: Array,
    norms: Array,
    unit: float,
    x_unit: float,
    lambda1: float,
    weight: float,
    ratio: float,
) -> tuple[Array, Array, Array, float, float]:
    """Returns x, the dual, the subgradient, θ, and the last change of the residual over θ."""
    rows, size = matrix.shape
    scales = np.empty(size)
    for j in range(size):
        scales[j] = 1 / norms[j] if norms[j] > 0 else 1 / unit
    H, state = _single_copy(matrix, scales), aligned(_UPPER + 1, padded(size, SINGLES), single)
    y, residual, per_x = np.zeros(len(H), single), np.zeros(len(H), single), 1 / x_unit
    for i in range(rows):
        y[i] = observed[i] * (per_x / unit)
    state[:] = 0
    for j in range(size):
        share, _, lower, upper = terms_of(terms, j)
        stretch = scales[j] * unit  # x over the variable of the column of norm 1
        state[_WEIGHT, j], state[_RATIO, j] = share * stretch, ratio * stretch**2
        state[_LOWER, j], state[_UPPER, j] = lower * per_x / stretch, upper * per_x / stretch
    x, mean, field = state[_X], state[_MEAN], state[_FIELD]

    # With few rows the threshold is far out in the tail, where the support reacts sharply to it.
    sharpness = max(np.log(size / rows), 1.0)
    threshold, onsager, change = np.sqrt(_FIRST_THRESHOLD_SQUARED * sharpness), 0.0, 0.0
    record, patience, settled = np.inf, _PATIENCE, _SETTLED / np.sqrt(size)
    for iteration in range(_LEAST_ITERATIONS + rows * rows // size):
        mix = single(min(1.0, _DAMPING_OFFSET - _DAMPING_SLOPE * min(onsager, 1.0)))
        if iteration:
            threshold += mix / sharpness * (weight + (onsager - 1) * threshold)  # Eq. 5.18
        for j in range(x.size):
            field[j] = mean[j] = mean[j] + mix * (x[j] - mean[j])
        memory = single(1 - mix + mix * onsager)
        change = np.sqrt(_sweep(H, y, x, mix, memory, residual, field, iteration % 2 == 0) / rows)
        onsager = _estimate(state, single(threshold)) / rows
        if not max(change, threshold) < _DIVERGED:
            change = np.inf
            break
        improved = change < _PROGRESS * record
        record, patience = (change, _PATIENCE) if improved else (record, patience - 1)
        if change < max(settled * threshold, _LEAST_CHANGE) or not patience:
            break

    estimate, subgradient, dual = np.empty(size), np.empty(size), np.empty(rows)
    for j in range(size):
        _, _, lower, upper = terms_of(terms, j)
        stretch = scales[j] * unit
        value = (
            upper if x[j] == state[_UPPER, j] else min(max(x[j] * stretch * x_unit, lower), upper)
        )
        estimate[j] = lower if x[j] == state[_LOWER, j] else value
        subgradient[j] = ((field[j] - x[j]) / threshold - state[_RATIO, j] * x[j]) / stretch
    for i in range(rows):
        dual[i] = residual[i] * (lambda1 / (threshold * unit))
    return estimate, dual, subgradient, threshold, change / threshold


@inlined
def _single_copy(matrix: Array, scales: Array) -> Array:
    """matrix·diag(scales) in single precision, padded with zeros."""
    rows, size = matrix.shape
    H = aligned(padded(rows, ROWS), padded(size, SINGLES), single)
    for i in range(len(H)):
        for j in range(H.shape[1] - SINGLES if i < rows else 0, H.shape[1], SINGLES):
            store(H, (i, j), repeat(single(0)))
    for i in range(rows):
        for j in range(size):
            H[i, j] = matrix[i, j] * scales[j]
    return H


@borrowing
def _sweep(
    H: Array, y: Array, x: Array, mix: float, memory: float, residual: Array, field: Array, up: bool
) -> float:
    """Update the residual and add Hᵀ·residual to the field. Returns the squared change."""
    change, i = single(0), 0
    for block in range(0, len(H), ROWS):
        last = i
        i = block if up else len(H) - ROWS - block  # turning back reuses the rows still in cache
        fits = dot_rows(H, i, x, 0, x.size)
        if block:  # one block late, so as not to wait for these sums
            _add_block(H, last, residual, field)
        for k in range(ROWS):
            row = unsigned(i + k)
            value = memory * residual[row] + mix * (y[row] - fits[k])
            change += (value - residual[row]) * (value - residual[row])
            residual[row] = value
    _add_block(H, i, residual, field)
    return change


@borrowing
def _add_block(H: Array, i: int, residual: Array, field: Array) -> None:
    a, b, c, d = unsigned(i), unsigned(i + 1), unsigned(i + 2), unsigned(i + 3)
    factors = residual[a], residual[b], residual[c], residual[d]
    add_rows(H, (a, b, c, d), factors, field, 0, field.size)


@borrowing
def _estimate(state: Array, threshold: float) -> float:
    """Set x to the proximal map of the field. Returns the sum of its slopes."""
    slopes = single(0)
    for j in range(state.shape[1]):
        field, lower, upper = state[_FIELD, j], state[_LOWER, j], state[_UPPER, j]
        excess = abs(field) - threshold * state[_WEIGHT, j]
        shrink = single(1) / (single(1) + threshold * state[_RATIO, j])
        value = np.copysign(excess * shrink, field) if excess > 0 else single(0)
        slopes += shrink if (excess > 0) & (value > lower) & (value < upper) else single(0)
        value = value if value > lower else lower
        state[_X, j] = value if value < upper else upper
    return slopes
