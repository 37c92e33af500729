"""Which route solves a problem. Every route ends at the same certificate."""

from dataclasses import replace
from functools import partial

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.methods import METHODS, Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, PLAIN_L1, Huber, Lp
from sparse_cavity.solvers.active_set.solver import ActiveSetSolver, solve_from_zero
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.constraint import whiten
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal.solver import ProximalSolver
from sparse_cavity.solvers.smooth import solve_smooth
from sparse_cavity.solvers.solution import Route, Solution


class Solver:
    """Solves a run of related problems, each from the last answer where that is quicker.

    A dense H with a penalty of the L1 family goes to the active set, and all else to the proximal
    methods.

    Parameters
    ----------
    method
        The guess that the active set starts from.
    progress
        Whether the proximal methods show their progress.
    """

    def __init__(self, method: Method, progress: bool = False) -> None:
        require_method(method)
        self._active_set, self._progress = ActiveSetSolver(method), progress
        self._proximal: ProximalSolver | None = None

    def solve(self, data: Data, objective: Objective) -> Solution:
        """The certified minimiser of `objective` on `data`."""
        penalty = objective.penalty
        penalty.require_size(data.size)
        if not objective.lambda1 and isinstance(penalty, Lp | Huber):  # nothing of it is left
            objective, penalty = replace(objective, penalty=PLAIN_L1), PLAIN_L1
        if data.design.dense is not None and type(penalty) is L1:
            return _solve_dense(self._active_set, data, objective)
        if penalty.plain and objective.sigma2 and data.peak <= objective.lambda1 * objective.sigma2:
            return _zero(data, objective)
        if self._proximal is None:
            on_columns = partial(_solve_dense, ActiveSetSolver("auto"))
            self._proximal = ProximalSolver(on_columns, self._progress)
        return self._proximal.solve(data, objective)


def require_method(method: Method) -> None:
    """Raise a ValueError unless `method` names a guess."""
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, got {method!r}")


def _solve_dense(
    active_set: ActiveSetSolver,
    data: Data,
    objective: Objective,
    start: tuple[Array, Array] | None = None,
) -> Solution:
    iterate = None
    try:
        if objective.penalty.plain and data.peak <= objective.lambda1 * objective.sigma2:
            return _zero(data, objective)
        if _is_linear(objective):
            return solve_smooth(data, objective)
        try:
            return active_set.solve(data, objective, start)
        finally:
            iterate = active_set.iterate
    except ConvergenceError:
        return replace(_solve_carefully(data, objective), iterate=iterate)


def _is_linear(objective: Objective) -> bool:
    penalty = objective.penalty
    assert isinstance(penalty, L1)
    return not (penalty.bounded or (objective.lambda1 and (penalty.plain or penalty.weights.any())))


def _zero(data: Data, objective: Objective) -> Solution:
    dual = data.y / (objective.sigma2 or np.inf)
    return _certified(data, objective, np.zeros(data.size), dual, "zero")


def _solve_carefully(data: Data, objective: Objective) -> Solution:
    """The slow way, for when a guess misleads the finishing step or the constraint is singular."""
    easier, to_dual = whiten(data) if objective.sigma2 == 0 else (data, None)
    solution = (solve_smooth if _is_linear(objective) else solve_from_zero)(easier, objective)
    dual = solution.dual if to_dual is None else to_dual @ solution.dual
    return _certified(data, objective, solution.x, dual, "fallback")


def _certified(data: Data, objective: Objective, x: Array, dual: Array, route: Route) -> Solution:
    if not (check := certify(data, objective, x, dual)).passed:
        raise check.failure()
    return Solution(x, check.residual, dual, route)
