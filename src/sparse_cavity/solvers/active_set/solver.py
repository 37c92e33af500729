"""Which guess the finishing step starts from, and what one solve hands to the next."""

from dataclasses import dataclass, replace

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.finish import finish
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.guesses.descent import descent_guess
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.guesses.messages import message_guess
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.solution import Solution

_SMALL = 400  # columns: the whole Gram matrix then costs less than growing a working set


@dataclass
class _Previous:
    work: WorkingSet
    objective: Objective
    solution: Solution


class ActiveSetSolver:
    """Solves a run of related problems, each from the last answer where that is quicker.

    On the same data it keeps the working set and the factor. On the same matrix with more rows it
    keeps the support and the dual.
    """

    def __init__(self, method: Method) -> None:
        self._method = method
        self._previous: _Previous | None = None
        self.iterate: Array | None = None
        """CVXOPT's raw iterate in the last solve, even one that raised."""

    def solve(self, data: Data, objective: Objective) -> Solution:
        """The certified minimiser, for λ1 > 0. Raises ConvergenceError if the guess misleads."""
        self.iterate = None
        work, guess = self._carry(data, objective) or self._start(data, objective)
        self._previous = None  # frees another matrix's working set
        solution = finish(work, objective, guess)
        self._previous = _Previous(work, objective, solution)
        return solution if self.iterate is None else replace(solution, iterate=self.iterate)

    def _start(self, data: Data, objective: Objective) -> tuple[WorkingSet, Guess]:
        work, guess = WorkingSet(data), None
        depth = objective.lambda1 * objective.sigma2 / data.peak
        if self._method == "cvxopt":
            from sparse_cavity.solvers.guesses.cone import (
                cone_guess,  # CVXOPT loads only when asked for
            )

            guess, self.iterate = cone_guess(data, objective)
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
        return work, Guess("warm", x, dual, dual @ data.H / objective.lambda1, weight, stride=0.2)


def _has_room(x: Array, rows: int) -> bool:
    """Near saturation a few more rows change most of the support, and a fresh guess is better."""
    return bool(np.count_nonzero(x) < 0.7 * rows)


def _from_zero(work: WorkingSet) -> Guess:
    data = work.data
    top = 1.001 * data.peak
    guess = Guess(
        "homotopy",
        np.zeros(data.size),
        np.zeros(data.rows),
        data.correlation / top,
        top,
        stride=0.7,
    )
    if data.size <= _SMALL:
        work.admit(guess.x, guess.subgradient, -1.0, data.size)
    return guess


def solve_from_zero(data: Data, objective: Objective) -> Solution:
    """The certified minimiser by the whole homotopy, with no guess to mislead it."""
    work = WorkingSet(data)
    return finish(work, objective, _from_zero(work))
