"""The exact minimiser on a working set: the homotopy finds the support, refinement the digits."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.factor import refactor, solve_factored
from sparse_cavity.solvers.active_set.homotopy import follow
from sparse_cavity.solvers.active_set.standard_form import (
    LOWER,
    UPPER,
    WEIGHT,
    spread,
    take,
    take_terms,
)
from sparse_cavity.solvers.compiler import borrowing, compiled
from sparse_cavity.solvers.simd import ROWS, add_rows, dot_rows

_MOST_REFINEMENTS = 12
# Refinement ends at this squared relative change of the dual. Newton's steps square the error, so
# they can stop early. Those of the method of multipliers only shrink it.
_NEWTON_CHANGE, _MULTIPLIER_CHANGE = 1e-15, 1e-24


@compiled
def minimise(
    columns: Array,
    gram: Array,
    members: Indices,
    R: Array,
    active: Indices,
    all_terms: Array,
    y: Array,
    start_x: Array,
    start_dual: Array,
    subgradient: Array,
    lambda1: float,
    lambda2: float,
    sigma2: float,
    step_sigma2: float,
    start: float,
) -> tuple[Array, Indices, Array, Array, int]:
    """Returns the new factor, the active variables, x, the dual and the number of bends.

    Steps are taken as if σ² were `step_sigma2`. If that is the larger, they are steps of the method
    of multipliers, which converges to the minimiser for σ² itself, even for σ² = 0. The misfit is
    updated rather than recomputed, so that rounding errors shrink with the steps.
    """
    size, end, ridge = len(gram), step_sigma2 * lambda1, step_sigma2 * lambda2
    terms, x = take_terms(all_terms, members, size), take(start_x, members, size)
    R, active = refactor(gram, ridge, R, active, terms, x, y.size)
    dual, misfit, correlation = np.zeros(len(columns)), np.zeros(len(columns)), np.empty(size)
    for i in range(y.size):
        dual[i], misfit[i] = start_dual[i], y[i] - sigma2 * start_dual[i]
    _sweep(columns, x, misfit, dual, sigma2, step_sigma2, 0.0, correlation)
    for j in range(size):
        correlation[j] -= ridge * x[j]
    guessed, no_stops, no_points = take(subgradient, members, size), x[:0], gram[:0]
    start = max(start, end)
    R, active, point, signs, bends = follow(
        gram, ridge, R, active, terms, x, correlation, guessed, start, end, no_stops, no_points
    )
    step, work = x, np.zeros((2, size))
    for j in range(size):
        step[j] = point[j] - x[j]

    previous, enough = np.inf, _NEWTON_CHANGE if step_sigma2 == sigma2 else _MULTIPLIER_CHANGE
    for iteration in range(_MOST_REFINEMENTS + 1):
        change = _sweep(
            columns, step, misfit, dual, sigma2, step_sigma2, 1 / step_sigma2, correlation
        )
        if iteration > 0:
            if not enough < change <= previous / 4 or iteration == _MOST_REFINEMENTS:
                break
            previous = change
        for j in range(size):
            correlation[j] -= end * terms[j, WEIGHT] * signs[j] + ridge * point[j]
        solve_factored(R, active, correlation, work, step)
        for j in range(size):
            point[j] += step[j]
    for j in active:  # the next round's homotopy takes up one that crossed a limit
        within = min(max(point[j], terms[j, LOWER]), terms[j, UPPER])
        point[j] = within if point[j] * signs[j] > 0 else 0.0
    return R, active, spread(point, members, start_x.size), dual[: y.size], bends


@borrowing
def _sweep(
    columns: Array,
    step: Array,
    misfit: Array,
    dual: Array,
    sigma2: float,
    step_sigma2: float,
    gain: float,
    correlation: Array,
) -> float:
    """One pass over the columns, for a `step` of x and a step of gain·misfit in the dual.

    Keeps misfit = y − Hx − σ²z, and writes correlation = Hᵀ(misfit + step_sigma2·z). Returns the
    squared change of the dual z, relative to its size.
    """
    change = size = 0.0
    for j in range(step.size):
        correlation[j] = 0.0
    for i in range(0, len(columns), ROWS):
        fits = dot_rows(columns, i, step, 0, step.size)
        for k in range(ROWS):
            row = np.uint64(i + k)
            left = misfit[row] - fits[k]
            dual_step = gain * left
            dual[row], misfit[row] = dual[row] + dual_step, left - sigma2 * dual_step
            change, size = change + dual_step**2, size + dual[row] ** 2
        a, b, c, d = np.uint64(i), np.uint64(i + 1), np.uint64(i + 2), np.uint64(i + 3)
        loads = (
            misfit[a] + step_sigma2 * dual[a],
            misfit[b] + step_sigma2 * dual[b],
            misfit[c] + step_sigma2 * dual[c],
            misfit[d] + step_sigma2 * dual[d],
        )
        add_rows(columns, (a, b, c, d), loads, correlation, 0, step.size)
    return change / size


@compiled
def prune(
    columns: Array,
    gram: Array,
    members: Indices,
    R: Array,
    active: Indices,
    ridge: float,
    all_terms: Array,
    fit: Array,
    start_x: Array,
    rounding: float,
) -> tuple[Array, Indices, Array, bool]:
    """Refit Hx = `fit`, with each variable at zero or a bound if it is only `rounding` away.

    Returns the new factor, the active variables, x, and whether any variable was that near.
    """
    size, pruned = len(gram), 0
    terms, x = take_terms(all_terms, members, size), take(start_x, members, size)
    for j in active:
        for limit in (0.0, terms[j, LOWER], terms[j, UPPER]):
            if abs(x[j] - limit) * np.sqrt(gram[j, j]) < rounding:
                x[j], pruned = limit, pruned + 1
                break
    if not pruned:
        return R, active, start_x, False
    R, active = refactor(gram, ridge, R, active, terms, x, fit.size)
    misfit, no_dual, correlation = np.zeros(len(columns)), np.zeros(len(columns)), np.empty(size)
    step, work = np.empty(size), np.zeros((2, size))
    for _ in range(2):
        for i in range(fit.size):
            misfit[i] = fit[i]
        _sweep(columns, x, misfit, no_dual, 0.0, 0.0, 0.0, correlation)
        solve_factored(R, active, correlation, work, step)
        for j in range(size):
            x[j] += step[j]
    return R, active, spread(x, members, start_x.size), True
