"""A guess by coordinate descent on a growing working set: quick when λ1 is not small."""

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.guesses.guess import Guess


def descent_guess(work: WorkingSet, objective: Objective) -> Guess:
    data = work.data
    weight, ridge = objective.lambda1 * objective.sigma2, objective.lambda2 * objective.sigma2
    x, outside = np.zeros(data.size), data.correlation
    batch = max(64, int((8 * data.size) ** 0.5))  # their Gram matrix costs about one pass over H
    while True:
        work.admit(x, outside, 0.95 * weight, max(batch, 2 * int(np.count_nonzero(x))))
        part = x[work.members]
        correlation = data.correlation[work.members] - work.gram @ part
        _descend(work.gram, correlation, part, weight, ridge)
        x[work.members] = part
        residual = data.y - work.columns @ part
        outside = np.zeros(data.size) if work.complete else residual @ data.H
        outside[work.members] = 0
        if np.abs(outside).max() <= weight:
            break
    subgradient = np.zeros(data.size)  # zero outside: no more columns are needed
    subgradient[work.members] = correlation / weight
    return Guess("descent", x, residual / objective.sigma2, subgradient, weight=0.0, stride=0.0)


@compiled
def _descend(gram: Array, correlation: Array, x: Array, weight: float, ridge: float) -> None:
    """Cycle through the coordinates until they rest, or the homotopy would be quicker."""
    for _ in range(20 + x.size // 8):
        largest = 0.0
        for i in range(x.size):
            field = correlation[i] + gram[i, i] * x[i]
            excess = abs(field) - weight
            value = np.copysign(excess, field) / (gram[i, i] + ridge) if excess > 0 else 0.0
            step = value - x[i]
            if step != 0:
                x[i], largest = value, max(largest, abs(step) * gram[i, i])
                for j in range(x.size):
                    correlation[j] -= step * gram[i, j]
        if largest < 0.02 * weight:
            return
