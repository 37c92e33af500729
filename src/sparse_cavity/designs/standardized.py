"""An intercept, scaled columns and weighted rows, as a change of H and y that can be undone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.designs.base import Design, one_per_row
from sparse_cavity.designs.centred import Centred, centre, project_out
from sparse_cavity.designs.convert import Matrix, as_design
from sparse_cavity.designs.sparse import Sparse
from sparse_cavity.model.arguments import Array, Values, finite, non_negative

_CONSTANT = 1e-14  # a spread below this fraction of the mean is only rounding


@dataclass(frozen=True)
class Standardized:
    """A problem with no intercept and no weights, whose coefficients are `scales`·x.

    Attributes
    ----------
    design, y
        √w·(H − means)/scales and √w·(y − y_mean). A constant column has become zero.
    scales
        What each column was divided by.
    means, y_mean
        The weighted means that were removed.
    roots
        √w.
    """

    design: Design
    y: Array
    scales: Array
    means: Array
    y_mean: float
    roots: Array

    def restore(self, coefficients: Array) -> tuple[Array, Values]:
        """x in the user's units, and the intercept, for a vector or for a row for each penalty."""
        x = coefficients / self.scales
        return x, self.y_mean - x @ self.means


def standardize(
    H: Matrix,
    y: ArrayLike,
    intercept: bool = True,
    scale: bool = True,
    weights: ArrayLike | None = None,
) -> Standardized:
    """Reduce Σ w_i (y_i − b − H_i·x)² to a plain sum of squares. Sparse input stays sparse.

    Parameters
    ----------
    H, y
        The matrix and the measurements.
    intercept
        Whether to remove the weighted means, which minimises over b. Otherwise b = 0.
    scale
        Whether to divide each column by its weighted root mean square, which with an intercept is
        its standard deviation. For an operator this takes min(M, N) products.
    weights
        w, one for each row. By default all are 1.
    """
    design = as_design(H)
    if design.dense is not None:
        finite("H", design.dense)
    y, roots = one_per_row("y", finite("y", y), design.rows), np.ones(design.rows)
    scales, means, y_mean = np.ones(design.size), np.zeros(design.size), 0.0
    if weights is not None:
        weights = non_negative("sample_weight", weights)
        roots = np.sqrt(one_per_row("sample_weight", weights, design.rows))
        if not roots.any():
            raise ValueError("sample_weight must not be all zero")
        design, y = design.scaled(roots, scales), roots * y
    total = float(np.linalg.norm(roots))
    direction, plain = roots / total, design
    if intercept:
        means, y_mean = direction @ design / total, float(direction @ y / total)
        design, y = centre(design, direction), project_out(direction, project_out(direction, y))
        if np.linalg.norm(y) <= _CONSTANT * total * abs(y_mean):
            y = np.zeros_like(y)
    if scale or plain.dense is not None or isinstance(plain, Sparse):
        spreads = design.norms / total
        varies = spreads > _CONSTANT * np.sqrt(len(y)) * np.abs(means)
        scales = np.where(varies & scale, spreads, 1.0)
        if scale or not varies.all():
            design = _scale_columns(design, varies / scales)
    return Standardized(design, y, scales, means, y_mean, roots)


def _scale_columns(design: Design, factors: Array) -> Design:
    if isinstance(design, Centred):  # scaling commutes with centring, and H keeps its form
        return Centred(_scale_columns(design.inner, factors), design.direction)
    return design.scaled(np.ones(design.rows), factors)
