"""A guess by approximate message passing: the cavity equations, iterated on one instance.

On a matrix with independent entries this finds nearly the whole support at any λ1, for one pass
over H in single precision per iteration. On other matrices it may not settle, and then says so.
"""

from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.problem import Data

single: Any = np.float32


def message_guess(data: Data, objective: Objective) -> Guess | None:
    x_unit = data.y_norm / data.unit / data.rows**0.5
    weight_unit = data.unit**2 * x_unit
    # Below this weight the support hardly changes, and the homotopy covers the rest more cheaply.
    weight = max(objective.lambda1 * objective.sigma2 / weight_unit, 0.2 / data.size, 5e-5)
    ratio = objective.lambda2 / objective.lambda1 * x_unit
    x, dual, subgradient, threshold, unrest = _iterate(
        data.H, data.y, data.unit, x_unit, objective.lambda1, weight, ratio
    )
    if not unrest < 0.3:
        return None
    weight = max(weight, 0.03 * threshold) * weight_unit
    # A missed coefficient causes a long detour only if the support is large and does not span y.
    cautious = data.size > 400 and np.count_nonzero(x) <= data.rows
    return Guess("messages", x, dual, subgradient, weight, stride=0.3 if cautious else 0.0)


@compiled
def _aligned(rows: int, size: int) -> Array:
    """Zeros whose rows start on cache lines, given a `size` that is a multiple of 16."""
    buffer = np.zeros(rows * size + 16, single)
    start = (-np.int64(buffer.ctypes.data) % 64) // 4
    return buffer[start : start + rows * size].reshape(rows, size)


@compiled
def _sweep(
    H: Array, y: Array, x: Array, mix: float, memory: float, residual: Array, field: Array, up: bool
) -> float:
    """Update the residual and add Hᵀ·residual to the field. Returns the squared change."""
    change = single(0)
    for block in range(0, len(H), 4):
        i = block if up else len(H) - 4 - block  # turning back reuses the rows still in cache
        a = b = c = d = single(0)
        for j in range(x.size):
            a += H[i, j] * x[j]
            b += H[i + 1, j] * x[j]
            c += H[i + 2, j] * x[j]
            d += H[i + 3, j] * x[j]
        for k, fit in enumerate((a, b, c, d)):
            value = memory * residual[i + k] + mix * (y[i + k] - fit)
            change += (value - residual[i + k]) ** 2
            residual[i + k] = value
        a, b, c, d = residual[i], residual[i + 1], residual[i + 2], residual[i + 3]
        for j in range(x.size):
            field[j] += a * H[i, j] + b * H[i + 1, j] + c * H[i + 2, j] + d * H[i + 3, j]
    return change


@compiled
def _iterate(
    matrix: Array,
    observed: Array,
    unit: float,
    x_unit: float,
    lambda1: float,
    weight: float,
    ratio: float,
) -> tuple[Array, Array, Array, float, float]:
    """Returns x, the dual, the subgradient, θ, and the last change relative to θ."""
    rows, size = matrix.shape
    height, width = rows + -rows % 4, size + -size % 16
    H, vectors = _aligned(height, width), _aligned(3, width)
    x, mean, field = vectors[0], vectors[1], vectors[2]
    y, residual, scale = np.zeros(height, single), np.zeros(height, single), 1 / unit
    for i in range(rows):
        y[i] = observed[i] / (unit * x_unit)
        for j in range(size):
            H[i, j] = matrix[i, j] * scale
    # With few rows the threshold is far out in the tail, where the support reacts sharply to it.
    sharpness = max(np.log(size / rows), 1.0)
    threshold, onsager, unrest = np.sqrt(1.2 * sharpness), 0.0, 0.0
    record, patience = np.inf, 40
    for iteration in range(150 + rows * rows // size):
        # Damping is needed only as the Onsager term ρ̂/α nears 1.
        mix = single(min(1.0, 1.9 - 1.2 * min(onsager, 1.0)))
        if iteration:
            threshold += mix / sharpness * (weight + (onsager - 1) * threshold)  # Eq. 5.18
        for j in range(width):
            field[j] = mean[j] = mean[j] + mix * (x[j] - mean[j])
        memory = single(1 - mix + mix * onsager)
        change = np.sqrt(_sweep(H, y, x, mix, memory, residual, field, iteration % 2 == 0) / rows)
        cut, shrink, kept = single(threshold), single(1 / (1 + ratio * threshold)), single(0)
        for j in range(width):
            excess = abs(field[j]) - cut
            x[j] = np.copysign(excess * shrink, field[j]) if excess > 0 else single(0)
            kept += single(excess > 0)
        onsager, unrest = kept * shrink / rows, change / threshold
        if not change < 100:
            unrest = np.inf
            break
        record, patience = (change, 40) if change < 0.95 * record else (record, patience - 1)
        if unrest < 0.13 / np.sqrt(size) or change < 4e-7 or not patience:
            break
    estimate, subgradient, dual = np.empty(size), np.empty(size), np.empty(rows)
    for j in range(size):
        estimate[j], subgradient[j] = x[j] * x_unit, field[j] / threshold
    for i in range(rows):
        dual[i] = residual[i] * lambda1 / (threshold * unit)
    return estimate, dual, subgradient, threshold, unrest
