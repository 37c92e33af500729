"""The spectra of measurement matrices."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, count, positive, single

# Beyond this ratio of singular values, the least of them is the rounding of the greatest squared.
MOST_CONDITION = 1e8
_GRID = 2**15 + 1  # interpolating the distribution function on this leaves errors near 1e-7


class RowCorrelated:
    """The matrices C^½·W, for W with independent entries, as a value of `singular_values`.

    This is Proposition 2 with D = I. Unlike a list of singular values, it describes the matrices
    at every α.

    Parameters
    ----------
    eigenvalues : array_like
        Those of the row covariance C, each with an equal share. They are rescaled to a mean of 1.
    """

    def __init__(self, eigenvalues: ArrayLike) -> None:
        self.eigenvalues = normalised_eigenvalues("eigenvalues", eigenvalues, power=1)

    def __repr__(self) -> str:
        return f"RowCorrelated(<{self.eigenvalues.size} eigenvalues>)"


def normalised_eigenvalues(name: str, values: ArrayLike, power: int) -> Array:
    """The argument `name` checked, raised to `power`, sorted and scaled to a mean of 1."""
    given = positive(name, values)
    if given.ndim > 1 or not given.size:
        raise ValueError(f"{name} must be a list of numbers, got shape {given.shape}")
    eigenvalues = np.sort(given.ravel() / given.max()) ** power
    if eigenvalues[0] < MOST_CONDITION**-2:
        raise ValueError(
            f"{name} must lie within a factor of {MOST_CONDITION ** (2 / power):g}: leave out "
            "those that are zero but for rounding, and count only the others in alpha"
        )
    return eigenvalues / eigenvalues.mean()


def marchenko_pastur_quantiles(rows: int, size: int) -> Array:
    """The typical singular values of an M × N matrix with independent entries of variance 1/M.

    With r² = min(M, N)/max(M, N), the eigenvalues are proportional to 1 + r² − 2r·cos φ, where
    φ has the distribution function [φ + sin φ/r − (1/r² − 1)·arg(1 − r·e^(−iφ))]/π.

    Parameters
    ----------
    rows, size : int
        M and N.

    Returns
    -------
    ndarray
        The quantiles at the midpoints of min(M, N) equal shares, in descending order. Their
        squares sum to N.
    """
    few, many = sorted((single("rows", count("rows", rows)), single("size", count("size", size))))
    r, angles = np.sqrt(few / many), np.linspace(0, np.pi, _GRID)
    phase = np.arctan2(r * np.sin(angles), 1 - r * np.cos(angles))
    levels = (angles + np.sin(angles) / r - (r**-2 - 1) * phase) / np.pi
    chosen = np.interp((np.arange(few, 0, -1) - 0.5) / few, levels, angles)
    eigenvalues = (1 - r) ** 2 + 4 * r * np.sin(chosen / 2) ** 2
    return np.sqrt(eigenvalues * (size / eigenvalues.sum()))
