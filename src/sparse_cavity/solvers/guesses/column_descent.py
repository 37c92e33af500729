"""Coordinate descent all the way to the certificate, with no Gram matrix.

On a tall, well-conditioned H each cycle gains most of a digit, and a dozen cost less than the Gram
matrix of a large support. The cycles run on a copy in single precision. As in iterative refinement,
each round only corrects the exact gradient that the last certificate computed.
"""

from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.active_set.finish import Minimiser
from sparse_cavity.solvers.active_set.standard_form import StandardForm, proximal_step, terms_of
from sparse_cavity.solvers.compiler import compiled, unsigned
from sparse_cavity.solvers.simd import SINGLES, aligned, load, padded, repeat, store, total

single: Any = np.float32

_MOST_ROUNDS = 4
_ROUND_GAIN = 1e-6  # by which single precision can shrink the steps in one round
# The last steps move a correlation by this share of λ1σ², well within the certificate's tolerance.
_AT_REST = 5e-8
# After the first few cycles, steps that shrink more slowly than this mean a poor condition number.
_SLOWEST_RATE, _FIRST_CYCLES = 0.6, 2
_UNROLL = 4 * SINGLES  # four sums at once hide the latency of each


def column_descent(problem: StandardForm, x: Array) -> Minimiser | None:
    """Descend from `x` = 0, in place. None if that is too slow. Needs a dense H and σ² > 0."""
    data, sigma2 = problem.data, problem.sigma2
    weight, ridge = problem.lambda1 * sigma2, problem.lambda2 * sigma2
    columns, correlation = _unit_columns(data.H, data.norms), problem.correlation
    for _ in range(_MOST_ROUNDS):
        step = _descend(
            columns, data.norms, problem.terms, correlation, problem.peak, weight, ridge, x
        )
        if step == np.inf:
            break
        dual = (problem.y - data.H @ x) / sigma2
        check = problem.certify(x, dual)
        if check.passed and step <= _AT_REST * weight:
            return Minimiser(x, dual, check)
        correlation = check.gradient * sigma2
    return None


@compiled
def _unit_columns(H: Array, norms: Array) -> Array:
    """The columns of H over their norms, as padded rows in single precision."""
    rows, size = H.shape
    # One more vector keeps a power of two from sending every row to the same set of the cache.
    columns = aligned(size, padded(rows, _UNROLL) + SINGLES, single)
    whole, inverses = rows - rows % SINGLES, np.zeros(size)
    for j in range(size):
        if norms[j] > 0:
            inverses[j] = 1 / norms[j]
    for first in range(0, whole, SINGLES):
        for j in range(size):
            inverse = inverses[j]
            for k in range(SINGLES):
                columns[j, unsigned(first + k)] = H[unsigned(first + k), j] * inverse
    for j in range(size):
        for i in range(whole, columns.shape[1]):
            columns[j, i] = H[i, j] * inverses[j] if i < rows else 0.0
    return columns


@compiled
def _descend(
    columns: Array,
    norms: Array,
    terms: Array,
    correlation: Array,
    peak: float,
    weight: float,
    ridge: float,
    x: Array,
) -> float:
    """One round from `x`, where Hᵀ(y − Hx) = `correlation`.

    Returns the largest change of a correlation in the last cycle, or ∞ if descent is too slow.
    """
    length, unit = columns.shape[1] - SINGLES, peak / norms.max()
    moved = aligned(1, length, single)[0]  # H times the change in x, over `unit`
    moved[:] = 0
    cycle, first = 0, 0.0
    while True:
        largest = 0.0
        for j in range(x.size):
            a = b = c = d = repeat(single(0))
            for i in range(0, length, _UNROLL):
                a += load(columns, (j, i)) * load(moved, i)
                b += load(columns, (j, i + SINGLES)) * load(moved, i + SINGLES)
                c += load(columns, (j, i + 2 * SINGLES)) * load(moved, i + 2 * SINGLES)
                d += load(columns, (j, i + 3 * SINGLES)) * load(moved, i + 3 * SINGLES)
            share, _, lower, upper = terms_of(terms, j)
            square = norms[j] ** 2
            field = correlation[j] - total(a + b + c + d) * unit * norms[j] + square * x[j]
            value = proximal_step(field, weight * share, square + ridge, lower, upper)
            if value != x[j]:
                step = repeat(single((value - x[j]) * norms[j] / unit))
                x[j], largest = value, max(largest, abs(value - x[j]) * square)
                for i in range(0, length, SINGLES):
                    store(moved, i, load(moved, i) + step * load(columns, (j, i)))
        first, cycle = first if cycle else largest, cycle + 1
        if largest <= max(_AT_REST * weight, _ROUND_GAIN * first):
            return largest
        if not largest < first * _SLOWEST_RATE ** (cycle - _FIRST_CYCLES):
            return np.inf
