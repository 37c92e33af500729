"""The columns that may be in the support, their Gram matrix, and a factor on the active ones.

It outlives one solve, so the next point of a path starts from the last one's factor.
"""

import numpy as np
from scipy.linalg import lapack

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.factor import INDEPENDENT, factorise, solve_factored
from sparse_cavity.solvers.active_set.restricted import minimise
from sparse_cavity.solvers.compiler import compiled, unsigned
from sparse_cavity.solvers.problem import EPSILON, Data

_LAPACK_FROM = 60  # columns; for fewer, the call costs more than it saves
_NO_INDICES, _NO_MATRIX = np.empty(0, np.intp), np.empty((0, 0))


class WorkingSet:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.members: Indices = _NO_INDICES
        self.columns = self.gram = self._factor = _NO_MATRIX
        self._active: Indices = _NO_INDICES  # places in `members`, in the order of the factor
        self._ridge = 0.0

    @property
    def complete(self) -> bool:
        return self.members.size == self.data.size

    def admit(self, x: Array, score: Array, cutoff: float, most: int) -> None:
        """Add the support of `x`, and the best `most` columns whose |score| is above `cutoff`."""
        new, spare = _outsiders(self.members, x, score, cutoff)
        if spare > most:
            rank = np.where(x[new] == 0, -np.abs(score[new]), -np.inf)
            new = np.sort(new[np.argpartition(rank, new.size - spare + most)[: most - spare]])
        if not new.size:
            return
        added, old = _gather(self.data.H, new), self.members.size
        if not old:
            self.members, self.columns, self.gram = new, added, added.T @ added
            return
        self.members = np.concatenate([self.members, new])
        gram = np.empty((self.members.size,) * 2)
        gram[:old, :old] = self.gram
        self.gram = gram
        gram[old:, :old] = added.T @ self.columns
        gram[:old, old:] = gram[old:, :old].T
        gram[old:, old:] = added.T @ added
        self.columns = np.hstack([self.columns, added])

    def minimise(
        self,
        objective: Objective,
        softness: float,
        start: float,
        x: Array,
        dual: Array,
        subgradient: Array,
    ) -> tuple[Array, Array]:
        """The minimiser that is zero outside the members, and its dual."""
        part = x[self.members]
        self._activate(part, softness * objective.lambda2)
        self._factor, self._active, part, dual = minimise(
            self.columns,
            self.gram,
            self.data.y,
            self._factor,
            self._active,
            part,
            dual,
            subgradient[self.members],
            (objective.lambda1, objective.lambda2, objective.sigma2),
            softness,
            start,
        )
        return self._spread(part), dual

    def prune(self, x: Array, fit: Array) -> Array | None:
        """Refit Hx = `fit` without the coefficients that are only rounding, if there are any."""
        part = x[self.members]
        part[np.abs(part) * self.data.norms[self.members] < 1e4 * EPSILON * self.data.y_norm] = 0
        if np.count_nonzero(part) == self._active.size:
            return None
        self._activate(part, self._ridge)
        for _ in range(2):
            force = (fit - self.columns @ part) @ self.columns
            part += solve_factored(self._factor, self._active, force)
        return self._spread(part)

    def _spread(self, part: Array) -> Array:
        x = np.zeros(self.data.size)
        x[self.members] = part
        return x

    def _activate(self, part: Array, ridge: float) -> None:
        """Factor the support of `part`, less any columns that depend on the others."""
        count = np.count_nonzero(part)
        if ridge == self._ridge and count == self._active.size and part[self._active].all():
            return
        # Small coefficients are the likeliest to leave, and late columns the cheapest to remove.
        order = (-np.abs(part)).argsort()[: count if ridge else min(count, self.data.rows)]
        capacity = min(order.size + order.size // 32 + 8, self.members.size)
        self._factor = _NO_MATRIX  # frees the old one first
        self._factor, self._ridge = np.empty((capacity, capacity)), ridge
        if order.size < _LAPACK_FROM or not self._factorise_in_blocks(order):
            order = order[: factorise(self.gram, ridge, self._factor, order)]
        self._active = order

    def _factorise_in_blocks(self, order: Indices) -> bool:
        least = _fill(self._factor, self.gram, order, self._ridge)
        _, failed = lapack.dpotrf(self._factor.T, lower=True, overwrite_a=True, clean=False)
        return not failed and bool((self._factor.diagonal() > least).all())


@compiled
def _outsiders(members: Indices, x: Array, score: Array, cutoff: float) -> tuple[Indices, int]:
    """The non-members to admit, and how many of them are outside the support."""
    inside, new, count, spare = np.zeros(x.size, np.bool_), np.empty(x.size, np.intp), 0, 0
    for j in members:
        inside[j] = True
    for j in range(x.size):
        if not inside[j] and (x[j] != 0 or abs(score[j]) > cutoff):
            new[count] = j
            count, spare = count + 1, spare + (x[j] == 0)
    return new[:count], spare


@compiled
def _gather(H: Array, indices: Indices) -> Array:
    columns = np.empty((len(H), indices.size))
    for i in range(len(H)):
        for j in range(indices.size):
            columns[i, j] = H[i, unsigned(indices[j])]
    return columns


@compiled
def _fill(matrix: Array, gram: Array, order: Indices, ridge: float) -> Array:
    """Write the upper triangle to factor, padded by an identity. Returns the least pivots."""
    least = np.zeros(len(matrix))
    for i in range(len(matrix)):
        for j in range(max(i, order.size), len(matrix)):
            matrix[i, j] = i == j
    for i in range(order.size):
        for j in range(unsigned(i), unsigned(order.size)):
            matrix[i, j] = gram[order[i], unsigned(order[j])]
        matrix[i, i] += ridge
        least[i] = np.sqrt(INDEPENDENT * matrix[i, i])
    return least
