"""The proximal method of multipliers with semismooth Newton steps, after Li, Sun and Toh.

It is the last resort, since it converges for every convex problem, and its number of steps hardly
depends on the condition of H. Each round moves the centre (x₀, z₀) to the root z of

    F(z) = y − σ²z − ε(z − z₀) − H·prox(x₀ + T·Hᵀz, T),

which is minus the gradient of a smooth convex function. Its Hessian is σ² + ε + H·diag(T·slope)·Hᵀ.
From round to round the steps T grow and ε falls, so that the centre matters ever less.
"""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.linear import RidgeSolver
from sparse_cavity.solvers.problem import EPSILON, Data
from sparse_cavity.solvers.proximal.iterate import (
    Iterate,
    Stall,
    column_metric,
    natural_step,
    rough_signal,
)

_GROWTH = 5.0  # of T in each round: more leaves Newton's method too far from the next root
_MOST_CONDITION = 1e12  # of T over σ² + ε, so that a Newton step keeps a few digits
_LONGEST = 1e7  # T in natural steps: rounding in the proximal map grows in proportion
_STEPS = 30  # in a round
_ACCURACY = 0.1  # a round ends once F is this small beside the move of the centre
_SEARCHES = 30


def newton(data: Data, objective: Objective, start: Iterate) -> Iterator[Iterate]:
    """Iterate from `start` until the centre stops converging."""
    design, sigma2, metric = data.design, objective.sigma2, column_metric(data)
    natural = natural_step(objective, rough_signal(data, metric), metric)
    unit = max(natural, sigma2) or 1.0
    longest = _LONGEST * unit if natural else np.inf
    x, dual, reach, stalled, ridge = start.x, start.dual.copy(), 10.0, Stall(12), RidgeSolver()
    while True:
        step = min(
            unit * reach, longest, sigma2 * _MOST_CONDITION if sigma2 > unit / reach else np.inf
        )
        shift = max(sigma2, unit / reach, step / _MOST_CONDITION)
        steps, centre, centre_dual = step * metric, x, dual
        target = data.y + (shift - sigma2) * centre_dual
        w = centre + steps * (dual @ design)
        x = objective.prox(w, steps)
        for count in range(_STEPS):
            misfit = target - shift * dual - design @ x
            moved = np.sqrt(
                np.sum((x - centre) ** 2 / steps)
                + (shift - sigma2) * np.sum((dual - centre_dual) ** 2)
            )
            if count and np.linalg.norm(misfit) <= _ACCURACY * np.sqrt(shift) * moved:
                break
            x_step, dual_step = ridge.solve(
                design, steps * objective.slope(w, steps), shift, misfit
            )
            # The linear prediction of x is free of the rounding in w, which can be large.
            yield Iterate(objective.prox(x + x_step, 0.0), dual + dual_step)
            w_step = steps * (dual_step @ design)
            length, new = _search(
                objective, steps, w, w_step, x, misfit @ dual_step, shift * dual_step @ dual_step
            )
            settled = np.abs(new - x - x_step).max() <= 100 * EPSILON * np.abs(w).max()
            w, dual, x = w + length * w_step, dual + length * dual_step, new
            if settled:
                break
        if stalled(
            float(
                np.sqrt(
                    np.sum(((x - centre) / steps) ** 2 * metric)
                    + np.sum(((shift - sigma2) / unit * (dual - centre_dual)) ** 2)
                )
            )
        ):
            return
        if count < _STEPS // 3:
            reach *= _GROWTH


def _search(
    objective: Objective,
    steps: Array | float,
    w: Array,
    w_step: Array,
    x: Array,
    descent: float,
    curvature: float,
) -> tuple[float, Array]:
    """A step length near the minimum along the line, and x there.

    It uses the derivative alone, which keeps its digits where differences of values do not.
    """
    low, high, low_slope, high_slope, length = 0.0, 1.0, -descent, np.inf, 1.0
    for search in range(_SEARCHES):
        new = objective.prox(w + length * w_step, steps)
        slope = length * curvature + (w_step / steps) @ (new - x) - descent
        if abs(slope) <= 0.1 * descent or (slope < 0 and length == 1) or search == _SEARCHES - 1:
            break
        if slope < 0:
            low, low_slope = length, slope
        else:
            high, high_slope = length, slope
        share = low_slope / (low_slope - high_slope) if low_slope < high_slope else 0.5
        length = low + (high - low) * min(max(share, 0.2), 0.8)
    return length, new
