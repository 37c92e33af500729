"""The Gram matrix of a growing set of columns. Both are padded with zeros to whole vectors."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.compiler import borrowing, compiled, unsigned
from sparse_cavity.solvers.simd import (
    DOUBLES,
    ROWS,
    aligned,
    load,
    padded,
    repeat,
    rows_by_vectors,
    store,
)

_BLAS_FROM = 1 << 16  # entries of the columns: fewer stay in cache, where our own loop is quicker

_BLAS_COLUMNS = 400  # of a whole matrix: BLAS is slow on narrow ones
_BLOCK = 4096  # entries that the first-level cache holds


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
                _multiply_tile(wider, len(wider), i, j, larger, False)
        _mirror(larger, count - count % DOUBLES)
    return wider, larger


def whole_gram(H: Array) -> Array:
    """HᵀH, padded with zeros."""
    size = H.shape[1]
    gram = _whole_gram(H, size <= _BLAS_COLUMNS)
    if size > _BLAS_COLUMNS:
        np.matmul(H.T, H, out=gram[:size, :size])
    return gram


@compiled
def _whole_gram(H: Array, multiply: bool) -> Array:
    (rows, size), side = H.shape, padded(H.shape[1], DOUBLES)
    gram, block = aligned(side, side, np.float64), aligned(_BLOCK // side + 1, side, np.float64)
    by_vectors = rows_by_vectors(H)
    for first in range(0, rows if multiply else 0, len(block)):
        height = min(len(block), rows - first)
        for k in range(height):
            if first + k < by_vectors:
                for j in range(0, side, DOUBLES):
                    store(block, (k, j), load(H, (first + k, j)))
            else:
                for j in range(side):
                    block[k, j] = H[first + k, min(j, size - 1)]
        for i in range(0, side, DOUBLES):
            for j in range(0, i + 1, DOUBLES):
                _multiply_tile(block, height, i, j, gram, first > 0)
    if multiply:
        _mirror(gram, 0)
    for i in range(side):
        for j in range(size, side):
            gram[i, j] = gram[j, i] = 0.0
    return gram


@borrowing
def _multiply_tile(columns: Array, rows: int, i: int, j: int, gram: Array, add: bool) -> None:
    """Write or add the 8 × 8 tile at (i, j) of the Gram matrix of the first `rows` rows."""
    a = b = c = d = e = f = g = h = repeat(0.0)
    for k in range(unsigned(rows)):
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
        store(gram, (i + k, j), sums + load(gram, (i + k, j)) if add else sums)


@borrowing
def _mirror(gram: Array, first: int) -> None:
    """Copy the tiles below the diagonal, from row `first` on, to those above it."""
    for i in range(first, len(gram), DOUBLES):
        for j in range(unsigned(i)):
            for k in range(DOUBLES):
                gram[j, unsigned(i + k)] = gram[unsigned(i + k), j]
