"""A Cholesky factor RᵀR = Gram + ridge·I on the variables of `order`, kept up as they change.

R is the upper triangle of a larger matrix, whose rows are whole vectors with one to spare. Loops
run over whole vectors, so from the one that holds the diagonal on, every entry is kept finite.
"""

import numpy as np
from llvmlite.binding import add_symbol
from numba import types
from numba.extending import get_cython_function_address

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.standard_form import LOWER, UPPER
from sparse_cavity.solvers.compiler import borrowing, inlined, unsigned
from sparse_cavity.solvers.simd import (
    DOUBLES,
    ROWS,
    add_rows,
    aligned,
    dot_rows,
    load,
    padded,
    reciprocal,
    repeat,
    store,
)

# The least pivot, relative to its diagonal. Anything smaller is rounding.
PIVOT_FLOOR = 1e-15
# A factor made from a guess leaves out the columns whose relative pivot is smaller than this.
_INDEPENDENT = 1e-11
_LAPACK_FROM = 256  # columns: a smaller factor stays in cache, where our own loop is quicker

# Called by name, because code that holds an address cannot be cached.
_POTRF = "sparse_cavity_dpotrf"
add_symbol(_POTRF, get_cython_function_address("scipy.linalg.cython_lapack", "dpotrf"))
_potrf = types.ExternalFunction(_POTRF, types.void(*[types.voidptr] * 5))
_LOWER_TRIANGLE = ord("L")


@borrowing
def forward(R: Array, count: int, w: Array, x: Array) -> None:
    """Solve Rᵀx = w, four rows at a time. `w` is padded, and is overwritten."""
    for first in range(0, count - 3, ROWS):
        i, j, k, m = unsigned(first), unsigned(first + 1), unsigned(first + 2), unsigned(first + 3)
        a = x[i] = w[i] * reciprocal(R[i, i])
        b = x[j] = (w[j] - a * R[i, j]) * reciprocal(R[j, j])
        c = x[k] = (w[k] - a * R[i, k] - b * R[j, k]) * reciprocal(R[k, k])
        d = x[m] = (w[m] - a * R[i, m] - b * R[j, m] - c * R[k, m]) * reciprocal(R[m, m])
        add_rows(R, (i, j, k, m), (-a, -b, -c, -d), w, _vector_of(first + ROWS), count)
    for row in range(count - count % ROWS, count):
        x[row] = w[row] * reciprocal(R[row, row])
        for later in range(row + 1, count):
            w[later] -= x[row] * R[row, later]


@borrowing
def backward(R: Array, count: int, w: Array, x: Array) -> None:
    """Solve Rx = w, four rows at a time. `x` is padded."""
    for start in range(0, count, DOUBLES):
        store(x, start, repeat(0.0))
    whole = count - count % ROWS
    for row in range(count - 1, whole - 1, -1):
        rest = w[row]
        for later in range(row + 1, count):
            rest -= R[row, later] * x[later]
        x[row] = rest * reciprocal(R[row, row])
    for first in range(whole - ROWS, -1, -ROWS):
        i, j, k, m = unsigned(first), unsigned(first + 1), unsigned(first + 2), unsigned(first + 3)
        a, b, c, d = dot_rows(R, first, x, _vector_of(first + ROWS), count)
        d = x[m] = (w[m] - d) * reciprocal(R[m, m])
        c = x[k] = (w[k] - c - R[k, m] * d) * reciprocal(R[k, k])
        b = x[j] = (w[j] - b - R[j, m] * d - R[j, k] * c) * reciprocal(R[j, j])
        x[i] = (w[i] - a - R[i, m] * d - R[i, k] * c - R[i, j] * b) * reciprocal(R[i, i])


@borrowing
def _vector_of(column: int) -> int:
    """The first column of the vector that holds `column`."""
    return column & -DOUBLES


@borrowing
def solve_factored(R: Array, order: Indices, vector: Array, work: Array, result: Array) -> None:
    """Write (RᵀR)⁻¹·vector on the variables of `order`, and zero on the rest.

    `work` has two rows of the same size as `vector`.
    """
    part, half = work[0], work[1]
    for i in range(order.size):
        part[i] = vector[unsigned(order[i])]
    forward(R, order.size, part, half)
    backward(R, order.size, half, part)
    for j in range(result.size):
        result[j] = 0.0
    for i in range(order.size):
        result[unsigned(order[i])] = part[i]


@borrowing
def append(
    gram: Array, ridge: float, R: Array, order: Indices, count: int, work: Array, column: Array
) -> float:
    """Give R a `column` for the variable order[count]. Returns its pivot over its diagonal."""
    new = unsigned(order[count])
    for i in range(count):
        work[i] = gram[new, unsigned(order[i])]
    forward(R, count, work, column)
    pivot = diagonal = gram[new, new] + ridge
    for i in range(count):
        R[i, unsigned(count)] = column[i]
        pivot -= column[i] ** 2
    R[count, count] = np.sqrt(max(pivot, PIVOT_FLOOR * diagonal))
    return pivot / diagonal


@borrowing
def remove(R: Array, order: Indices, count: int, old: int, half: Array, carry: Array) -> None:
    """Delete the column of variable `old`, and rotate R and `half` back to triangular form.

    `carry` is finite, and a vector longer than the rest.
    """
    place = 0
    while order[place] != old:
        place += 1
    for j in range(place + 1, count, DOUBLES):
        store(carry, j, load(R, (place, j)))
        for i in range(place):
            store(R, (i, j - 1), load(R, (i, j)))
    for i in range(place, count - 1):
        row, below = unsigned(i), unsigned(i + 1)
        order[row] = order[below]
        inverse = 1 / np.sqrt(carry[below] ** 2 + R[below, below] ** 2)
        cosine, sine = carry[below] * inverse, R[below, below] * inverse
        for j in range(i + 1, count, DOUBLES):
            upper, lower = load(carry, j), load(R, (below, j))
            store(R, (row, j - 1), repeat(cosine) * upper + repeat(sine) * lower)
            store(carry, j, repeat(cosine) * lower - repeat(sine) * upper)
        a, b = half[row], half[below]
        half[row], half[below] = cosine * a + sine * b, cosine * b - sine * a


@inlined
def enlarged(R: Array, capacity: int) -> Array:
    """A copy of R with room for `capacity` variables."""
    side = padded(capacity, DOUBLES)
    larger = aligned(side, side + DOUBLES, np.float64)
    for i in range(side):
        for j in range(_vector_of(i), side + DOUBLES, DOUBLES):
            store(larger, (i, j), load(R, (i, j)) if max(i, j) < len(R) else repeat(0.0))
    return larger


@inlined
def refactor(
    gram: Array, ridge: float, R: Array, active: Indices, terms: Array, x: Array, rank: int
) -> tuple[Array, Indices]:
    """The factor of the variables that are off zero and off their bounds, and their order.

    R is kept if `active` are those variables already. Columns that depend on the others are left
    out, and without a ridge at most `rank` are tried.
    """
    sizes, count = np.zeros(x.size), 0
    for j in range(x.size):
        if x[j] != 0 and terms[j, LOWER] < x[j] < terms[j, UPPER]:
            sizes[j], count = abs(x[j]), count + 1
    kept = 0
    for j in active:
        kept += sizes[j] > 0
    if kept == count == active.size:
        return R, active
    # Small coefficients are the likeliest to leave, and late columns the cheapest to remove.
    order = np.empty(count, np.intp)
    for j in range(x.size):
        if sizes[j] > 0:
            place = 0
            for i in range(x.size):
                place += (sizes[i] > sizes[j]) | ((sizes[i] == sizes[j]) & (i < j))
            order[place] = j
    order = order[: count if ridge else min(count, rank)]
    if len(R) < order.size:
        R = enlarged(R[:0], min(order.size + order.size // 32 + DOUBLES, x.size))
    _fill(R, gram, order, ridge)
    if order.size >= _LAPACK_FROM:
        if _factorise_by_lapack(gram, ridge, R, order):
            return R, order
        _fill(R, gram, order, ridge)
    return R, order[: _factorise(gram, ridge, R, order)]


@borrowing
def _fill(R: Array, gram: Array, order: Indices, ridge: float) -> None:
    """Write the upper triangle to factor, with zeros in the vectors that it only partly covers."""
    side = padded(order.size, DOUBLES)
    for i in range(side):
        store(R, (i, i - i % DOUBLES), repeat(0.0))
        store(R, (i, side - DOUBLES), repeat(0.0))
    for i in range(order.size):
        row = unsigned(order[i])
        for j in range(unsigned(i), unsigned(order.size)):
            R[i, j] = gram[row, unsigned(order[j])]
        R[i, i] += ridge


@inlined
def _factorise_by_lapack(gram: Array, ridge: float, R: Array, order: Indices) -> bool:
    """Factor in place. Returns whether all columns are independent; if not, R is spoilt."""
    numbers = np.zeros(3, np.int32)  # the order, the stride and the status
    numbers[0], numbers[1] = order.size, R.shape[1]
    triangle = np.full(1, _LOWER_TRIANGLE, np.uint8)  # which is our upper one, in Fortran's order
    _potrf(triangle.ctypes, numbers.ctypes, R.ctypes, numbers[1:].ctypes, numbers[2:].ctypes)
    independent = numbers[2] == 0 and triangle[0] == _LOWER_TRIANGLE  # keeps `triangle` alive
    for i in range(order.size):
        independent &= R[i, i] ** 2 > _INDEPENDENT * (gram[order[i], order[i]] + ridge)
    return independent


@inlined
def _factorise(gram: Array, ridge: float, R: Array, order: Indices) -> int:
    """Factor in place the variables that are independent. Returns how many now lead `order`."""
    count, side = 0, padded(order.size, DOUBLES)
    kept = np.empty(order.size, np.intp)
    for i in range(order.size):
        first, block = i - i % DOUBLES, i - i % ROWS
        if i == block:
            _eliminate_above(R, i, first, side)
        pivot = R[i, i]
        for k in range(block, i):
            pivot -= R[k, i] ** 2
        independent = pivot > _INDEPENDENT * (gram[order[i], order[i]] + ridge)
        inverse = repeat(1 / np.sqrt(pivot) if independent else 0.0)
        for j in range(first, side, DOUBLES):
            row = load(R, (i, j))
            for k in range(block, i):
                row -= repeat(R[unsigned(k), unsigned(i)]) * load(R, (k, j))
            store(R, (i, j), row * inverse)
        kept[count] = i
        count += independent
    if count < order.size:
        for i in range(count):
            order[i] = order[kept[i]]
            for j in range(i, count):
                R[i, j] = R[kept[i], kept[j]]
    return count


@borrowing
def _eliminate_above(R: Array, i: int, first: int, side: int) -> None:
    """Subtract from four rows, from row `i` on, the part that the finished rows explain."""
    for j in range(first, side, DOUBLES):
        a, b = load(R, (i, j)), load(R, (i + 1, j))
        c, d = load(R, (i + 2, j)), load(R, (i + 3, j))
        for k in range(unsigned(i)):
            row = load(R, (k, j))
            a -= repeat(R[k, unsigned(i)]) * row
            b -= repeat(R[k, unsigned(i + 1)]) * row
            c -= repeat(R[k, unsigned(i + 2)]) * row
            d -= repeat(R[k, unsigned(i + 3)]) * row
        store(R, (i, j), a)
        store(R, (i + 1, j), b)
        store(R, (i + 2, j), c)
        store(R, (i + 3, j), d)
