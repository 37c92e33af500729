"""Minimise ‖y − Hx‖²/(2σ²) + λ1·U(x) + (λ2/2)‖x‖², with every answer certified."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from sparse_cavity.designs import standardized
from sparse_cavity.designs.convert import Matrix
from sparse_cavity.designs.standardized import Standardized
from sparse_cavity.model.arguments import Array, Indices, flatten, non_negative, real_array
from sparse_cavity.model.labels import align
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, PLAIN_L1, Penalty
from sparse_cavity.solvers.active_set.path import trace_path
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.grid import lambda_grid
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.routes import Solver, require_method
from sparse_cavity.solvers.solution import Route, Solution


def solve(
    H: Matrix,
    y: ArrayLike,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    method: Method = "auto",
    *,
    penalty: Penalty | None = None,
    intercept: bool = False,
    standardize: bool = False,
    sample_weight: ArrayLike | None = None,
    progress: bool = False,
) -> Solution:
    """The certified minimiser of ‖y − Hx‖²/(2σ²) + λ1·U(x) + (λ2/2)‖x‖².

    Parameters
    ----------
    H : array, DataFrame, sparse matrix or LinearOperator
        M × N. An operator, SciPy's or PyLops', needs its adjoint.
    y : array_like
        M values. If H and y are pandas objects, they are paired by their labels.
    lambda1, lambda2 : float
        The weights of U and of the ridge term.
    sigma2 : float
        σ². 0 is the constraint y = Hx.
    method : {"auto", "homotopy", "cvxopt"}
        The guess that the exact finish starts from, for a dense H and a penalty of the L1 family.
    penalty : Penalty, optional
        U, by default ‖x‖₁.
    intercept : bool
        Whether to fit y by Hx + b, with no penalty on b.
    standardize : bool
        Whether the penalties act on each x_j times the root mean square of its column, which with
        an intercept is its standard deviation. x and the bounds of `L1` stay in the units of H.
    sample_weight : array_like, optional
        w, to minimise Σ w_i·r_i² in place of the squared residual ‖r‖².
    progress : bool
        Whether an iterative route shows its progress.

    Returns
    -------
    Solution
        With `x`, `intercept`, `residual`, `dual` and `route`.

    Raises
    ------
    ValueError
        For bad input, or a constraint that no x satisfies.
    ConvergenceError
        Rather than return an answer that fails its certificate.
    """
    solver = Solver(method, progress)
    objective = Objective(lambda1, lambda2, sigma2, PLAIN_L1 if penalty is None else penalty)
    data, objective, change = prepare(H, y, objective, intercept, standardize, sample_weight)
    solution = solver.solve(data, objective)
    if change is None:
        return solution
    x, offset = restore(change, solution.x, penalty)
    iterate = None if solution.iterate is None else solution.iterate / change.scales
    dual = change.roots * solution.dual
    return replace(solution, x=x, dual=dual, iterate=iterate, intercept=float(offset))


@dataclass(frozen=True)
class Path:
    """Certified minimisers, with a row or an entry for each penalty in the order given.

    Attributes
    ----------
    lambda1, lambda2
        The weights.
    x, residual, intercept, route
        As in `Solution`.
    """

    lambda1: Array
    lambda2: Array
    x: Array
    residual: Array
    intercept: Array
    route: tuple[Route, ...]


def solve_path(
    H: Matrix,
    y: ArrayLike,
    lambda1: ArrayLike | None = None,
    lambda2: ArrayLike = 0.0,
    sigma2: float = 1.0,
    method: Method = "auto",
    *,
    penalty: Penalty | None = None,
    intercept: bool = False,
    standardize: bool = False,
    sample_weight: ArrayLike | None = None,
    progress: bool = False,
) -> Path:
    """`solve` at many penalties, from the largest down, each started from the last answer.

    Parameters
    ----------
    lambda1, lambda2 : array_like
        A list for either or both. By default λ1 takes 100 values, falling geometrically from λ_max
        to 1e-3 of it, or to 1e-4 if H has more rows than columns.
    progress : bool
        Whether to show a bar over the penalties.
    H, y, sigma2, method, penalty, intercept, standardize, sample_weight
        As for `solve`.

    Returns
    -------
    Path
        With `lambda1`, `lambda2`, `x`, `intercept`, `residual` and `route`.
    """
    require_method(method)
    common = Objective(0.0, 0.0, sigma2, PLAIN_L1 if penalty is None else penalty)
    data, common, change = prepare(H, y, common, intercept, standardize, sample_weight)
    if lambda1 is None:
        if np.ndim(lambda2):
            raise ValueError("give lambda1 too, or only one lambda2")
        lambda1 = lambda_grid(data, common.sigma2, common.penalty)
    firsts, seconds, order = _penalties(lambda1, lambda2)
    if order is None:
        x, residual, routes = _descend(data, common, firsts, seconds, method, progress)
    else:
        falling = _descend(data, common, firsts[order], seconds[order], method, progress)
        places = np.argsort(order)
        x, residual, routes = (
            falling[0][places],
            falling[1][places],
            [falling[2][k] for k in places],
        )
    x, offsets = (x, np.zeros(len(x))) if change is None else restore(change, x, penalty)
    return Path(firsts, seconds, x, residual, offsets, tuple(routes))


def _penalties(lambda1: ArrayLike, lambda2: ArrayLike) -> tuple[Array, Array, Indices | None]:
    """Two checked vectors, and the order in which they fall. None if they fall as they stand."""
    firsts = real_array("lambda1", lambda1).copy()
    # The usual case is checked in compiled code: a small path takes less time than NumPy's checks.
    if firsts.ndim == 1 and type(lambda2) is float and _falls(firsts, lambda2):
        return firsts, np.zeros(firsts.size) + lambda2, None
    shape, both = flatten(non_negative("lambda1", firsts), non_negative("lambda2", lambda2))
    firsts, seconds = (vector.copy() for vector in both)
    if len(shape) != 1 or not firsts.size:
        raise ValueError("lambda1 or lambda2 must be a non-empty list of numbers")
    return firsts, seconds, np.lexsort((-seconds, -firsts))


@compiled
def _falls(lambda1: Array, lambda2: float) -> bool:
    """Whether all are finite and not negative, and `lambda1` has entries and never rises."""
    for k in range(1, lambda1.size):
        if not lambda1[k] <= lambda1[k - 1]:
            return False
    return lambda1.size > 0 and lambda1[0] < np.inf and lambda1[-1] >= 0 and 0 <= lambda2 < np.inf


def _descend(
    data: Data, common: Objective, lambda1: Array, lambda2: Array, method: Method, progress: bool
) -> tuple[Array, Array, list[Route]]:
    """x, the residuals and the routes, in one compiled call if it applies and else one by one."""
    count, sigma2, penalty = lambda1.size, common.sigma2, common.penalty
    routes: list[Route] = ["homotopy"] * count
    traced = None if method == "cvxopt" else trace_path(data, lambda1, lambda2, sigma2, penalty)
    x, residual, passed = traced or (
        np.empty((count, data.size)),
        np.empty(count),
        np.zeros(count, bool),
    )
    if np.count_nonzero(passed) < count:
        solver, left = Solver(method), np.flatnonzero(~passed)
        for at in tqdm(left, desc="path", unit=" penalties") if progress else left:
            found = solver.solve(
                data, Objective(float(lambda1[at]), float(lambda2[at]), sigma2, penalty)
            )
            x[at], residual[at], routes[at] = found.x, found.residual, found.route
    return x, residual, routes


def prepare(
    H: Matrix,
    y: ArrayLike,
    objective: Objective,
    intercept: bool,
    standardize: bool,
    sample_weight: ArrayLike | None,
) -> tuple[Data, Objective, Standardized | None]:
    """The plain problem that a user's stands for, and the change of variables if there is one."""
    y = align(H, y)
    if not (intercept or standardize or sample_weight is not None):
        return Data(H, y), objective, None
    change = standardized.standardize(H, y, intercept, standardize, align(H, sample_weight))
    if standardize and isinstance(penalty := objective.penalty, L1) and penalty.bounded:
        weights, lower, upper = penalty.arrays(change.scales.size)
        scaled = L1(weights, lower * change.scales, upper * change.scales)
        objective = replace(objective, penalty=scaled)
    return Data(change.design, change.y), objective, change


def restore(change: Standardized, x: Array, penalty: Penalty | None) -> tuple[Array, Array]:
    """x in the user's units and the intercept. What was on a bound is exactly on it again."""
    restored, offset = change.restore(x)
    if isinstance(penalty, L1) and penalty.bounded:
        for bound in (penalty.lower, penalty.upper):
            restored = np.where(x == bound * change.scales, bound, restored)
    return restored, offset
