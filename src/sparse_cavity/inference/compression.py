"""A tall table as a square one with the same sums of squares.

If √w·[1, H, y] = QR, then Σ w_i (y_i − b − H_i·x)² = ‖R·(b, x, −1)‖² for every b and x.
"""

import numpy as np
from scipy.linalg import lapack

from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, Indices

_BLOCK_ENTRIES = 2**16  # a block of rows stays in cache, and a sparse H is never dense as a whole
_CONSTANT = 1e-13  # a spread below this fraction of a column's norm is only rounding


def triangular_factor(problem: Regression, rows: Indices) -> Array:
    """R for the given `rows`, with N + 2 columns and at most as many rows."""
    design, width = problem.design, problem.design.size + 2
    factor, step = np.empty((0, width)), max(4 * width, _BLOCK_ENTRIES // width)
    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        block = np.empty((len(factor) + len(part), width), order="F")
        block[: len(factor)], new = factor, block[len(factor) :]
        new[:, 0], new[:, -1] = 1, problem.y[part]
        new[:, 1:-1] = design.take_rows(part).columns(np.arange(design.size))
        if problem.weights is not None:
            new *= np.sqrt(problem.weights[part, None])
        factor = triangulate(block)
    return factor


def triangulate(matrix: Array) -> Array:
    """R of the QR factorisation of `matrix`, which may be overwritten."""
    packed = lapack.dgeqrf(matrix, lwork=64 * matrix.shape[1], overwrite_a=True)[0]
    return np.triu(packed[: matrix.shape[1]])


def centred(factor: Array) -> tuple[Array, Array]:
    """The factor of the centred [H, y], in which constant columns are zero, and their means."""
    inner = factor[1:, 1:]
    varies = np.linalg.norm(inner, axis=0) > _CONSTANT * np.abs(factor[0, 1:])
    return inner * varies, factor[0, 1:] / factor[0, 0]
