"""The exact route for ℓ1 with weights and bounds, and what one solve hands to the next."""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.finish import Minimiser, finish
from sparse_cavity.solvers.active_set.standard_form import LOWER, UPPER, StandardForm
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.guesses.choice import FEW_COLUMNS, cheapest_guess, zero_guess
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.solution import Route, Solution

_WARM_STRIDE = 0.2  # an exact answer has every column near its threshold in the working set
# From this share of M up, a few more rows change most of the support, and a fresh guess is better.
_SATURATED = 0.7
# A gradient that is zero to rounding fixes the distance from y to {Hx} only to about √ε of y.
_INFEASIBLE = 1e-7

Start = tuple[Array, Array]
"""An approximate x and its dual."""


class _Previous(NamedTuple):
    work: WorkingSet
    problem: StandardForm
    answer: Minimiser


class ActiveSetSolver:
    """Solves a run of related problems, each from the last answer where that is quicker.

    On the same data it keeps the working set and the factor. On the same matrix with more rows it
    keeps the support and the dual.

    Attributes
    ----------
    iterate
        CVXOPT's raw iterate in the last solve, even one that raised.
    bends
        How often a variable entered or left in the last solve: the work that its guess left undone.
    """

    iterate: Array | None = None
    bends = 0
    _previous: _Previous | None = None

    def __init__(self, method: Method) -> None:
        self._method = method

    def solve(self, data: Data, objective: Objective, start: Start | None = None) -> Solution:
        """The certified minimiser, for a dense H and an `L1` penalty, from `start` if given.

        Raises ValueError if no x within the bounds meets the constraint, and ConvergenceError if
        the answer fails its certificate.
        """
        try:
            return self.minimise(StandardForm(data, objective), start)
        except ConvergenceError:
            if objective.sigma2 == 0 and getattr(objective.penalty, "bounded", False):
                _require_feasible(data, objective)
            raise

    def minimise(self, problem: StandardForm, start: Start | None = None) -> Solution:
        """`solve`, without asking why a constraint could not be met."""
        route, answer = self._minimise(problem, start)
        x, dual = problem.restore(answer.x), problem.restore_dual(answer.dual)
        return Solution(x, answer.check.residual, dual, route, self.iterate)

    def _minimise(self, problem: StandardForm, given: Start | None) -> tuple[Route, Minimiser]:
        self.iterate, self.bends = None, 0
        if _stays_at_origin(problem):
            x, dual = np.zeros(problem.data.size), problem.y / (problem.sigma2 or np.inf)
            if not (check := problem.certify(x, dual)).passed:
                raise check.failure()
            return "zero", Minimiser(x, dual, check)
        work, start = (
            _adopt(problem, *given) if given else self._carry(problem) or self._start(problem)
        )
        self._previous, work.bends = None, 0  # frees another matrix's working set
        route: Route
        if isinstance(start, Minimiser):
            route, answer = "descent", start
        else:
            route, answer = start.route, finish(work, problem, start)
        self._previous, self.bends = _Previous(work, problem, answer), work.bends
        return route, answer

    def _start(self, problem: StandardForm) -> tuple[WorkingSet, Guess | Minimiser]:
        work = WorkingSet(problem.data)
        if self._method == "auto":
            return work, cheapest_guess(work, problem)
        guess = None
        if self._method == "cvxopt":
            from sparse_cavity.solvers.guesses.cone import cone_guess  # loads CVXOPT

            guess, self.iterate = cone_guess(problem)
            if self.iterate is not None and problem.origin is not None:
                self.iterate += problem.origin
        return work, guess or zero_guess(work, problem)

    def _carry(self, problem: StandardForm) -> tuple[WorkingSet, Guess] | None:
        if self._previous is None or self._method == "cvxopt":
            return None
        work, old, (x, dual, check) = self._previous
        data, rows, weight = problem.data, old.data.rows, old.lambda1 * old.sigma2
        if old.objective.penalty is not problem.objective.penalty or old.data.size != data.size:
            return None
        if old.data is data and weight >= problem.lambda1 * problem.sigma2:
            if data.size <= FEW_COLUMNS:
                work.admit_all()
            dual, subgradient = dual * (problem.lambda1 / old.lambda1), check.gradient / old.lambda1
        elif (
            rows < data.rows
            and old.objective == problem.objective
            and np.count_nonzero(x) < _SATURATED * rows
        ):
            work, weight = WorkingSet(data), 0.0
            dual = np.append(dual * (data.rows / rows) ** 0.5, np.zeros(data.rows - rows))
            subgradient = dual @ data.H / problem.lambda1
        else:
            return None
        return work, Guess("warm", x, dual, subgradient, weight, _WARM_STRIDE)


def solve_from_zero(data: Data, objective: Objective) -> Solution:
    """The certified minimiser by the whole homotopy, with no guess to mislead it."""
    return ActiveSetSolver("homotopy").minimise(StandardForm(data, objective))


def _adopt(problem: StandardForm, x: Array, dual: Array) -> tuple[WorkingSet, Guess]:
    """The guess that starts from someone else's approximate answer."""
    if not problem.plain:
        x = x if problem.origin is None else x - problem.origin
        x = np.clip(x, problem.terms[:, LOWER], problem.terms[:, UPPER])
    subgradient = (dual @ problem.data.H - problem.lambda2 * x) / problem.lambda1
    return WorkingSet(problem.data), Guess("warm", x, dual, subgradient, weight=0.0, stride=0.0)


def _stays_at_origin(problem: StandardForm) -> bool:
    """Whether no correlation passes its threshold at x = 0."""
    weight = problem.lambda1 * problem.sigma2
    if problem.plain or not problem.peak:
        return problem.peak <= weight
    return bool(
        problem.scores(problem.correlation / (weight or problem.peak)).max() <= bool(weight)
    )


def _require_feasible(data: Data, objective: Objective) -> None:
    """Raise ValueError unless least squares within the bounds fits y exactly."""
    nearest = solve_from_zero(data, Objective(0.0, 0.0, 1.0, objective.penalty))
    size = data.y_norm + float(data.norms @ np.abs(nearest.x))
    distance = float(np.linalg.norm(nearest.dual))
    if distance > _INFEASIBLE * size:
        raise ValueError(
            "the constraint y = Hx (sigma2 = 0) is infeasible: no x within the bounds satisfies "
            f"it, and the best misses y by {distance:.1e} in norm, where ‖y‖ = {data.y_norm:.1e}. "
            "Widen the bounds, or use sigma2 > 0 for noisy or rounded data"
        ) from None
