"""Random measurement matrices.

Each ensemble draws rows whose entries have variance 1, such that the first M rows are a matrix
of the same ensemble however many are drawn. Dividing those by √M gives H.
"""

from collections.abc import Callable

import numpy as np

from sparse_cavity.model.arguments import Array


def _gaussian(rng: np.random.Generator, rows: int, size: int) -> Array:
    return rng.standard_normal((rows, size))


def _rademacher(rng: np.random.Generator, rows: int, size: int) -> Array:
    return np.where(rng.random((rows, size)) < 0.5, -1.0, 1.0)


def _partial_dct(rng: np.random.Generator, rows: int, size: int) -> Array:
    frequencies = rng.permutation(size)[:rows, None]
    waves = np.cos(np.pi * frequencies * (np.arange(size) + 0.5) / size)
    return np.where(frequencies == 0, 1, np.sqrt(2)) * waves


def _orthonormal(rng: np.random.Generator, rows: int, size: int) -> Array:
    basis, triangle = np.linalg.qr(_gaussian(rng, rows, size).T)
    return np.ascontiguousarray(np.sqrt(size) * (basis * np.sign(np.diag(triangle))).T)


ENSEMBLES: dict[str, Callable[[np.random.Generator, int, int], Array]] = {
    "gaussian": _gaussian,
    "rademacher": _rademacher,
    "partial_dct": _partial_dct,
    "orthonormal": _orthonormal,
}
# Proposition 1 covers these. The others have orthogonal rows, and so at most N of them.
INDEPENDENT_ENTRIES = ("gaussian", "rademacher")


def autoregressive_covariance(size: int, correlation: float) -> Array:
    """The matrix correlation^|a − b|."""
    index = np.arange(size)
    return float(correlation) ** np.abs(index[:, None] - index)


def correlate(matrix: Array, rows: float, columns: float) -> Array:
    """Give independent entries the covariance rows^|i−j|·columns^|a−b| (Eq. 5.31), in place."""
    for lines, correlation in ((matrix, rows), (matrix.T, columns)):
        if correlation:
            lines[1:] *= np.sqrt(1 - correlation**2)
            for index in range(1, len(lines)):
                lines[index] += correlation * lines[index - 1]
    return matrix
