"""A guess by coordinate descent on a growing working set: quick when λ1 is not small."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.standard_form import (
    StandardForm,
    proximal_step,
    score,
    spread,
    take,
    terms_of,
)
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.simd import DOUBLES, ROWS, dot_rows, load, repeat, store

_NEAR_THRESHOLD = 0.95  # the score from which a column is admitted
# The Gram matrix of √(this·N) columns costs about one pass over H.
_BATCH_PER_PASS, _LEAST_BATCH = 8, 64
# Descent rests once no step moves a correlation by this share of its threshold.
_AT_REST = 0.02
# It also stops once the homotopy would be quicker: after so many cycles, and more for each column.
_LEAST_CYCLES, _COLUMNS_PER_CYCLE = 20, 8


def descent_guess(work: WorkingSet, problem: StandardForm, x: Array) -> Guess:
    """Descend from `x`, admitting columns until none outside passes its threshold. Needs σ² > 0."""
    data, terms = work.data, problem.terms
    weight, ridge = problem.lambda1 * problem.sigma2, problem.lambda2 * problem.sigma2
    batch, outside = (
        max(_LEAST_BATCH, int((_BATCH_PER_PASS * data.size) ** 0.5)),
        problem.correlation,
    )
    while True:
        most = max(batch, 2 * int(np.count_nonzero(x)))
        work.admit(problem, x, outside / weight, _NEAR_THRESHOLD, most)
        x, subgradient, residual = _descend(
            work.columns,
            work.gram,
            work.members,
            terms,
            problem.y,
            problem.correlation,
            x,
            weight,
            ridge,
        )
        if work.complete:
            break
        outside = residual @ data.H
        if not _any_outsider_moves(work.members, terms, outside, weight):
            break
    # The subgradient is zero outside the working set: no more columns are needed.
    return Guess("descent", x, residual / problem.sigma2, subgradient, weight=0.0, stride=0.0)


@compiled
def _any_outsider_moves(members: Indices, terms: Array, correlation: Array, weight: float) -> bool:
    moving = 0
    for j in range(correlation.size):
        moving += score(terms, j, correlation[j] / weight) > 1
    for j in members:
        moving -= score(terms, j, correlation[j] / weight) > 1
    return moving > 0


@compiled
def _descend(
    columns: Array,
    gram: Array,
    members: Indices,
    terms: Array,
    y: Array,
    at_zero: Array,
    start: Array,
    weight: float,
    ridge: float,
) -> tuple[Array, Array, Array]:
    """Cycle through the members. `at_zero` is Hᵀy. Returns x, its subgradient and y − Hx."""
    size = len(gram)
    x, correlation = take(start, members, size), take(at_zero, members, size)
    for i in range(0, size, ROWS):
        for k, product in enumerate(dot_rows(gram, i, x, 0, size)):
            correlation[i + k] -= product
    for _ in range(_LEAST_CYCLES + members.size // _COLUMNS_PER_CYCLE):
        largest = 0.0
        for i in range(members.size):
            share, scale, lower, upper = terms_of(terms, members[i])
            field = correlation[i] + gram[i, i] * x[i]
            value = proximal_step(field, weight * share, gram[i, i] + ridge, lower, upper)
            step = value - x[i]
            if step != 0:
                x[i], largest = value, max(largest, abs(step) * gram[i, i] / scale)
                for j in range(0, size, DOUBLES):
                    store(correlation, j, load(correlation, j) - repeat(step) * load(gram, (i, j)))
        if largest < _AT_REST * weight:
            break
    residual = np.empty(len(columns))
    for i in range(0, len(columns), ROWS):
        for k, fit in enumerate(dot_rows(columns, i, x, 0, size)):
            residual[i + k] = y[min(i + k, y.size - 1)] - fit
    for j in range(size):
        correlation[j] = (correlation[j] - ridge * x[j]) / weight
    subgradient = spread(correlation, members, start.size)
    return spread(x, members, start.size), subgradient, residual[: y.size]
