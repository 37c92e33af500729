"""What a solver may ask of H, and how each answer follows from products alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from sparse_cavity.model.arguments import Array, Indices

_FEW_PRODUCTS = 100  # up to this many, exact column norms cost less than a solve
_PROBES = 8  # each column's norm to 25%
_ALIKE = 0.9  # mean over root mean square of those estimates; equal columns give 0.97
_DIAGONAL = 1e-13  # how far HHᵀ may be from diagonal, relative to its largest entry


class Design(ABC):
    """A real M × N matrix H. `design @ x` and `z @ design` work as for an array.

    A subclass sets `rows` and `size`, gives the two products, and overrides whatever it can do
    more cheaply than by products.
    """

    __array_ufunc__ = None  # makes NumPy leave `z @ design` to __rmatmul__

    rows: int
    """M."""
    size: int
    """N."""
    dense: Array | None = None
    """The entries as a read-only array in row order, if they are stored that way."""
    single_precision = False
    """Whether the products of float32 vectors are computed in float32, and so more quickly."""

    @abstractmethod
    def matvec(self, x: Array) -> Array:
        """Hx, as a new vector."""

    @abstractmethod
    def rmatvec(self, z: Array) -> Array:
        """Hᵀz, as a new vector."""

    def __matmul__(self, x: Array) -> Array:
        return self.matvec(x) if x.ndim == 1 else np.array([self.matvec(each) for each in x.T]).T

    def __rmatmul__(self, z: Array) -> Array:
        return self.rmatvec(z) if z.ndim == 1 else np.array([self.rmatvec(each) for each in z])

    @property
    def shape(self) -> tuple[int, int]:
        """(M, N)."""
        return self.rows, self.size

    @property
    def cost(self) -> float:
        """The time of a product, in multiply-adds of a matrix product. By default an FFT's."""
        return 1e5 + 100.0 * max(self.shape)

    @property
    def column_cost(self) -> float:
        """The time to gather one column, in the same unit."""
        return self.cost

    def columns(self, indices: Indices) -> Array:
        """H[:, indices], as a dense array in row order."""
        block = np.empty((self.rows, len(indices)))
        for place, index in enumerate(indices):
            block[:, place] = self.matvec(_basis_vector(self.size, index))
        return block

    @cached_property
    def norms(self) -> Array:
        """The Euclidean norm of each column. From products alone this takes min(M, N) of them."""
        if self.size <= self.rows:
            columns = (self.matvec(_basis_vector(self.size, j)) for j in range(self.size))
            return np.array([np.linalg.norm(column) for column in columns])
        squares = np.zeros(self.size)
        for i in range(self.rows):
            squares += self.rmatvec(_basis_vector(self.rows, i)) ** 2
        return np.sqrt(squares)

    @cached_property
    def rough_norms(self) -> Array:
        """`norms` if they are cheap, and else estimates: one for all unless they plainly differ."""
        if min(self.shape) <= _FEW_PRODUCTS:
            return self.norms
        if self.row_spectrum is not None:
            return np.full(self.size, np.sqrt(self.row_spectrum.sum() / self.size))
        rng = np.random.default_rng(0)
        probes = (self.rmatvec(rng.standard_normal(self.rows)) for _ in range(_PROBES))
        norms = np.sqrt(sum(image**2 for image in probes) / _PROBES)
        unit = np.linalg.norm(norms) / np.sqrt(self.size)
        return norms if norms.mean() < _ALIKE * unit else np.full(self.size, unit)

    @property
    def magnitudes(self) -> Array:
        """m such that the rounding error of Hx is about ε·Σ m_j|x_j|."""
        return self.rough_norms

    @cached_property
    def row_spectrum(self) -> Array | None:
        """The diagonal of HHᵀ if the rows are orthogonal and not zero, and otherwise None.

        One vector of random signs reads off the diagonal, and a second vector checks it.
        """
        if self.rows > self.size:
            return None
        signs, check = random_signs(self.rows, 1), np.random.default_rng(2).random(self.rows) - 0.5
        diagonal = signs * self.matvec(self.rmatvec(signs))
        if not diagonal.min() > _DIAGONAL * diagonal.max():
            return None
        error = np.abs(self.matvec(self.rmatvec(check)) - diagonal * check).max()
        return diagonal if error <= _DIAGONAL * diagonal.max() else None

    def take_rows(self, indices: Indices) -> "Design":
        """H[indices, :], for example a fold of a cross-validation."""
        return Products(
            (len(indices), self.size),
            lambda x: self.matvec(x)[indices],
            lambda z: self.rmatvec(_spread(z, indices, self.rows)),
        )

    def take_columns(self, indices: Indices) -> "Design":
        """H[:, indices], in the same form as H."""
        return Products(
            (self.rows, len(indices)),
            lambda x: self.matvec(_spread(x, indices, self.size)),
            lambda z: self.rmatvec(z)[indices],
        )

    def gram(self) -> Array:
        """HᵀH, as a dense array. From products alone this takes 2N of them."""
        columns = (self.matvec(_basis_vector(self.size, j)) for j in range(self.size))
        return np.array([self.rmatvec(column) for column in columns])

    def transposed(self) -> "Design":
        """Hᵀ."""
        return Products((self.size, self.rows), self.rmatvec, self.matvec)

    def scaled(self, left: Array, right: Array) -> "Design":
        """diag(left)·H·diag(right)."""
        return Products(
            self.shape,
            lambda x: left * self.matvec(right * x),
            lambda z: right * self.rmatvec(left * z),
        )


class Products(Design):
    """The matrix of a given `shape` whose products are two trusted functions."""

    def __init__(
        self,
        shape: tuple[int, int],
        forward: Callable[[Array], Array],
        adjoint: Callable[[Array], Array],
    ) -> None:
        self.rows, self.size = shape
        self._forward, self._adjoint = forward, adjoint

    def matvec(self, x: Array) -> Array:
        """Hx."""
        return self._forward(x)

    def rmatvec(self, z: Array) -> Array:
        """Hᵀz."""
        return self._adjoint(z)


def random_signs(size: int, seed: int) -> Array:
    """A probe of ±1. It is seeded, so that a solve repeats bit for bit."""
    return 2.0 * np.random.default_rng([seed, size]).integers(2, size=size, dtype=np.int8) - 1


def require_matrix(shape: tuple[int, ...]) -> tuple[int, int]:
    """(M, N), or a ValueError if `shape` is not that of a matrix with entries."""
    if len(shape) != 2 or not (shape[0] and shape[1]):
        raise ValueError(f"H must be a non-empty matrix, got shape {shape}")
    return int(shape[0]), int(shape[1])


def one_per_row(name: str, values: Array, rows: int) -> Array:
    """`values` as a new vector, or a ValueError unless it has an entry for each row of H."""
    if values.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"{name} must have one entry for each of the {rows} rows of H, got shape {values.shape}"
        )
    return values.flatten()


def _spread(values: Array, indices: Indices, size: int) -> Array:
    """The adjoint of taking `indices`, which may repeat."""
    return np.bincount(indices, values, size).astype(float, copy=False)


def _basis_vector(size: int, index: int) -> Array:
    vector = np.zeros(size)
    vector[index] = 1
    return vector
