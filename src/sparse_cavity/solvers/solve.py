"""Minimise ‖y − Hx‖²/(2σ²) + λ1‖x‖₁ + (λ2/2)‖x‖², with every answer certified."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, flatten, non_negative
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.routes import Solver
from sparse_cavity.solvers.solution import Solution


def solve(
    H: ArrayLike,
    y: ArrayLike,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    method: Method = "auto",
) -> Solution:
    """The exact minimiser. `sigma2=0` is the constraint y = Hx.

    Raises ValueError for bad input or an inconsistent constraint, and ConvergenceError rather
    than return an answer that fails its certificate.
    """
    return Solver(method).solve(Data(H, y), Objective(lambda1, lambda2, sigma2))


@dataclass(frozen=True)
class Path:
    """A row or an entry for each penalty, in the order given."""

    lambda1: Array
    lambda2: Array
    x: Array
    residual: Array


def solve_path(
    H: ArrayLike,
    y: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: float = 1.0,
    method: Method = "auto",
) -> Path:
    """`solve` at many penalties, carrying the support and its factor from each to the next."""
    shape, (firsts, seconds) = flatten(
        non_negative("lambda1", lambda1), non_negative("lambda2", lambda2)
    )
    if len(shape) != 1 or not firsts.size:
        raise ValueError("lambda1 or lambda2 must be a non-empty list of numbers")
    solver, data = Solver(method), Data(H, y)
    x, residual = np.empty((firsts.size, data.size)), np.empty(firsts.size)
    for at in np.lexsort((-seconds, -firsts)):
        solution = solver.solve(data, Objective(float(firsts[at]), float(seconds[at]), sigma2))
        x[at], residual[at] = solution.x, solution.residual
    return Path(firsts, seconds, x, residual)
