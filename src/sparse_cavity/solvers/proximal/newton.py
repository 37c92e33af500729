"""The proximal method of multipliers with semismooth Newton steps, after Li, Sun and Toh.

It is the last resort, since it converges for every convex problem, and its number of steps hardly
depends on the condition of H. Each round moves the centre (x₀, z₀) to the root z of

    F(z) = y − σ²z − ε(z − z₀) − H·prox(x₀ + T·Hᵀz, T),

which is minus the gradient of a smooth convex function. Its Hessian is σ² + ε + H·diag(T·slope)·Hᵀ.
From round to round the steps T grow and ε falls, so that the centre matters ever less.
"""

from collections.abc import Generator, Iterator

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

_FIRST, _LONGEST = 10.0, 1e7  # T in natural steps; rounding in the proximal map grows with it
_GROWTH = 5.0  # of T after an easy round: more leaves Newton's method too far from the next root
_MOST_CONDITION = 1e12  # of T over σ² + ε, so that a Newton step keeps a few digits
_STRICTER = 1e6  # feasibility must hold to rounding, and stationarity only to the tolerance
_ACCURACY = 0.1  # a round ends once F is this small beside the move of the centre
_ROUGH, _FINE = 1e-2, 1e-8  # of a step by conjugate gradients, far from the root and near it
_ROUNDS, _STEPS, _EASY, _SEARCHES = 100, 30, 10, 30  # the most of each; _EASY steps are few


def newton(data: Data, objective: Objective, start: Iterate) -> Iterator[Iterate]:
    """Iterate from `start` until the centre stops converging."""
    sigma2, metric = objective.sigma2, column_metric(data)
    natural = natural_step(objective, rough_signal(data, metric), metric)
    unit = max(natural, sigma2) or 1.0
    longest = unit * (_LONGEST if natural else _MOST_CONDITION)
    step, shift = _FIRST * unit, max(unit / _FIRST, sigma2)
    x, dual, stalled, ridge = start.x, start.dual.copy(), Stall(12), RidgeSolver()
    for _ in range(_ROUNDS):
        centre, epsilon = Iterate(x, dual), shift - sigma2
        x, dual, count = yield from _round(data, objective, centre, step * metric, epsilon, ridge)
        # What the centre still adds to each optimality condition, in the units of z.
        imbalance = float(np.linalg.norm((x - centre.x) / np.sqrt(metric))) / step
        misfit = _STRICTER * epsilon * float(np.linalg.norm(dual - centre.dual)) / unit
        if stalled(imbalance + misfit) or ridge.slow_solves > _EASY:
            return
        if count < _EASY:
            step, shift = min(_GROWTH * step, longest), max(shift / _GROWTH, sigma2)
            if misfit > imbalance:
                step = min(step, _MOST_CONDITION * shift)
            shift = max(shift, step / _MOST_CONDITION)


def _round(
    data: Data,
    objective: Objective,
    centre: Iterate,
    steps: Array | float,
    epsilon: float,
    ridge: RidgeSolver,
) -> Generator[Iterate, None, tuple[Array, Array, int]]:
    """Newton's method on F. Returns x, z and the number of steps."""
    design, shift, dual = data.design, objective.sigma2 + epsilon, centre.dual
    w = centre.x + steps * (dual @ design)
    x, accuracy = objective.prox(w, steps), _ROUGH
    for count in range(_STEPS):
        misfit = data.y + epsilon * centre.dual - shift * dual - design @ x
        moved = np.sum((x - centre.x) ** 2 / steps) + epsilon * np.sum((dual - centre.dual) ** 2)
        if count and (misfit @ misfit <= _ACCURACY**2 * shift * moved or ridge.slow_solves > _EASY):
            break
        variances = steps * objective.slope(w, steps)
        x_step, dual_step = ridge.solve(design, variances, shift, misfit, accuracy)
        w_step, predicted = steps * (dual_step @ design), x + x_step
        slopes = float(misfit @ dual_step), shift * float(dual_step @ dual_step)
        length, x = _search(objective, steps, w, w_step, x, *slopes)
        # The linear prediction is free of the rounding in w, but loses the digits of a tiny x.
        errors = np.abs(x - predicted)
        tiny = errors < EPSILON**1.5 * np.abs(x).max()
        allowed = np.isfinite(objective.penalty.value(predicted))
        yield Iterate(np.where(allowed & ~tiny, predicted, x), dual + dual_step)
        w, dual = w + length * w_step, dual + length * dual_step
        if errors.max() <= 100 * EPSILON * np.abs(w).max():  # F is linear here
            if accuracy == _FINE:
                break
            accuracy = _FINE
    return x, dual, count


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
        slope = length * curvature + float((w_step / steps) @ (new - x)) - descent
        if abs(slope) <= 0.1 * descent or (slope < 0 and length == 1) or search == _SEARCHES - 1:
            break
        if slope < 0:
            low, low_slope = length, slope
        else:
            high, high_slope = length, slope
        share = low_slope / (low_slope - high_slope) if low_slope < high_slope else 0.5
        length = low + (high - low) * min(max(share, 0.2), 0.8)
    return length, new
