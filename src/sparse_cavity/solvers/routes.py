"""Which guess each method starts from. The finishing step and the certificate are the same."""

from dataclasses import dataclass

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.methods import METHODS, Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.constraint import whiten
from sparse_cavity.solvers.descent import descent_guess
from sparse_cavity.solvers.finish import finish
from sparse_cavity.solvers.messages import message_guess
from sparse_cavity.solvers.problem import Data, Guess, Solution
from sparse_cavity.solvers.smooth import solve_smooth
from sparse_cavity.solvers.working_set import WorkingSet

_SMALL = 400  # columns: the whole Gram matrix then costs less than growing a working set


@dataclass
class _Previous:
    work: WorkingSet
    objective: Objective
    solution: Solution


class Solver:
    """Solves a run of related problems, each from the last answer where that is quicker.

    On the same data it keeps the working set and the factor. On the same matrix with more rows it
    keeps the support and the dual.
    """

    def __init__(self, method: Method) -> None:
        if method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, got {method!r}")
        self._method = method
        self._previous: _Previous | None = None

    def solve(self, data: Data, objective: Objective) -> Solution:
        try:
            return self._solve_quickly(data, objective)
        except ConvergenceError:
            return _solve_carefully(data, objective)

    def _solve_quickly(self, data: Data, objective: Objective) -> Solution:
        if data.peak <= objective.lambda1 * objective.sigma2:
            return _certified(
                data, objective, np.zeros(data.size), data.y / (objective.sigma2 or np.inf)
            )
        if objective.lambda1 == 0:
            return solve_smooth(data, objective)
        work, guess = self._carry(data, objective) or self._start(data, objective)
        self._previous = None  # frees another matrix's working set
        solution = finish(work, objective, guess)
        self._previous = _Previous(work, objective, solution)
        return solution

    def _start(self, data: Data, objective: Objective) -> tuple[WorkingSet, Guess]:
        work, guess = WorkingSet(data), None
        depth = objective.lambda1 * objective.sigma2 / data.peak
        if self._method == "cvxopt":
            from sparse_cavity.solvers.cone import cone_guess  # CVXOPT loads only when asked for

            guess = cone_guess(data, objective)
        elif self._method == "auto":
            # With few rows the support is small, and passes over all of H would cost the most.
            if 5 * data.rows >= data.size and depth < (0.05 if data.rows < data.size else 3e-3):
                guess = message_guess(data, objective)
            if guess is None and depth > 3e-3:
                guess = descent_guess(work, objective)
        return work, guess or _from_zero(work)

    def _carry(self, data: Data, objective: Objective) -> tuple[WorkingSet, Guess] | None:
        previous = self._previous
        if previous is None or self._method == "cvxopt":
            return None
        old, x, dual = previous.work.data, previous.solution.x, previous.solution.dual
        lambda1 = previous.objective.lambda1
        weight = lambda1 * previous.objective.sigma2
        if old is data and weight >= objective.lambda1 * objective.sigma2:
            work = previous.work
            if data.size <= _SMALL:
                work.admit(x, x, -1.0, data.size)
        elif old.rows < data.rows and previous.objective == objective and _has_room(x, old.rows):
            work, weight = WorkingSet(data), 0.0
            dual = np.append(dual * (data.rows / old.rows) ** 0.5, np.zeros(data.rows - old.rows))
        else:
            return None
        dual = dual * (objective.lambda1 / lambda1)
        return work, Guess(x, dual, dual @ data.H / objective.lambda1, weight, stride=0.2)


def _has_room(x: Array, rows: int) -> bool:
    """Near saturation a few more rows change most of the support, and a fresh guess is better."""
    return bool(np.count_nonzero(x) < 0.7 * rows)


def _from_zero(work: WorkingSet) -> Guess:
    data = work.data
    top = 1.001 * data.peak
    guess = Guess(np.zeros(data.size), np.zeros(data.rows), data.correlation / top, top, stride=0.7)
    if data.size <= _SMALL:
        work.admit(guess.x, guess.subgradient, -1.0, data.size)
    return guess


def _solve_carefully(data: Data, objective: Objective) -> Solution:
    """The slow way, for when a guess misleads the finishing step or the constraint is singular."""
    easier, to_dual = whiten(data) if objective.sigma2 == 0 else (data, None)
    if objective.lambda1:
        work = WorkingSet(easier)
        solution = finish(work, objective, _from_zero(work))
    else:
        solution = solve_smooth(easier, objective)
    dual = solution.dual if to_dual is None else to_dual @ solution.dual
    return _certified(data, objective, solution.x, dual)


def _certified(data: Data, objective: Objective, x: Array, dual: Array) -> Solution:
    if not (check := certify(data, objective, x, dual)).passed:
        raise check.failure()
    return Solution(x, check.residual, dual)
