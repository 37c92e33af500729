"""One data set with the form of its model, and whether that form needs an intercept."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.designs.base import Design, one_per_row
from sparse_cavity.designs.convert import Matrix, as_design
from sparse_cavity.designs.sparse import Sparse
from sparse_cavity.designs.standardized import Standardized, standardize
from sparse_cavity.model.arguments import Array, Indices, finite
from sparse_cavity.model.labels import align
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.solvers.grid import largest_lambda
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import respond
from sparse_cavity.solvers.solution import Solution
from sparse_cavity.solvers.solve import Path, prepare, solve, solve_path

_FALSE_ALARM = 1e-4  # the chance that each test finds a mean where there is none
# Standard deviations of a χ². Correlated columns widen it, so this is far beyond _FALSE_ALARM.
_POOLED_REACH = 8
_CENTRED = 0.01  # a mean χ² that leaves room for centred values that were then rounded


@dataclass(frozen=True)
class Regression:
    """H and y, with the options of `solve` that stay fixed while λ varies."""

    design: Design
    y: Array
    intercept: bool = False
    standardize: bool = False
    penalty: Penalty = PLAIN_L1
    weights: Array | None = None

    @classmethod
    def of(
        cls,
        H: Matrix,
        y: ArrayLike,
        intercept: bool | None,
        standardize: bool,
        penalty: Penalty | None,
    ) -> Self:
        """Check a user's arguments. If `intercept` is None, means that are not zero ask for one."""
        design = as_design(H)
        values = one_per_row("y", finite("y", align(H, y)), design.rows)
        if design.dense is not None:
            finite("H", design.dense)
        if intercept not in (None, True, False):
            raise ValueError(f"intercept must be True, False or None, got {intercept!r}")
        if intercept is None:
            intercept = _means_ask_for_intercept(design, values) and not _has_constant_column(
                design
            )
        return cls(design, values, bool(intercept), standardize, penalty or PLAIN_L1)

    @cached_property
    def reduced(self) -> Standardized:
        """The centred and scaled problem that the solver sees."""
        return standardize(self.design, self.y, self.intercept, self.standardize, self.weights)

    @property
    def total_weight(self) -> float:
        """The sum of the rows' weights, which is M if they have none."""
        return float(self.design.rows if self.weights is None else self.weights.sum())

    def take_rows(self, rows: Indices) -> Self:
        """The same model on some of the rows."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, design=self.design.take_rows(rows), y=self.y[rows], weights=weights)

    def solve(
        self, lambda1: float, lambda2: float, sigma2: float, method: Method = "auto"
    ) -> Solution:
        """`sc.solve` for this model."""
        return solve(self.design, self.y, lambda1, lambda2, sigma2, method, **self._options)

    def path(self, lambda1: Array, lambda2: Array, sigma2: float) -> Path:
        """`sc.solve_path` for this model."""
        return solve_path(self.design, self.y, lambda1, lambda2, sigma2, **self._options)

    def largest_lambda(self) -> float:
        """λ_max at σ² = 1."""
        data, scaled, _ = self._prepare(Objective(0.0, penalty=self.penalty))
        return largest_lambda(data, 1.0, scaled.penalty)

    def susceptibility(self, x: Array, objective: Objective) -> float:
        """χ̄ at the minimiser `x`, for the columns as they are penalised."""
        data, scaled, change = self._prepare(objective)
        return respond(data.design, x * change.scales if change else x, scaled).chi

    def residual(self, x: Array, intercept: float) -> Array:
        """y − intercept − Hx."""
        return self.y - intercept - self.design @ x

    def lacks_intercept(self, x: Array) -> bool:
        """Whether `x`, fitted with no intercept, leaves a residual whose mean is not zero."""
        if self.intercept or not _has_mean(self.residual(x, 0.0)):
            return False
        return not _has_constant_column(self.design)

    def _prepare(self, objective: Objective) -> tuple[Data, Objective, Standardized | None]:
        options = self.intercept, self.standardize, self.weights
        return prepare(self.design, self.y, objective, *options)

    @property
    def _options(self) -> dict[str, Any]:
        return {
            "penalty": self.penalty,
            "intercept": self.intercept,
            "standardize": self.standardize,
            "sample_weight": self.weights,
        }


def _has_mean(values: Array) -> bool:
    """Student's test."""
    spare = len(values) - 1
    reach = special.stdtrit(max(spare, 1), 1 - _FALSE_ALARM / 2)
    return bool(abs(values.mean()) * np.sqrt(spare) > reach * values.std())


def _mean_scores(design: Design) -> Array:
    """(Σh)²/Σh² for each nonzero column h: about χ² if its mean is zero, and M if it is constant.

    An operator models a measurement, and its column norms are dear, so it gets no scores.
    """
    if design.dense is None and not isinstance(design, Sparse):
        return np.empty(0)
    used = design.norms > 0
    return ((np.ones(design.rows) @ design)[used] / design.norms[used]) ** 2


def _means_ask_for_intercept(design: Design, y: Array) -> bool:
    """Whether the means are too large for chance, or too small.

    Uncentred columns can stand in for an intercept, so that no residual would reveal it. Columns
    that the user has centred have had one fitted already, and each fold must fit its own: else the
    held-out rows sum to minus the others, and overfitting seems to predict them.
    """
    scores, rows = _mean_scores(design), design.rows
    if not scores.size or rows < 2:
        return _has_mean(y)
    single = rows * special.betainccinv(0.5, (rows - 1) / 2, _FALSE_ALARM / scores.size)
    pooled = 1 + _POOLED_REACH * np.sqrt(2 / scores.size)
    chance = special.chdtri(scores.size, 1 - _FALSE_ALARM) / scores.size
    centred = scores.mean() < min(chance, _CENTRED)
    return bool(_has_mean(y) or scores.max() > single or scores.mean() > pooled or centred)


def _has_constant_column(design: Design) -> bool:
    return bool((_mean_scores(design) > design.rows * (1 - 1e-12)).any())
