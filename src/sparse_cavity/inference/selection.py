"""Choose λ by the cavity estimate of the leave-one-out prediction error, from one path.

Removing measurement i multiplies its residual by 1/(1 − leverage_i). This is Eq. 4.37 with each
measurement's own susceptibility in place of the average, so it also holds for correlated H.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, non_negative, positive, single
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import leverages
from sparse_cavity.solvers.routes import Solver

_GRID = np.geomspace(1, 1e-6, 91)  # fractions of λ_max


@dataclass(frozen=True)
class Choice:
    lambda1: float
    lambda2: float
    x: Array
    """The minimiser at that penalty."""
    prediction_error: float
    """The estimated mean squared error in predicting a new measurement."""
    tried: Array
    errors: Array
    """The estimate at each λ1 in `tried`."""


def choose_lambda(H: ArrayLike, y: ArrayLike, ratio: float = 0.0, sigma2: float = 1.0) -> Choice:
    """The λ1 that should predict new measurements best, with λ2 = `ratio`·λ1."""
    ratio = single("ratio", non_negative("ratio", ratio))
    sigma2 = single("sigma2", positive("sigma2", sigma2))
    data, solver = Data(H, y), Solver("auto")
    if not data.peak:
        raise ValueError(
            "y is zero or orthogonal to every column of H, so every lambda1 gives x = 0"
        )
    grid = _GRID * data.peak / sigma2
    errors: list[float] = []
    solutions: list[Array] = []
    for lambda1 in grid:
        objective = Objective(lambda1, ratio * lambda1, sigma2)
        x = solver.solve(data, objective).x
        leverage = leverages(data.H, x, objective)
        if leverage.mean() > 0.9:  # too near interpolation for the estimate to mean anything
            break
        left_out = (data.y - data.H @ x) / np.maximum(1 - leverage, 1e-3)
        errors.append(float(np.mean(left_out**2)))
        solutions.append(x)
        if _overfitting(errors, solutions, data.rows):
            break
    # Variables entering and leaving make the estimate jagged, so its neighbours get a say.
    smooth = np.convolve(np.pad(np.log(errors), 2, "edge"), [1, 2, 3, 2, 1], "valid")
    best = int(smooth.argmin())
    return Choice(
        float(grid[best]),
        float(ratio * grid[best]),
        solutions[best],
        float(errors[best]),
        grid[: len(errors)],
        np.array(errors),
    )


def _overfitting(errors: list[float], solutions: list[Array], rows: int) -> bool:
    """Well past the least error: λ is far smaller, the support far larger, and the error worse."""
    best = int(np.argmin(errors))
    grown = np.count_nonzero(solutions[-1]) > 2 * np.count_nonzero(solutions[best]) + 20
    return bool(len(errors) - best > 6 and grown and errors[-1] > errors[best] * (1 + rows**-0.5))
