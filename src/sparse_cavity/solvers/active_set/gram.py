"""The Gram matrix of a growing set of columns. Both are padded with zeros to whole vectors."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.compiler import borrowing, compiled, unsigned
from sparse_cavity.solvers.simd import DOUBLES, ROWS, aligned, load, padded, repeat, store

_BLAS_FROM = 1 << 16  # entries of the columns: fewer stay in cache, where our own loop is quicker


def extend(
    columns: Array, gram: Array, count: int, H: Array, indices: Indices
) -> tuple[Array, Array]:
    """The first `count` of `columns` followed by H[:, indices], and their Gram matrix."""
    small = len(H) * (count + indices.size) < _BLAS_FROM
    columns, gram = _extend(columns, gram, count, H, indices, small)
    if not small:
        old, new = columns[:, :count], columns[:, count:]
        np.matmul(new.T, new, out=gram[count:, count:])
        np.matmul(new.T, old, out=gram[count:, :count])
        gram[:count, count:] = gram[count:, :count].T
    return columns, gram


@compiled
def _extend(
    columns: Array, gram: Array, count: int, H: Array, indices: Indices, multiply: bool
) -> tuple[Array, Array]:
    rows, side = len(H), padded(count + indices.size, DOUBLES)
    wider, larger = aligned(padded(rows, ROWS), side, np.float64), aligned(side, side, np.float64)
    for i in range(rows):
        store(wider, (i, side - DOUBLES), repeat(0.0))
        for j in range(0, count, DOUBLES):
            store(wider, (i, j), load(columns, (i, j)))
        for j in range(indices.size):
            wider[i, unsigned(count + j)] = H[i, unsigned(indices[j])]
    for i in range(rows, len(wider)):
        for j in range(0, side, DOUBLES):
            store(wider, (i, j), repeat(0.0))
    for i in range(count):
        for j in range(0, count, DOUBLES):
            store(larger, (i, j), load(gram, (i, j)))
    if multiply:
        for i in range(count - count % DOUBLES, side, DOUBLES):
            for j in range(0, i + 1, DOUBLES):
                _multiply_tile(wider, i, j, larger)
    return wider, larger


@borrowing
def _multiply_tile(columns: Array, i: int, j: int, gram: Array) -> None:
    """The 8 × 8 tile of the Gram matrix at (i, j), and its mirror image."""
    a = b = c = d = e = f = g = h = repeat(0.0)
    for k in range(unsigned(len(columns))):
        row = load(columns, (k, j))
        a += repeat(columns[k, unsigned(i)]) * row
        b += repeat(columns[k, unsigned(i + 1)]) * row
        c += repeat(columns[k, unsigned(i + 2)]) * row
        d += repeat(columns[k, unsigned(i + 3)]) * row
        e += repeat(columns[k, unsigned(i + 4)]) * row
        f += repeat(columns[k, unsigned(i + 5)]) * row
        g += repeat(columns[k, unsigned(i + 6)]) * row
        h += repeat(columns[k, unsigned(i + 7)]) * row
    for k, sums in enumerate((a, b, c, d, e, f, g, h)):
        store(gram, (i + k, j), sums)
    if j < i:
        for k in range(DOUBLES):
            for m in range(DOUBLES):
                gram[unsigned(j + k), unsigned(i + m)] = gram[unsigned(i + m), unsigned(j + k)]
