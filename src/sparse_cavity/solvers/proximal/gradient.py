"""Accelerated proximal gradient steps, for any H.

This is FISTA in the greedy form of Liang, Luo and Schönlieb: full momentum, dropped whenever it
points uphill. The step follows the curvature that the iterates meet, which on a sparse support is
well below that of H. A small σ² is approached from above, one stage for each restart. Once the
free variables have settled, a Newton step does most of the rest.
"""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.problem import EPSILON, Data
from sparse_cavity.solvers.proximal.iterate import (
    Iterate,
    Stall,
    column_metric,
    natural_step,
    rough_signal,
)
from sparse_cavity.solvers.proximal.polish import polish

_STABLE = 1.3  # step times curvature; with full momentum the limit is 4/3
_GROWTH = 1.1  # of the step at each restart, since the support may have shrunk
_FIRST_STAGE, _STAGE = 0.1, 0.2  # σ² starts at this many natural steps, and falls by this factor
_LAST_STAGE = 1e-7  # in natural steps; below, Newton's method takes over
_SETTLING = 10  # steps without a change in the free variables, before a Newton step is tried


def accelerate(data: Data, objective: Objective, start: Iterate) -> Iterator[Iterate]:
    """Iterate from `start` until progress stalls, or σ² is too small for gradient steps."""
    design, metric = data.design, column_metric(data)
    natural = natural_step(objective, rough_signal(data, metric), metric)
    x, fit = start.x, design @ start.x
    stage = _FIRST_STAGE * natural
    if start.dual.any():  # the σ² for which `start` is nearly right
        stage = _STAGE * float(np.linalg.norm(data.y - fit) / np.linalg.norm(start.dual))
    sigma2 = max(objective.sigma2, stage)
    point, point_fit, step, stalled = x.copy(), fit.copy(), 1.0, Stall(200)
    weights, trial = np.ones(data.size) / metric, np.empty(data.size)
    count, products, next_look, free = 0, 2, _SETTLING, np.zeros(data.size, bool)
    while sigma2 > _LAST_STAGE * natural or sigma2 == objective.sigma2 > 0:
        residual = data.y - point_fit
        descent = residual @ design
        while True:
            _step_downhill(point, descent, step, weights, trial)
            new = objective.prox(trial, sigma2 * step * metric)
            new_fit = design @ new
            moved, uphill = _measure(new, point, x, weights)
            bent = _squared_distance(new_fit, point_fit)
            if not step * bent > _STABLE * moved or bent < (100 * EPSILON * data.y_norm) ** 2:
                break
            step = min(0.9 * step, _STABLE * moved / bent)
        change, momentum, count = np.sqrt(moved) / step, float(uphill < 0), count + 1
        yield Iterate(new, residual / sigma2, change, products * design.cost)
        if stalled(change):
            return
        products = 2
        if count >= next_look and sigma2 == objective.sigma2:
            slope, before = objective.slope(trial, sigma2 * step * metric), free
            free, next_look = slope > 0, count + _SETTLING
            if free.any() and (free == before).all():
                better, products = polish(data, objective, point, new, slope, step / weights, count)
                if better is None:
                    next_look = 2 * count  # so that failed attempts at most double the time
                else:
                    new, new_fit, momentum = better, design @ better, 0.0
        if not momentum:
            step, sigma2 = min(_GROWTH * step, 1e3), max(objective.sigma2, _STAGE * sigma2)
        _extrapolate(new, x, momentum, point)
        _extrapolate(new_fit, fit, momentum, point_fit)
        # A proximal map may return the very array that it was given.
        x, fit = new.copy() if np.may_share_memory(new, trial) else new, new_fit


@compiled
def _step_downhill(point: Array, descent: Array, step: float, weights: Array, out: Array) -> None:
    for j in range(point.size):
        out[j] = point[j] + step * descent[j] / weights[j]


@compiled
def _extrapolate(new: Array, old: Array, momentum: float, out: Array) -> None:
    for j in range(new.size):
        out[j] = new[j] + momentum * (new[j] - old[j])


@compiled
def _squared_distance(a: Array, b: Array) -> float:
    total = 0.0
    for j in range(a.size):
        total += (a[j] - b[j]) ** 2
    return total


@compiled
def _measure(new: Array, point: Array, x: Array, weights: Array) -> tuple[float, float]:
    """‖new − point‖², and the slope of the objective along new − x, in the metric of `weights`."""
    moved = uphill = 0.0
    for j in range(x.size):
        moved += weights[j] * (new[j] - point[j]) ** 2
        uphill += weights[j] * (point[j] - new[j]) * (new[j] - x[j])
    return moved, uphill
