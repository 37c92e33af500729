"""A randomly signed partial cosine transform with given singular values."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft

from sparse_cavity.designs.base import Design
from sparse_cavity.model.arguments import Array, Indices, finite, positive


class PartialTransform(Design):
    """H = diag(singular_values)·C[frequencies, :]·diag(signs), applied in O(N log N).

    C is the orthonormal DCT-II of size N, so the three factors are the SVD of H.

    Parameters
    ----------
    signs
        N values, each +1 or −1.
    frequencies
        M different rows of C.
    singular_values
        One positive value for each row, or one for all.
    """

    single_precision = True

    def __init__(self, signs: ArrayLike, frequencies: ArrayLike, singular_values: ArrayLike):
        self.signs = finite("signs", signs).astype(np.float32)  # exact, and keeps either precision
        self.frequencies = np.asarray(frequencies, np.intp)
        self.rows, self.size = self.frequencies.size, self.signs.size
        if self.signs.ndim != 1 or (np.abs(self.signs) != 1).any():
            raise ValueError("signs must be a vector of +1 and −1")
        if (
            self.frequencies.ndim != 1
            or not self.rows
            or not 0 <= self.frequencies.min() <= self.frequencies.max() < self.size
            or np.bincount(self.frequencies).max() > 1
        ):
            raise ValueError(f"frequencies must be different whole numbers below {self.size}")
        self.singular_values = positive("singular_values", singular_values) * np.ones(self.rows)

    def matvec(self, x: Array) -> Array:
        """Hx, in the precision of x."""
        image = fft.dct(self.signs * x, norm="ortho", overwrite_x=True).take(self.frequencies)
        image *= self._values(x)
        return image

    def rmatvec(self, z: Array) -> Array:
        """Hᵀz, in the precision of z."""
        spectrum = np.append(self._values(z) * z, np.float32(0)).take(self._places)
        preimage = fft.idct(spectrum, norm="ortho", overwrite_x=True)
        preimage *= self.signs
        return preimage

    @property
    def column_cost(self) -> float:
        """A division and an indirect load for each entry."""
        return 150.0 * self.rows

    def _values(self, vector: Array) -> Array:
        return self._single_values if vector.dtype == np.float32 else self.singular_values

    @cached_property
    def _single_values(self) -> Array:
        return self.singular_values.astype(np.float32)

    @cached_property
    def _places(self) -> Indices:
        """The row of each frequency, or M if it has none. Gathering is quicker than scattering."""
        places = np.full(self.size, self.rows)
        places[self.frequencies] = np.arange(self.rows)
        return places

    def columns(self, indices: Indices) -> Array:
        """H[:, indices], from C_kj = √(2/N)·cos(πk(2j + 1)/2N), with 1/√N in row 0."""
        period = 4 * self.size
        cosines = np.cos(np.arange(period) * (2 * np.pi / period))
        block = cosines.take(np.outer(self.frequencies, 2 * np.asarray(indices) + 1) % period)
        block *= self._amplitudes[:, None]
        block *= self.signs[indices]
        return block

    @property
    def _amplitudes(self) -> Array:
        return self.singular_values * np.sqrt(np.where(self.frequencies, 2, 1) / self.size)

    @cached_property
    def norms(self) -> Array:
        """The column norms, by cos²θ = (1 + cos 2θ)/2 and one Fourier transform."""
        halves = np.zeros(self.size, complex)
        phases = np.exp(-1j * np.pi * self.frequencies / self.size)
        halves[self.frequencies] = self._amplitudes**2 / 2 * phases
        return np.sqrt(np.maximum(np.abs(halves).sum() + fft.fft(halves).real, 0))

    @cached_property
    def row_spectrum(self) -> Array:
        """The squared singular values."""
        return self.singular_values**2
