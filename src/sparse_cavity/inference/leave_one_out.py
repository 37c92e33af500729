"""The cavity estimate of the leave-one-out error, from one path.

Removing measurement i multiplies its residual by 1/(1 − leverage_i). This is Eq. 4.37 with each
measurement's own susceptibility in place of the average. It supposes that the support hardly
changes, which is so for independent entries, and not for spectra or rare categories.
"""

import numpy as np

from sparse_cavity.inference.assumptions import objection
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.response import leverages

_LEAST_ROWS = 100  # the smallest size at which the estimate is tested against refitting
_MOST_ROWS_PER_COLUMN = 4  # for a taller H, cross-validation costs no more
# The degrees of freedom that a fit must leave, as a number and as a share of M. Nearer to
# interpolation, the estimate has false minima.
_LEAST_SPARE, _LEAST_SPARE_SHARE = 30, 0.1
_MOST_LEVERAGE = 0.999  # a row that a fit follows this closely has a column to itself
_MOST_PAIRED = 4000  # columns: with more, looking at each pair would cost more than the path


def cavity_holds(problem: Regression) -> bool:
    """Whether the penalty is plain ℓ1, and H is large and could have independent entries."""
    rows, size = problem.design.shape
    if not (problem.penalty.plain and _LEAST_ROWS <= rows <= _MOST_ROWS_PER_COLUMN * size):
        return False
    H = problem.reduced.design.dense
    return H is not None and objection(H, problem.intercept, pairs=size <= _MOST_PAIRED) is None


def cavity_errors(problem: Regression, lambda1: Array, lambda2: Array) -> Array:
    """The squared error of each row if left out, with a column for each penalty, at σ² = M.

    The columns end where the fit comes too near to interpolation.
    """
    reduced, rows, errors = problem.reduced, problem.design.rows, []
    H = reduced.design.dense
    assert H is not None
    path = Regression(reduced.design, reduced.y).path(lambda1, lambda2, rows)
    for x, first, second in zip(path.x, lambda1, lambda2, strict=True):
        leverage = leverages(H, x, Objective(first, second, rows)) + problem.intercept / rows
        spare = rows - leverage.sum()
        if spare < max(_LEAST_SPARE, _LEAST_SPARE_SHARE * rows) or leverage.max() > _MOST_LEVERAGE:
            break
        errors.append(((reduced.y - H @ x) / (1 - leverage)) ** 2)
    return np.reshape(errors, (-1, rows)).T
