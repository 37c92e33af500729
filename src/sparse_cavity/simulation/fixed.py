"""Experiments in which the matrix or the signal is not random."""

from typing import Literal

from sparse_cavity.simulation.experiment import Minimisers


class FixedRows(Minimisers):
    """`Minimisers` on a partial cosine transform that holds no random number.

    Its ensemble, one of the fast ones, gives only the singular values.
    """

    procedure = "sparse_cavity.simulation.procedures.fixed_rows"

    rows: Literal["inverses", "lowest"]
    """The frequencies: 1/1, 1/2, 1/3, ... modulo a prime, or 0, 1, 2, ..."""


class FixedPicture(Minimisers):
    """`Minimisers` with the wavelet coefficients of `picture.scene` as the signal."""

    procedure = "sparse_cavity.simulation.procedures.fixed_picture"

    pixels: bool = False
    """Keep the recovered picture."""

    def outcome_megabytes(self) -> float:
        return (
            super().outcome_megabytes() + 8e-6 * self.first.size * len(self.changes) * self.pixels
        )
