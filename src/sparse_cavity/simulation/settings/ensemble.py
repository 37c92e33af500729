"""The distribution of H, as a config names it."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.ensembles import ENSEMBLES, INDEPENDENT_ENTRIES
from sparse_cavity.model.settings import Correlation, Real, Word
from sparse_cavity.model.spectra import marchenko_pastur_quantiles
from sparse_cavity.simulation.settings.named import NamedOrFile
from sparse_cavity.simulation.sources import matrix_in

_CORRELATIONS = ("row_correlation", "column_correlation")


class EnsembleSettings(NamedOrFile):
    """Dense random rows, a randomly signed partial transform (`fast_...`), or a fixed matrix."""

    what = "ensemble"
    kinds: ClassVar = dict.fromkeys(ENSEMBLES, ((), _CORRELATIONS)) | {
        "fast_gaussian": ((), ()),
        "fast_orthonormal": ((), ()),
        "fast_conditioned": (("condition_number",), ()),
        "file": (("path",), ()),
    }

    name: Annotated[str, Word] = "gaussian"
    row_correlation: Correlation = 0.0
    column_correlation: Correlation = 0.0
    condition_number: Annotated[Real, Field(ge=1, le=1e6)] | None = None

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        if self.path and not abs(self.matrix).max():
            raise ValueError(f"{self.path}: the matrix is all zeros")
        return self

    @property
    def fast(self) -> bool:
        """Whether H is a transform, applied in O(N log N) and never stored."""
        return self.name.startswith("fast_")

    @property
    def dense(self) -> bool:
        """Whether every entry of H is stored."""
        return isinstance(self.matrix, np.ndarray) if self.path else not self.fast

    @property
    def matrix(self) -> Any:
        """The user's own, dense or sparse."""
        return matrix_in(self.path, self.digest)

    def require_shape(self, rows: int, size: int) -> None:
        """Raise a ValueError unless the ensemble has matrices with that many rows and columns."""
        if self.path:
            most, columns = self.matrix.shape
            if size != columns or rows > most:
                raise ValueError(
                    f"{self.path} is {most} × {columns}, so size must be {columns} and alpha at "
                    f"most {most / columns:g}"
                )
        elif rows > size and self.name not in INDEPENDENT_ENTRIES:
            raise ValueError(f"alpha cannot exceed 1 for the {self.name} ensemble")

    def singular_values(self, rows: int, size: int) -> Array:
        """Those of a transform, scaled so that its columns have unit mean square norm.

        With a condition number they are evenly spaced in their logarithm.
        """
        if self.name == "fast_gaussian":
            return marchenko_pastur_quantiles(rows, size)
        shape = np.geomspace(self.condition_number or 1, 1, rows)
        return shape * np.sqrt(size / (shape @ shape))

    def __str__(self) -> str:
        details = {key.replace("_correlation", "s"): value for key, value in self.chosen().items()}
        return self._label(Path(self.path).name if self.path else self.name, details)
