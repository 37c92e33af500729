"""Experiments in which the matrix or the signal is not random."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from math import isqrt
from typing import Literal

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.simulation.experiment import Minimisers
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.picture import haar, scene


class FixedRows(Minimisers):
    """`Minimisers` on a partial cosine transform that holds no random number.

    Its ensemble, one of the fast ones, gives only the singular values.
    """

    rows: Literal["inverses", "lowest"]
    """The frequencies: 1/1, 1/2, 1/3, ... modulo a prime, or 0, 1, 2, ..."""

    def instance(self, trial: int, stored: Mapping[str, Array] | None = None) -> Instance:
        """The trial's signal and noise, with every sign +1 and the frequencies in a fixed order."""
        size = self.first.size
        frequencies = inverses(size) if self.rows == "inverses" else np.arange(size)
        matrix = np.stack([np.ones(size, int), frequencies])
        return replace(super().instance(trial, stored), matrix=matrix)


class FixedPicture(Minimisers):
    """`Minimisers` with the wavelet coefficients of `picture.scene` as the signal."""

    procedure = "sparse_cavity.simulation.procedures.fixed_picture"

    pixels: bool = False
    """Keep the recovered picture."""

    def instance(self, trial: int, stored: Mapping[str, Array] | None = None) -> Instance:
        """The trial's matrix and noise, with the picture as its signal."""
        signal = haar(scene(isqrt(self.first.size))).ravel()
        return replace(super().instance(trial, stored), signal=signal)

    def outcome_megabytes(self) -> float:
        return (
            super().outcome_megabytes() + 8e-6 * self.first.size * len(self.changes) * self.pixels
        )


def inverses(size: int) -> Indices:
    """The numbers below `size`, ordered as 1/1, 1/2, ... modulo the next prime, and 0 last.

    Any first part of them is spread evenly, with no period, so the columns are nearly orthogonal.
    """
    prime = next(n for n in count(max(size, 2)) if all(n % d for d in range(2, isqrt(n) + 1)))
    ordered = np.array([*(pow(j, -1, prime) for j in range(1, prime)), 0])
    return ordered[ordered < size]
