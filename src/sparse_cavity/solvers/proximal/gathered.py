"""The exact finish for a sparse or matrix-free H, on a dense copy of a few of its columns."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.solution import Solution

DenseSolve = Callable[[Data, Objective, tuple[Array, Array] | None], Solution]

_MOST_ENTRIES = 3e7  # 240 MB
_MOST_COLUMNS = 6000  # their Gram matrix takes 290 MB
_SPARE = 0.25, 16  # columns beyond the support: this share of it, and this many
_NEAR = 0.2  # a spare column is this close to entering, as a share of the largest gradient


class Gathered:
    """The columns gathered so far from one problem. They are kept from one penalty to the next."""

    def __init__(self, data: Data, solve: DenseSolve) -> None:
        self.data, self._solve = data, solve
        self._members: Indices = np.empty(0, np.intp)
        self._part: Data | None = None

    def cost(self, x: Array) -> float:
        """The time to finish from `x`, in the unit of `Design.cost`. Infinite if it cannot fit."""
        return self._cost((1 + _SPARE[0]) * np.count_nonzero(x) + _SPARE[1])

    def _cost(self, count: float) -> float:
        data = self.data
        count = min(count, data.size)
        if count > _MOST_COLUMNS or count * data.rows > _MOST_ENTRIES:
            return np.inf
        return count * (data.design.column_cost + 2.0 * count * data.rows)

    def finish(
        self, objective: Objective, x: Array, dual: Array, budget: float, warm: bool = False
    ) -> Solution | None:
        """The certified minimiser, or None if the columns that it needs cost over `budget`.

        With `warm`, (x, dual) is the answer that this object last gave, and its factor is reused.
        """
        data, gradient = self.data, dual @ self.data.design
        while warm or self._admit(objective, x, gradient, budget):
            members, part = self._members, self._part
            assert part is not None
            restricted = replace(objective, penalty=objective.penalty.take(members))
            try:
                solution = self._solve(part, restricted, None if warm else (x[members], dual))
            except (ConvergenceError, ValueError):  # these columns cannot meet the constraint
                return None
            x, dual = np.zeros(data.size), solution.dual
            x[members] = solution.x
            if (check := certify(data, objective, x, dual)).passed:
                return Solution(x, check.residual, dual, "gathered")
            gradient, warm = check.gradient, False
            if not np.delete(objective.subdiff_distance(x, gradient), members).any():
                break
        return None

    def _admit(self, objective: Objective, x: Array, gradient: Array, budget: float) -> bool:
        """Gather the support of `x` and the columns nearest to entering, if the budget allows."""
        data, old = self.data, self._members
        nearness = objective.subdiff_distance(x, gradient / (1 - _NEAR))
        nearness[old] = nearness[x != 0] = 0
        spare = np.flatnonzero(nearness)
        most = int(_SPARE[0] * max(int(np.count_nonzero(x)), old.size)) + _SPARE[1]
        spare = spare[np.argsort(-nearness[spare], kind="stable")[:most]]
        new = np.setdiff1d(np.append(np.flatnonzero(x != 0), spare), old)
        if not self._cost(old.size + new.size) < budget or not old.size + new.size:
            return False
        if new.size:
            columns = data.design.columns(new)
            self._part = Data(
                columns if self._part is None else np.hstack([self._part.H, columns]), data.y
            )
            self._members = np.append(old, new)
        return True
