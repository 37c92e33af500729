"""A checked problem."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.designs.base import one_per_row
from sparse_cavity.designs.convert import Matrix, as_design
from sparse_cavity.model.arguments import Array, finite, real_array
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.simd import DOUBLES, ROWS, load, padded, repeat, rows_by_vectors, store

EPSILON = float(np.finfo(float).eps)
_LARGEST = 1e100  # of the norms, and of their reciprocals: products of three still fit in float64


class Data:
    """H and y as float64, with what every solve on them needs. Neither is ever written to.

    Attributes
    ----------
    design
        H behind the one interface.
    H
        The array if H is dense, and otherwise the design. `H @ x` and `z @ H` work on both.
    norms, unit
        The norms of the columns, estimated for a large operator, and their root mean square.
    correlation, peak
        Hᵀy and its largest size. From λ1σ² = `peak` up, the minimiser for ‖x‖₁ is zero.
    """

    def __init__(self, H: Matrix, y: ArrayLike) -> None:
        self.design = design = as_design(H)
        self.rows, self.size = design.rows, design.size
        self.y = one_per_row("y", real_array("y", y), self.rows)
        self.H: Matrix = design if design.dense is None else design.dense
        if design.dense is None:
            self.norms, self.correlation = design.rough_norms, finite("y", self.y) @ design
            with np.errstate(over="ignore"):
                self.y_norm = float(np.linalg.norm(self.y))
                self.unit = float(np.linalg.norm(self.norms) / np.sqrt(self.size))
            self.peak = float(np.abs(self.correlation).max())
        else:
            scan = _scan(design.dense, self.y)
            self.norms, self.correlation, self.y_norm, self.unit, self.peak = scan
        if not self.unit + self.y_norm < _LARGEST:
            finite("H", 0 if design.dense is None else design.dense)
            finite("y", self.y)
            raise ValueError("H and y must stay below 1e100 in norm: rescale them")
        if (self.unit < 1 / _LARGEST and self._has_entries()) or (
            self.y_norm < 1 / _LARGEST and self.y.any()
        ):
            raise ValueError("H and y must be zero or above 1e-100 in norm: rescale them")

    def _has_entries(self) -> bool:
        return bool((self.H if self.design.dense is not None else self.correlation).any())


@compiled
def _scan(H: Array, y: Array) -> tuple[Array, Array, float, float, float]:
    """The column norms, Hᵀy, ‖y‖, the norms' root mean square and ‖Hᵀy‖∞, in one pass over H."""
    rows, size = H.shape
    sums = np.zeros((2, padded(size, DOUBLES)))
    norms, correlation, whole = sums[0, :size], sums[1, :size], rows_by_vectors(H)
    energy = total = peak = 0.0
    for i in range(0, whole, ROWS):
        ya, yb, yc, yd = repeat(y[i]), repeat(y[i + 1]), repeat(y[i + 2]), repeat(y[i + 3])
        for j in range(0, size, DOUBLES):
            a, b = load(H, (i, j)), load(H, (i + 1, j))
            c, d = load(H, (i + 2, j)), load(H, (i + 3, j))
            store(sums, (0, j), a * a + b * b + c * c + d * d + load(sums, (0, j)))
            store(sums, (1, j), ya * a + yb * b + yc * c + yd * d + load(sums, (1, j)))
    for i in range(rows):
        energy += y[i] ** 2
    for i in range(whole, rows):
        for j in range(size):
            norms[j] += H[i, j] ** 2
            correlation[j] += y[i] * H[i, j]
    for j in range(size):
        total += norms[j]
        norms[j], peak = np.sqrt(norms[j]), max(peak, abs(correlation[j]))
    return norms, correlation, np.sqrt(energy), np.sqrt(total / size), peak
