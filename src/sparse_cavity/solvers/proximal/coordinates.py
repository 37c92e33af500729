"""Coordinate descent on a working set, for a sparse H and a penalty of the L1 family.

Each round lowers σ² towards its true value, chooses the columns that are in the support or near
it, and sweeps over them. Where plain sweeps prove slow, momentum is added between them.
"""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.designs.base import Design
from sparse_cavity.designs.centred import Centred
from sparse_cavity.designs.sparse import Sparse
from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1
from sparse_cavity.solvers.certificate import TOLERANCE, certify
from sparse_cavity.solvers.compiler import compiled, inlined
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal.iterate import Iterate, Stall

_FIRST_STAGE = 0.1  # λ1σ² starts at this share of the largest gradient
_STAGE = 0.3  # and falls by this factor
_NEAR = 0.85  # a column is swept once its gradient is this share of what would move it
_REDUCTION = 0.01  # of the largest violation in a round; its square if no column was missed
_ROUGH, _FINE = 0.03, TOLERANCE / 10  # of λ1: the violation left at an early stage, and at the last
_CHEAP = 30  # sweeps for the price of one product with H: so small a set is solved in full
_SWEEPS, _MOST_ENTRIES = 300, 3e8  # in a round, so that Ctrl-C is heard within a second
_WINDOW = 5  # sweeps over which the rate of convergence is measured
_SLOW = 0.85  # momentum helps only beyond this rate
_MOST_MOMENTUM = 0.87  # a sweep has complex eigenvalues, which more would make grow


def is_sparse(design: Design) -> bool:
    """Whether the entries of H are stored in compressed columns, centred or not."""
    return isinstance(design.inner if isinstance(design, Centred) else design, Sparse)


def descend(data: Data, objective: Objective, start: Iterate) -> Iterator[Iterate]:
    """Iterate from `start`, for λ1σ² > 0, until progress stalls."""
    design, penalty, lambda1 = data.design, objective.penalty, objective.lambda1
    assert isinstance(penalty, L1)
    x = np.clip(start.x, penalty.lower, penalty.upper)
    residual = data.y - design @ x
    descent = residual @ design if x.any() else data.correlation
    sigma2 = max(_FIRST_STAGE * np.abs(descent).max() / lambda1, objective.sigma2)
    swept, momentum, cost, stalled = np.zeros(data.size, bool), 0.0, 0.0, Stall(20)
    while True:
        members, weight = _working_set(penalty, lambda1 * sigma2, x, descent), lambda1 * sigma2
        if members.size:
            part, values = design.take_columns(members), x[members]
            local = Objective(weight, objective.lambda2 * sigma2, 1.0, penalty.take(members))
            violations = local.subdiff_distance(values, descent[members])
            reduction = _REDUCTION if violations[~swept[members]].any() else _REDUCTION**2
            if _CHEAP * part.cost < design.cost:
                reduction = _FINE
            enough = _ROUGH if sigma2 > objective.sigma2 else _FINE * penalty.weights.min()
            tolerance = max(reduction * violations.max(), enough * weight)
            x[members], momentum, sweeps = _minimise(
                part, data.norms[members], local, values, residual, tolerance, momentum
            )
            residual, swept[members] = data.y - part @ x[members], True
            cost += design.cost + sweeps * part.cost
        if sigma2 > objective.sigma2:
            descent, sigma2 = residual @ design, max(_STAGE * sigma2, objective.sigma2)
            continue
        check = certify(data, objective, x, residual / sigma2)
        yield Iterate(x, residual / sigma2, cost=cost, check=check)
        if stalled(check.imbalance):
            return
        descent, cost = sigma2 * check.gradient, 0.0


def _working_set(penalty: L1, weight: float, x: Array, descent: Array) -> Indices:
    """The support, and the columns nearest to entering: as many again, or a tenth of all."""
    near = np.flatnonzero((np.abs(descent) > _NEAR * weight * penalty.weights) & (x == 0))
    support = np.flatnonzero(x != 0)
    if near.size:
        nearness = penalty.take(near).subdiff_distance(x[near], descent[near], _NEAR * weight)
        near, nearness = near[nearness > 0], nearness[nearness > 0]
    if near.size > (most := max(support.size, x.size // 10, 100)):
        near = near[np.argpartition(nearness, -most)[-most:]]
    return np.sort(np.append(support, near))


def _minimise(
    part: Design,
    norms: Array,
    objective: Objective,
    x: Array,
    residual: Array,
    tolerance: float,
    momentum: float,
) -> tuple[Array, float, int]:
    """x, the momentum and the number of sweeps, for an `objective` with σ² = 1."""
    offsets, along = np.zeros(part.size), 0.0
    if isinstance(part, Centred):
        offsets, along = part.offsets, float(part.direction @ residual)
        part = part.inner
    assert isinstance(part, Sparse)
    assert isinstance(objective.penalty, L1)
    matrix, (weights, lower, upper) = part.matrix, objective.penalty.arrays(part.size)
    columns = matrix.data, matrix.indices.astype(np.uint32), matrix.indptr.astype(np.uint64)
    table = np.column_stack([norms**2, offsets, objective.lambda1 * weights, lower, upper])
    most = int(min(_SWEEPS, _MOST_ENTRIES / (matrix.nnz + part.rows) + 1))
    state = np.concatenate([x, residual, [along]])
    momentum, sweeps = _accelerate(
        columns, table, objective.lambda2, state, tolerance, momentum, most
    )
    return state[: x.size], momentum, sweeps


@inlined
def _sweep(
    columns: tuple[Array, Indices, Indices], table: Array, ridge: float, state: Array
) -> tuple[float, float]:
    """One pass. Returns the largest change of a gradient, and the squared length of all steps.

    `state` is x, the residual before centring, and that residual's part along the constant.
    """
    values, rows, starts = columns
    x, residual, along = state[: len(table)], state[len(table) : -1], state[-1]
    largest = length = 0.0
    for j in range(len(table)):
        square, offset, threshold = table[j, 0], table[j, 1], table[j, 2]
        field = square * x[j] - offset * along
        for k in range(starts[j], starts[j + 1]):
            field += values[k] * residual[rows[k]]
        excess = field - min(max(field, -threshold), threshold)
        free = excess / (square + ridge) if square + ridge > 0 else 0.0
        new = min(max(free, table[j, 3]), table[j, 4])
        step = new - x[j]
        if step != 0:
            x[j], along = new, along - step * offset
            largest, length = max(largest, abs(step) * square), length + square * step**2
            for k in range(starts[j], starts[j + 1]):
                residual[rows[k]] -= step * values[k]
    state[-1] = along
    return largest, length


@compiled
def _accelerate(
    columns: tuple[Array, Indices, Indices],
    table: Array,
    ridge: float,
    state: Array,
    tolerance: float,
    momentum: float,
    most: int,
) -> tuple[float, int]:
    """Sweep, with Nesterov's momentum β for the rate that is seen. Returns β and the count."""
    previous, earlier = state.copy(), np.inf
    for count in range(1, most + 1):
        largest, length = _sweep(columns, table, ridge, state)
        if not largest > tolerance or count == most:
            break
        if count % _WINDOW == 0:
            rate, earlier = (length / earlier) ** (0.5 / _WINDOW), length
            if rate >= 1:
                momentum *= 0.7
            elif rate > max(np.sqrt(momentum), _SLOW):
                # A mode that plain sweeps shrink by λ has rate² − λ(1 + β)·rate + λβ = 0.
                gap = np.sqrt(max(1 - rate**2 / ((1 + momentum) * rate - momentum), 0.0))
                momentum = min(max((1 - gap) / (1 + gap), momentum), _MOST_MOMENTUM)
        for k in range(state.size):
            state[k], previous[k] = state[k] + momentum * (state[k] - previous[k]), state[k]
    return momentum, count
