"""A confidence interval for each coefficient: by least squares, or from the cavity field."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.designs.convert import Matrix
from sparse_cavity.inference.cavity_field import IntervalsRefused, cavity_estimates
from sparse_cavity.inference.least_squares import Estimates, least_squares
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, finite, single
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import Penalty
from sparse_cavity.solvers.solution import Solution

Basis = Literal["least squares", "cavity"]

_LEAST_SPARE = 5  # rows beyond the columns: with fewer, least squares says next to nothing
_TALL = 2  # rows per column, from which least squares is about as sharp as the cavity field
_MOST_COLUMNS = 5000  # least squares factors an N × N matrix


@dataclass(frozen=True)
class Debiased:
    """A penalised fit, and an unbiased estimate with an interval for each coefficient.

    Attributes
    ----------
    x : ndarray
        The penalised minimiser.
    debiased, standard_error, lower, upper : ndarray
        The estimates and their intervals, which are infinite where H does not determine x0.
    intercept : float
        The intercept that goes with `x`. Zero if none was fitted.
    method : {"least squares", "cavity"}
        Where the intervals come from.
    """

    x: Array
    debiased: Array
    standard_error: Array
    lower: Array
    upper: Array
    intercept: float
    method: Basis


def debias(
    H: Matrix,
    y: ArrayLike,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    level: float = 0.95,
    method: Method = "auto",
    *,
    penalty: Penalty | None = None,
    intercept: bool | None = None,
    standardize: bool = False,
) -> Debiased:
    """Unbiased coefficients, each with an interval that covers x0 with probability `level`.

    An interval is debiased ± t·standard_error, with Student's t. A tall H gets least squares,
    which is exact for independent Gaussian noise of one variance. Any other H must have
    independent entries, though each column may have its own mean and scale.

    Parameters
    ----------
    H, y, lambda1, lambda2, sigma2, method, penalty, standardize
        As for `solve`.
    level : float
        The coverage of each interval, with no correction for testing many.
    intercept : bool, optional
        By default one is fitted where the data plainly have one, as in `choose_lambda`.

    Returns
    -------
    Debiased
        With `.x`, `.intercept`, `.debiased`, `.standard_error`, `.lower`, `.upper` and `.method`.

    Raises
    ------
    ValueError
        With the reason, if neither kind of interval holds.
    """
    if not 0 < single("level", finite("level", level)) < 1:
        raise ValueError(f"level must be between 0 and 1, got {level:g}")
    problem = Regression.of(H, y, intercept, standardize, penalty)
    objective = Objective(lambda1, lambda2, sigma2)
    fit = problem.solve(lambda1, lambda2, sigma2, method)
    if intercept is None and sigma2 and problem.lacks_intercept(fit.x):
        problem = replace(problem, intercept=True)
        fit = problem.solve(lambda1, lambda2, sigma2, method)
    return intervals(problem, objective, fit, level, through_origin=intercept is False)


def intervals(
    problem: Regression, objective: Objective, fit: Solution, level: float, *, through_origin: bool
) -> Debiased:
    """`debias` for a `fit` that is at hand. `through_origin` rules out any intercept."""
    if not objective.sigma2:
        raise IntervalsRefused("no intervals: the constraint leaves no residual to measure")
    (x, error, spare), basis = _estimates(problem, objective, through_origin)
    x = np.where(np.isfinite(error), x, fit.x)
    reach = special.stdtrit(spare, (1 + level) / 2) * error
    return Debiased(fit.x, x, error, x - reach, x + reach, float(fit.intercept), basis)


def _estimates(
    problem: Regression, objective: Objective, through_origin: bool
) -> tuple[Estimates, Basis]:
    rows, size = problem.design.shape
    determined = rows - size >= _LEAST_SPARE and size <= _MOST_COLUMNS
    if not (determined and rows >= _TALL * size):
        try:
            return cavity_estimates(problem, objective), "cavity"
        except IntervalsRefused as refusal:
            if not determined:
                raise IntervalsRefused(
                    f"{refusal}. Least squares would need {_LEAST_SPARE} more rows than columns, "
                    f"and at most {_MOST_COLUMNS:,} columns"
                ) from None
    return least_squares(problem, through_origin=through_origin), "least squares"
