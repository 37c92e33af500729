"""H as a SciPy sparse matrix."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sparse_cavity.designs.base import Design, require_matrix
from sparse_cavity.model.arguments import Array, Indices, finite

# Beyond so many entries, and below this share of the columns, slicing is quicker than a full pass.
_MANY_ENTRIES, _FEW_COLUMNS = 200_000, 0.2


class Sparse(Design):
    """A matrix held in compressed columns, as `matrix`. Repeated entries add up, as in SciPy."""

    def __init__(self, H: Any) -> None:
        self.rows, self.size = require_matrix(H.shape)
        matrix = sparse.csc_array(H)
        parts = finite("H", matrix.data), matrix.indices, matrix.indptr
        self.matrix = sparse.csc_array(parts, shape=self.shape)
        if not self.matrix.has_canonical_format:
            self.matrix = self.matrix.copy()  # the arrays may still be the caller's
            self.matrix.sum_duplicates()
        self._transpose = self.matrix.T

    def matvec(self, x: Array) -> Array:
        """Hx, from the columns of its support if those are few."""
        if x.ndim == 1 and self.matrix.nnz > _MANY_ENTRIES:
            support = np.flatnonzero(x != 0)
            if support.size < _FEW_COLUMNS * self.size:
                return self.matrix[:, support] @ x[support]
        return self.matrix @ x

    def rmatvec(self, z: Array) -> Array:
        """Hᵀz."""
        return (self._transpose @ z.T).T

    __matmul__, __rmatmul__ = matvec, rmatvec

    @property
    def cost(self) -> float:
        """Each entry is an indirect load, far slower than a multiply-add of a matrix product."""
        return 1e5 + 20.0 * self.matrix.nnz

    @property
    def column_cost(self) -> float:
        """One pass over a dense column."""
        return 20.0 * self.rows

    def columns(self, indices: Indices) -> Array:
        """H[:, indices], as a dense array."""
        return self.matrix[:, indices].toarray(order="C")

    def column_sums(self, entries: Array) -> Array:
        """The sum over each column of `entries`, which has a value for each stored entry."""
        sums, filled = np.zeros(self.size), np.diff(self.matrix.indptr) > 0
        sums[filled] = np.add.reduceat(entries, self.matrix.indptr[:-1][filled])
        return sums

    @cached_property
    def norms(self) -> Array:
        """The Euclidean norm of each column."""
        with np.errstate(over="ignore"):  # the solver refuses such sizes, with a message
            return np.sqrt(self.column_sums(self.matrix.data**2))

    @cached_property
    def rough_norms(self) -> Array:
        """The exact norms."""
        return self.norms

    def take_rows(self, indices: Indices) -> "Sparse":
        """H[indices, :]."""
        return Sparse(self.matrix[indices])

    def take_columns(self, indices: Indices) -> "Sparse":
        """H[:, indices]."""
        return Sparse(self.matrix[:, indices])

    def gram(self) -> Array:
        """HᵀH, as a dense array."""
        return (self._transpose @ self.matrix).toarray()

    def transposed(self) -> "Sparse":
        """Hᵀ."""
        return Sparse(self._transpose)

    def scaled(self, left: Array, right: Array) -> "Sparse":
        """diag(left)·H·diag(right)."""
        matrix = self.matrix.copy()
        matrix.data *= left[matrix.indices] * np.repeat(right, np.diff(matrix.indptr))
        matrix.eliminate_zeros()
        return Sparse(matrix)
