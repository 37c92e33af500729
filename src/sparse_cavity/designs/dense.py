"""H as an array."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.designs.base import Design, require_matrix
from sparse_cavity.model.arguments import Array, Indices, real_array


class Dense(Design):
    """A matrix held as float64 in row order. It is copied only if it comes in another form."""

    dense: Array

    def __init__(self, H: ArrayLike) -> None:
        matrix = real_array("H", H)
        self.rows, self.size = require_matrix(matrix.shape)
        self.dense = np.ascontiguousarray(matrix).view()
        self.dense.flags.writeable = False

    def matvec(self, x: Array) -> Array:
        """Hx."""
        return self.dense @ x

    def rmatvec(self, z: Array) -> Array:
        """Hᵀz."""
        return z @ self.dense

    __matmul__, __rmatmul__ = matvec, rmatvec

    @property
    def cost(self) -> float:
        """Memory limits a product with a vector to a fraction of the speed of a matrix product."""
        return 5e4 + 4.0 * self.dense.size

    def columns(self, indices: Indices) -> Array:
        """H[:, indices]."""
        return self.dense.take(indices, axis=1)

    @cached_property
    def norms(self) -> Array:
        """The Euclidean norm of each column."""
        return np.sqrt(np.einsum("ij,ij->j", self.dense, self.dense))

    @cached_property
    def rough_norms(self) -> Array:
        """The exact norms."""
        return self.norms

    def take_rows(self, indices: Indices) -> "Dense":
        """H[indices, :]."""
        return Dense(self.dense[indices])

    def take_columns(self, indices: Indices) -> "Dense":
        """H[:, indices]."""
        return Dense(self.columns(indices))

    def gram(self) -> Array:
        """HᵀH."""
        return self.dense.T @ self.dense

    def transposed(self) -> "Dense":
        """Hᵀ."""
        return Dense(self.dense.T)

    def scaled(self, left: Array, right: Array) -> "Dense":
        """diag(left)·H·diag(right)."""
        matrix = self.dense * right
        matrix *= left[:, None]
        return Dense(matrix)
