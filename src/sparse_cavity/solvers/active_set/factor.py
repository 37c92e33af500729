"""A Cholesky factor RᵀR = Gram + ridge·I on the variables of `order`, kept up as they change."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.compiler import compiled, unsigned

# A column that depends on the active ones gets this pivot. The path then moves almost wholly
# along the null direction until another variable leaves, which is the simplex method's exchange.
_PIVOT_FLOOR = 1e-15
# A factor made from a guess leaves out the columns whose relative pivot is smaller than this.
INDEPENDENT = 1e-11


@compiled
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


@compiled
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


@compiled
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


@compiled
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
    R[count, count], order[count] = np.sqrt(max(pivot, _PIVOT_FLOOR * diagonal)), new
    return pivot / diagonal


@compiled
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


@compiled
def factorise(gram: Array, ridge: float, R: Array, order: Indices) -> int:
    """Factor the variables of `order` that are independent. Returns how many now lead it."""
    count, column = 0, np.empty(order.size)
    for i in range(order.size):
        count += append(gram, ridge, R, order, count, order[i], column) > INDEPENDENT
    return count


@compiled
def enlarged(R: Array, capacity: int) -> Array:
    larger = np.empty((capacity, capacity))
    for i in range(len(R)):
        for j in range(i, len(R)):
            larger[i, j] = R[i, j]
    return larger
