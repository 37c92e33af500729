"""A checked problem."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, finite, real_array
from sparse_cavity.solvers.compiler import compiled

EPSILON = float(np.finfo(float).eps)


class Data:
    """H and y as float64, with what every solve on them needs. Neither is ever written to.

    `norms` are the columns' and `unit` is their root mean square. `correlation` is Hᵀy, and `peak`
    its largest size: from that λ1σ² up, the minimiser is zero.
    """

    def __init__(self, H: ArrayLike, y: ArrayLike) -> None:
        self.H, self.y = real_array("H", H), real_array("y", y)
        if self.H.ndim != 2 or not self.H.size:
            raise ValueError(f"H must be a non-empty matrix, got shape {self.H.shape}")
        self.rows, self.size = self.H.shape
        if self.y.shape not in ((self.rows,), (self.rows, 1)):
            raise ValueError(
                f"y must have one entry for each of the {self.rows} rows of H, "
                f"got shape {self.y.shape}"
            )
        # One layout for the compiled code, whatever the caller's.
        self.H, self.y = np.ascontiguousarray(self.H).view(), self.y.flatten()
        self.H.flags.writeable = False
        self.norms, self.correlation, self.y_norm, self.unit, self.peak = _scan(self.H, self.y)
        if not self.unit + self.y_norm < 1e100:
            finite("H", self.H)
            finite("y", self.y)
            raise ValueError("H and y must stay below 1e100 in norm: rescale them")
        if (self.unit < 1e-100 and self.H.any()) or (self.y_norm < 1e-100 and self.y.any()):
            raise ValueError("H and y must be zero or above 1e-100 in norm: rescale them")


@compiled
def _scan(H: Array, y: Array) -> tuple[Array, Array, float, float, float]:
    rows, size = H.shape
    norms, correlation = np.zeros(size), np.zeros(size)
    energy = total = peak = 0.0
    for i in range(0, rows - 3, 4):  # four rows at a time, for a quarter of the stores
        ya, yb, yc, yd = y[i], y[i + 1], y[i + 2], y[i + 3]
        for j in range(size):
            a, b, c, d = H[i, j], H[i + 1, j], H[i + 2, j], H[i + 3, j]
            norms[j] += a * a + b * b + c * c + d * d
            correlation[j] += ya * a + yb * b + yc * c + yd * d
    for i in range(rows):
        energy += y[i] ** 2
    for i in range(rows - rows % 4, rows):
        for j in range(size):
            norms[j] += H[i, j] ** 2
            correlation[j] += y[i] * H[i, j]
    for j in range(size):
        total += norms[j]
        norms[j], peak = np.sqrt(norms[j]), max(peak, abs(correlation[j]))
    return norms, correlation, np.sqrt(energy), np.sqrt(total / size), peak
