"""Least-squares estimates, whose Student intervals are exact for any H under Gaussian noise."""

from typing import NamedTuple

import numpy as np

from sparse_cavity.inference.compression import centred, triangular_factor
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array

ROUNDING = 1e-14
"""Times ‖y‖, the least noise that an interval allows for: noiseless data still have rounding."""
_SINGULAR = 1e-11  # relative to the largest singular value of the scaled columns
_ENTANGLED = 1e-7  # a coefficient with more weight than this in the null space is undetermined


class Estimates(NamedTuple):
    """Unbiased coefficients, their standard errors, and the residual's degrees of freedom."""

    x: Array
    standard_error: Array
    spare: float


def least_squares(problem: Regression, *, through_origin: bool) -> Estimates:
    """x = (HᵀH)⁺Hᵀy, with standard errors s·√diag (HᵀH)⁺ and s² = ‖y − Hx‖²/(M − rank).

    H and y are centred, unless `through_origin`: an intercept too small to detect can still move
    a coefficient by more than its error. A coefficient that H does not determine has an infinite
    standard error.
    """
    rows = problem.design.rows
    factor = triangular_factor(problem, np.arange(rows))
    if through_origin:
        return _from_factor(factor[:, 1:], rows)
    with_intercept = _from_factor(centred(factor)[0], rows - 1)
    if problem.intercept:
        return with_intercept
    without = _from_factor(factor[:, 1:], rows)
    spans_constant = without.spare == with_intercept.spare
    return without if spans_constant else with_intercept


def _from_factor(table: Array, rows: int) -> Estimates:
    H, y = table[:, :-1], table[:, -1]
    norms = np.linalg.norm(H, axis=0)
    norms[norms == 0] = 1
    left, values, right = np.linalg.svd(H / norms, full_matrices=False)
    kept = values > _SINGULAR * values[0]
    inverse = right[kept].T / values[kept] / norms[:, None]
    x, spare = inverse @ (y @ left[:, kept]), rows - int(kept.sum())
    noise = np.linalg.norm(y - H @ x) / np.sqrt(spare) + ROUNDING * np.linalg.norm(y)
    undetermined = np.linalg.norm(right[~kept], axis=0) > _ENTANGLED
    error = np.where(undetermined, np.inf, noise * np.linalg.norm(inverse, axis=1))
    return Estimates(x, error, spare)
