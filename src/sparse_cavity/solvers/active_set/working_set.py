"""The columns that may be in the support, their Gram matrix, and a factor on the active ones.

It outlives one solve, so the next point of a path starts from the last one's factor.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.gram import extend
from sparse_cavity.solvers.active_set.restricted import minimise, prune
from sparse_cavity.solvers.active_set.standard_form import StandardForm, score
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.problem import EPSILON, Data

# A coefficient whose column adds less than this share of ‖y‖ to the fit is only rounding.
_ROUNDING = 1e4 * EPSILON
_NO_INDICES, _NO_MATRIX = np.empty(0, np.intp), np.empty((0, 0))


class WorkingSet:
    """The `members` among the columns of `data`. `columns` and `gram` are theirs, padded by zeros.

    `bends` counts those of every homotopy so far: the work that the guesses left undone.
    """

    members: Indices = _NO_INDICES
    columns = gram = _factor = _NO_MATRIX
    bends = 0
    _active: Indices = _NO_INDICES  # places in `members`, in the order of the factor
    _ridge = 0.0

    def __init__(self, data: Data) -> None:
        self.data = data

    @property
    def complete(self) -> bool:
        """Whether every column is a member."""
        return self.members.size == self.data.size

    def admit(
        self, problem: StandardForm, x: Array, subgradient: Array, cutoff: float, most: int
    ) -> None:
        """Add the support of `x`, and the best columns that score above `cutoff`.

        Of those it takes at most `most`, or as many as the support has if that is more.
        """
        new, surplus = _outsiders(self.members, problem.terms, x, subgradient, cutoff, most)
        if surplus > 0:
            merit = np.where(x[new] == 0, problem.scores(subgradient)[new], np.inf)
            new = np.sort(new[np.argpartition(merit, surplus)[surplus:]])
        self._add(new)

    def admit_all(self) -> None:
        """Add every column."""
        if not self.complete:
            self._add(np.delete(np.arange(self.data.size), self.members))

    def _add(self, new: Indices) -> None:
        if not new.size:
            return
        count = self.members.size
        self.columns, self.gram = extend(self.columns, self.gram, count, self.data.H, new)
        self.members = np.concatenate([self.members, new]) if count else new

    def minimise(
        self,
        problem: StandardForm,
        sigma2: float,
        step_sigma2: float,
        start: float,
        x: Array,
        dual: Array,
        subgradient: Array,
    ) -> tuple[Array, Array]:
        """The minimiser at `sigma2` that is zero outside the members, and its dual.

        It steps with `step_sigma2`, from a guess (x, dual, subgradient) for λ1σ² = `start`.
        """
        if not self.members.size:
            return x, problem.y / step_sigma2
        ridge = step_sigma2 * problem.lambda2
        if ridge != self._ridge:
            self._factor, self._active, self._ridge = _NO_MATRIX, _NO_INDICES, ridge
        self._factor, self._active, x, dual, bends = minimise(
            self.columns,
            self.gram,
            self.members,
            self._factor,
            self._active,
            problem.terms,
            problem.y,
            x,
            dual,
            subgradient,
            problem.lambda1,
            problem.lambda2,
            sigma2,
            step_sigma2,
            start,
        )
        self.bends += bends
        return x, dual

    def prune(self, problem: StandardForm, x: Array, fit: Array) -> Array | None:
        """Refit Hx = `fit` without the coefficients that are only rounding, if there are any."""
        self._factor, self._active, x, pruned = prune(
            self.columns,
            self.gram,
            self.members,
            self._factor,
            self._active,
            self._ridge,
            problem.terms,
            fit,
            x,
            _ROUNDING * self.data.y_norm,
        )
        return x if pruned else None


@compiled
def _outsiders(
    members: Indices, terms: Array, x: Array, subgradient: Array, cutoff: float, most: int
) -> tuple[Indices, int]:
    """The non-members in the support or above `cutoff`, and by how many the latter are too many."""
    inside, new = np.zeros(x.size, np.bool_), np.empty(x.size, np.intp)
    count = spare = support = 0
    for j in members:
        inside[j] = True
    for j in range(x.size):
        wanted = ~inside[j] & ((x[j] != 0) | (score(terms, j, subgradient[j]) > cutoff))
        new[np.uint64(count)] = j
        count, spare, support = (
            count + wanted,
            spare + (wanted & (x[j] == 0)),
            support + (x[j] != 0),
        )
    return new[:count], spare - max(most, support)
