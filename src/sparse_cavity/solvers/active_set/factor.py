"""A Cholesky factor RᵀR = Gram + ridge·I on the variables of `order`, kept up as they change.

R is the upper triangle of a larger square matrix, whose side is a whole number of vectors.
"""

import numpy as np
from llvmlite.binding import add_symbol
from numba import types
from numba.extending import get_cython_function_address

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.standard_form import LOWER, UPPER
from sparse_cavity.solvers.compiler import inlined, unsigned
from sparse_cavity.solvers.simd import DOUBLES, ROWS, aligned, load, padded, repeat, store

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


@inlined
def forward(R: Array, count: int, w: Array) -> None:
    """Solve Rᵀw = w in place, four rows at a time."""
    for i in range(0, count - 3, 4):
        a = w[i] / R[i, i]
        b = (w[i + 1] - a * R[i, i + 1]) / R[i + 1, i + 1]
        c = (w[i + 2] - a * R[i, i + 2] - b * R[i + 1, i + 2]) / R[i + 2, i + 2]
        d = (w[i + 3] - a * R[i, i + 3] - b * R[i + 1, i + 3] - c * R[i + 2, i + 3]) / R[
            i + 3, i + 3
        ]
        w[i], w[i + 1], w[i + 2], w[i + 3] = a, b, c, d
        for j in range(unsigned(i + 4), unsigned(count)):
            w[j] -= a * R[i, j] + b * R[i + 1, j] + c * R[i + 2, j] + d * R[i + 3, j]
    for i in range(count - count % 4, count):
        w[i] /= R[i, i]
        for k in range(i + 1, count):
            w[k] -= w[i] * R[i, k]


@inlined
def backward(R: Array, count: int, w: Array, x: Array) -> None:
    """Solve Rx = w, four rows at a time."""
    for i in range(count - 4, -1, -4):
        a, b, c, d = w[i], w[i + 1], w[i + 2], w[i + 3]
        for j in range(unsigned(i + 4), unsigned(count)):
            a -= R[i, j] * x[j]
            b -= R[i + 1, j] * x[j]
            c -= R[i + 2, j] * x[j]
            d -= R[i + 3, j] * x[j]
        d /= R[i + 3, i + 3]
        c = (c - R[i + 2, i + 3] * d) / R[i + 2, i + 2]
        b = (b - R[i + 1, i + 3] * d - R[i + 1, i + 2] * c) / R[i + 1, i + 1]
        a = (a - R[i, i + 3] * d - R[i, i + 2] * c - R[i, i + 1] * b) / R[i, i]
        x[i], x[i + 1], x[i + 2], x[i + 3] = a, b, c, d
    for i in range(count % 4 - 1, -1, -1):
        a = w[i]
        for j in range(unsigned(i + 1), unsigned(count)):
            a -= R[i, j] * x[j]
        x[i] = a / R[i, i]


@inlined
def solve_factored(R: Array, order: Indices, vector: Array) -> Array:
    """(RᵀR)⁻¹·vector on the variables of `order`, and zero on the rest."""
    part, result = np.empty(order.size), np.zeros(vector.size)
    for i in range(order.size):
        part[i] = vector[order[i]]
    forward(R, order.size, part)
    backward(R, order.size, part, part)
    for i in range(order.size):
        result[order[i]] = part[i]
    return result


@inlined
def append(
    gram: Array, ridge: float, R: Array, order: Indices, count: int, new: int, column: Array
) -> float:
    """Give R a column for variable `new`. Returns its pivot relative to its diagonal."""
    for i in range(count):
        column[i] = gram[new, order[i]]
    forward(R, count, column)
    pivot = diagonal = gram[new, new] + ridge
    for i in range(count):
        R[i, count] = column[i]
        pivot -= column[i] ** 2
    R[count, count], order[count] = np.sqrt(max(pivot, PIVOT_FLOOR * diagonal)), new
    return pivot / diagonal


@inlined
def remove(R: Array, order: Indices, count: int, old: int, half: Array, carry: Array) -> None:
    """Delete the column of variable `old`, and rotate R and `half` back to triangular form."""
    place = 0
    while order[place] != old:
        place += 1
    for i in range(place + 1):
        for j in range(unsigned(place + 1), unsigned(count)):
            carry[j] = R[i, j]
        for j in range(unsigned(place + 1), unsigned(count)):
            R[i, j - unsigned(1)] = carry[j]
    for i in range(place, count - 1):
        order[i] = order[i + 1]
        inverse = 1 / np.sqrt(carry[i + 1] ** 2 + R[i + 1, i + 1] ** 2)
        cosine, sine = carry[i + 1] * inverse, R[i + 1, i + 1] * inverse
        upper, lower = R[i], R[i + 1]
        for j in range(unsigned(i + 1), unsigned(count)):
            a, b = carry[j], lower[j]
            upper[j - unsigned(1)] = cosine * a + sine * b
            carry[j] = cosine * b - sine * a
        a, b = half[i], half[i + 1]
        half[i], half[i + 1] = cosine * a + sine * b, cosine * b - sine * a


@inlined
def enlarged(R: Array, capacity: int) -> Array:
    """A copy of R with room for `capacity` variables."""
    side = padded(capacity, DOUBLES)
    larger = aligned(side, side, np.float64)
    for i in range(len(R)):
        for j in range(unsigned(i), unsigned(len(R))):
            larger[i, j] = R[i, j]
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
        side = min(padded(order.size + order.size // 32 + DOUBLES, DOUBLES), x.size)
        R = aligned(side, side, np.float64)
    for by_lapack in (True, False):
        if not by_lapack or order.size >= _LAPACK_FROM:
            _fill(R, gram, order, ridge)
            if by_lapack and _factorise_by_lapack(gram, ridge, R, order):
                return R, order
    return R, order[: _factorise(gram, ridge, R, order)]


@inlined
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
    numbers[0], numbers[1] = order.size, len(R)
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


@inlined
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
