"""H with the mean of each column removed, without touching its entries."""

from functools import cached_property

import numpy as np

from sparse_cavity.designs.base import Design
from sparse_cavity.designs.dense import Dense
from sparse_cavity.designs.sparse import Sparse
from sparse_cavity.model.arguments import Array, Indices


class Centred(Design):
    """(I − uuᵀ)·H, for H = `inner` and the unit vector u = `direction`.

    A constant u removes the column means, and u ∝ √w their weighted means. `offsets` is Hᵀu.
    """

    def __init__(self, inner: Design, direction: Array) -> None:
        self.inner, self.direction, self.offsets = inner, direction, direction @ inner
        self.rows, self.size = inner.shape

    def matvec(self, x: Array) -> Array:
        """(I − uuᵀ)Hx."""
        return project_out(self.direction, self.inner @ x)

    def rmatvec(self, z: Array) -> Array:
        """Hᵀ(I − uuᵀ)z."""
        return project_out(self.direction, z.T).T @ self.inner

    __matmul__, __rmatmul__ = matvec, rmatvec

    @property
    def cost(self) -> float:
        """That of H, and two passes over a column."""
        return self.inner.cost + 20.0 * self.rows

    @property
    def column_cost(self) -> float:
        """That of H, and two passes over the column."""
        return self.inner.column_cost + 20.0 * self.rows

    def columns(self, indices: Indices) -> Array:
        """The centred columns, as a dense array."""
        return project_out(self.direction, self.inner.columns(indices))

    def take_columns(self, indices: Indices) -> "Centred":
        """The chosen columns, still centred lazily."""
        return Centred(self.inner.take_columns(indices), self.direction)

    @cached_property
    def norms(self) -> Array:
        """The norms of the centred columns, summed so that a large mean does not cancel."""
        inner = self.inner
        if not isinstance(inner, Sparse):
            return super().norms
        along, counts = self.direction[inner.matrix.indices], np.diff(inner.matrix.indptr)
        stored = inner.matrix.data - along * np.repeat(self.offsets, counts)
        elsewhere = np.maximum(1 - inner.column_sums(along**2), 0)
        elsewhere[counts == np.count_nonzero(self.direction)] = 0
        return np.sqrt(inner.column_sums(stored**2) + self.offsets**2 * elsewhere)

    @cached_property
    def rough_norms(self) -> Array:
        """The exact norms for a sparse H."""
        return self.norms if isinstance(self.inner, Sparse) else super().rough_norms

    @property
    def magnitudes(self) -> Array:
        """Those of H: the means are removed only after the product has been rounded."""
        return self.inner.magnitudes


def centre(design: Design, direction: Array) -> Design:
    """(I − uuᵀ)·H for the unit vector u = `direction`: at once if H is dense, and else lazily."""
    if isinstance(design, Sparse):
        design = _centre_full_columns(design, direction)
    if design.dense is None:
        return Centred(design, direction)
    # The second pass removes what the first left of a large mean.
    return Dense(project_out(direction, project_out(direction, design.dense)))


def _centre_full_columns(design: Sparse, direction: Array) -> Sparse:
    """Only a column with no zeros can have a mean that swamps its spread, as a date does."""
    counts = np.diff(design.matrix.indptr)
    full = counts == np.count_nonzero(direction)
    if not full.any():
        return design
    matrix = design.matrix.copy()
    matrix.data -= direction[matrix.indices] * np.repeat(full * (direction @ design), counts)
    return Sparse(matrix)


def project_out(direction: Array, values: Array) -> Array:
    """(I − uuᵀ)·values, for a vector or a matrix, and the unit vector u = `direction`."""
    part = np.multiply.outer(direction, direction @ values)
    return np.subtract(values, part, out=part)
