"""The exact minimiser on a working set: the homotopy finds the support, refinement the digits."""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.factor import solve_factored
from sparse_cavity.solvers.active_set.homotopy import follow
from sparse_cavity.solvers.compiler import compiled


@compiled
def _force(columns: Array, misfit: Array, dual: Array, softness: float) -> Array:
    force = np.zeros(columns.shape[1])
    for i in range(misfit.size):
        load = misfit[i] + softness * dual[i]
        for j in range(force.size):
            force[j] += load * columns[i, j]
    return force


@compiled
def _subtract_fit(columns: Array, x: Array, misfit: Array) -> None:
    for i in range(misfit.size):
        fit = 0.0
        for j in range(x.size):
            fit += columns[i, j] * x[j]
        misfit[i] -= fit


@compiled
def minimise(
    columns: Array,
    gram: Array,
    y: Array,
    R: Array,
    active: Indices,
    x: Array,
    start_dual: Array,
    subgradient: Array,
    weights: tuple[float, float, float],
    softness: float,
    start: float,
) -> tuple[Array, Indices, Array, Array]:
    """Returns the new factor, active variables, x and dual. `weights` are λ1, λ2 and σ².

    Steps are taken as if σ² were `softness`. If that is the larger, they are steps of the method
    of multipliers, which converges to the minimiser for σ² itself, even for σ² = 0. The misfit is
    updated rather than recomputed, so that rounding errors shrink with the steps.
    """
    lambda1, lambda2, sigma2 = weights
    end, ridge = softness * lambda1, softness * lambda2
    dual, misfit, step = start_dual.copy(), np.empty(y.size), np.empty(x.size)
    for i in range(y.size):
        misfit[i] = y[i] - sigma2 * dual[i]
    _subtract_fit(columns, x, misfit)
    force = _force(columns, misfit, dual, softness)
    for j in range(x.size):
        force[j] -= ridge * x[j]
    R, active, point, signs = follow(
        gram, ridge, R, active, x, force, subgradient, max(start, end), end
    )
    for j in range(x.size):
        step[j] = point[j] - x[j]

    previous, enough = np.inf, 1e-15 if softness == sigma2 else 1e-24
    for iteration in range(12):
        _subtract_fit(columns, step, misfit)
        change = size = 0.0
        for i in range(y.size):
            dual_step = misfit[i] / softness
            dual[i] += dual_step
            misfit[i] -= sigma2 * dual_step
            change, size = change + dual_step**2, size + dual[i] ** 2
        if iteration > 0:
            if change <= enough * size or change > previous / 4:
                break
            previous = change
        force = _force(columns, misfit, dual, softness)
        for j in range(x.size):
            force[j] -= end * signs[j] + ridge * point[j]
        step = solve_factored(R, active, force)
        for j in range(x.size):
            point[j] += step[j]
    for j in range(x.size):
        if point[j] * signs[j] <= 0:  # the next round's homotopy takes up one that crossed zero
            point[j] = 0.0
    return R, active, point, dual
