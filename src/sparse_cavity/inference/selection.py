"""The choice of λ: follow the path down from λ_max until the estimated error has turned."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.designs.convert import Matrix
from sparse_cavity.inference.folds import Folds, random_splits
from sparse_cavity.inference.leave_one_out import cavity_errors, cavity_holds
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, count, non_negative, positive, single
from sparse_cavity.model.methods import RULES, Rule
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, Penalty

Estimate = Literal["cross-validation", "cavity"]
Scorer = Callable[[Array, Array], Array]
"""From λ1 and λ2 at σ² = M, the error of each fold or row, with a column for each penalty."""

_FOLDS = 10
_PER_DECADE = 15
_MOST_DECADES = 30  # beyond any ratio of units that float64 can solve for
# Points between looks at whether to stop. Each look restarts the path, but unless H is dense and
# has few columns, or several rows for each, points past the turn cost far more than that.
_SHORT_STRIDE, _LONG_STRIDE = 10, 45
_FEW_COLUMNS, _TALL = 400, 4
_PAST_BEST = 6  # the fewest points after the least error
# Correlated columns can give a second minimum, so a rise counts only once the support has
# doubled and gained this many variables, or is this share of M, or after this many points.
_MORE_VARIABLES, _NEARLY_FULL, _FAR_PAST_BEST = 20, 0.8, 45
_TIE = 1e-4  # errors this close count as equal, and the sparser fit is taken
_EXACT = 1e-12  # an error this far below the first is that of noiseless data
_INTERPOLATING = 1e-4  # the error on the fitted rows, over that on held-out ones
_LEAST_SQUARES = 1e-3  # no column's z-score against the residual is larger
_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


@dataclass(frozen=True)
class Choice:
    """A chosen penalty, its fit, and the curve that it was chosen from.

    Attributes
    ----------
    lambda1, lambda2 : float
        The penalty, in the units of `solve` at the same `sigma2`.
    x : ndarray
        The minimiser there, in the units of H's columns.
    prediction_error : float
        The estimated mean squared error of `intercept` + h·x for a new row h.
    tried, errors, standard_errors : ndarray
        Each λ1 that was tried, largest first, with its estimated error and that estimate's own.
    intercept : float
        Zero if none was fitted.
    has_intercept : bool
        Whether one was fitted.
    method : {"cross-validation", "cavity"}
        How the errors were estimated.
    """

    lambda1: float
    lambda2: float
    x: Array
    prediction_error: float
    tried: Array
    errors: Array
    standard_errors: Array
    intercept: float
    has_intercept: bool
    method: Estimate


def choose_lambda(
    H: Matrix,
    y: ArrayLike,
    ratio: float = 0.0,
    sigma2: float = 1.0,
    *,
    penalty: Penalty | None = None,
    intercept: bool | None = None,
    standardize: bool = False,
    rule: Rule = "min",
    folds: int | None = None,
    seed: int = 0,
) -> Choice:
    """The λ1 that should predict new rows best, for the objective of `solve` with λ2 = `ratio`·λ1.

    Parameters
    ----------
    H : array_like, sparse matrix or LinearOperator
        M × N. Its rows are taken to be independent.
    y : array_like
        M values. If H and y both have a pandas index, they are paired by it.
    ratio, sigma2 : float
        λ2/λ1, and σ² > 0.
    penalty : Penalty, optional
        U, by default ‖x‖₁.
    intercept : bool, optional
        By default one is fitted if y, a column or the residual plainly has a nonzero mean, unless
        H has a constant column of its own.
    standardize : bool
        Whether to penalise the coefficients of the columns scaled to one size.
    rule : {"min", "1se"}
        The least error, or the largest λ1 within one standard error of it.
    folds : int, optional
        Cross-validate with this many folds. By default there are 10, unless H passes the checks
        for independent entries: then the cavity estimate of the leave-one-out error is used.
    seed : int
        Deals the rows into folds.

    Returns
    -------
    Choice
        With `.lambda1`, `.x`, `.intercept`, `.prediction_error` and `.method`.
    """
    ratio = single("ratio", non_negative("ratio", ratio))
    sigma2 = single("sigma2", positive("sigma2", sigma2))
    seed = int(single("seed", count("seed", seed, least=0)))
    if rule not in RULES:
        raise ValueError(f"rule must be one of {', '.join(RULES)}, got {rule!r}")
    problem = Regression.of(H, y, intercept, standardize, penalty)
    rows = problem.design.rows
    if folds is not None:
        folds = int(single("folds", count("folds", folds, least=2)))
    if rows < (folds or 2):
        raise ValueError(f"choosing lambda1 needs at least {folds or 2} rows, and H has {rows}")
    choice = _choose(problem, ratio, sigma2, rule, folds, seed)
    if intercept is None and problem.lacks_intercept(choice.x):
        return _choose(replace(problem, intercept=True), ratio, sigma2, rule, folds, seed)
    return choice


def _choose(
    problem: Regression, ratio: float, sigma2: float, rule: Rule, folds: int | None, seed: int
) -> Choice:
    rows = problem.design.rows
    method: Estimate = "cavity"
    curve = None
    if folds is None and cavity_holds(problem):
        curve = _search(problem, partial(cavity_errors, problem), ratio)
    if curve is None:
        method, splits = "cross-validation", random_splits(rows, folds or min(_FOLDS, rows), seed)
        curve = _search(problem, Folds(problem, splits).errors, ratio)
        assert curve is not None
    grid, scores = curve
    errors, spreads = scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(scores))
    # Variables entering and leaving make the cavity estimate jagged, so its neighbours get a say.
    best = _least(_smoothed(errors) if method == "cavity" else errors)
    if rule == "1se":
        best = int(np.argmax(errors <= errors[best] + spreads[best]))
    tried = grid * rows / sigma2
    lambda1 = float(tried[best])
    fit = problem.solve(lambda1, ratio * lambda1, sigma2)
    return Choice(
        lambda1=lambda1,
        lambda2=ratio * lambda1,
        x=fit.x,
        prediction_error=float(errors[best]),
        tried=tried,
        errors=errors,
        standard_errors=spreads,
        intercept=float(fit.intercept),
        has_intercept=problem.intercept,
        method=method,
    )


def _search(problem: Regression, score: Scorer, ratio: float) -> tuple[Array, Array] | None:
    """The λ1 tried at σ² = M, and their scores; or None if `score` gives out before the turn."""
    rows, size = problem.design.shape
    if not (largest := problem.largest_lambda()):
        raise ValueError("no penalised column of H improves the fit to y, so no lambda1 is best")
    steps = np.arange(_MOST_DECADES * _PER_DECADE) / _PER_DECADE
    grid = largest / rows * 10.0**-steps
    cheap = problem.design.dense is not None and (size <= _FEW_COLUMNS or rows > _TALL * size)
    stride = _LONG_STRIDE if cheap and isinstance(problem.penalty, L1) else _SHORT_STRIDE
    pieces = []
    for end in range(stride, len(grid) + 1, stride):
        piece = grid[end - stride : end]
        pieces.append(score(piece, ratio * piece))
        scores = np.hstack(pieces)
        errors = scores.mean(axis=0)
        if len(errors) < end:
            turned = len(errors) and len(errors) - _least(errors) > len(_SMOOTHING)
            return (grid[: len(errors)], scores) if turned else None
        if _is_finished(problem, grid[:end], errors, ratio):
            break
    return grid[: len(errors)], scores


def _is_finished(problem: Regression, grid: Array, errors: Array, ratio: float) -> bool:
    """Whether no smaller λ1 can do better.

    A flat error does not show that: a column in small units may still be waiting to enter.
    """
    best, (rows, size) = _least(errors), problem.design.shape
    if errors[best] <= _EXACT * errors[0]:
        return True
    if len(errors) - best <= _PAST_BEST:
        return False
    ends = grid[[best, -1]]
    path = problem.path(ends, ratio * ends, rows)
    residual = problem.residual(path.x[1], path.intercept[1])
    if np.mean(residual**2) <= _INTERPOLATING * errors[-1]:
        return True
    # Each column's z-score against the residual, but for what the bounds hold back.
    design, x = problem.reduced.design, path.x[1]
    force = Objective(0.0, penalty=problem.penalty).subdiff_distance(x, residual @ design)
    varies = design.rough_norms > 0
    unexplained = np.max(force[varies] / design.rough_norms[varies]) / np.sqrt(np.mean(residual**2))
    if unexplained <= _LEAST_SQUARES:
        return True
    worse = errors[-1] > errors[best] * (1 + rows**-0.5)
    then, now = np.count_nonzero(path.x, axis=1)
    grown = now > min(2 * then + _MORE_VARIABLES, _NEARLY_FULL * rows)
    far = grown or len(errors) - best > _FAR_PAST_BEST
    return bool(worse and far and unexplained < np.sqrt(2 * np.log(size)))


def _least(errors: Array) -> int:
    return int(np.argmax(errors <= errors.min() * (1 + _TIE)))


def _smoothed(errors: Array) -> Array:
    padded = np.pad(np.log(errors), len(_SMOOTHING) // 2, "edge")
    return np.exp(np.convolve(padded, _SMOOTHING, "valid"))
