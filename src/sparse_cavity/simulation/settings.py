"""How a config names a prior and an ensemble."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from sparse_cavity.files.arrays import read_samples
from sparse_cavity.model.ensembles import ENSEMBLES, INDEPENDENT_ENTRIES
from sparse_cavity.model.named_priors import prior_named
from sparse_cavity.model.priors import Prior
from sparse_cavity.model.settings import Correlation, Positive, Real, Settings, Word

_Samples = Annotated[tuple[Real, ...], Field(max_length=10**6)]


class _Named(Settings):
    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


def _read(samples: Any) -> Any:
    """A file stands for the numbers in it, so that cache keys follow its contents."""
    if isinstance(samples, str | Path):
        return read_samples(Path(samples).expanduser()).tolist()
    return samples


class PriorSettings(_Named):
    """The distribution of the nonzeros, as a config names it."""

    name: Annotated[str, Word] = "gaussian"
    scale: Positive = 1.0
    gamma: Real | None = None
    samples: Annotated[_Samples | None, BeforeValidator(_read)] = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.distribution
        return self

    @cached_property
    def distribution(self) -> Prior:
        return prior_named(self.name, self.scale, self.gamma, self.samples)

    def __str__(self) -> str:
        return self.name + _details(gamma=self.gamma, scale=None if self.scale == 1 else self.scale)


class EnsembleSettings(_Named):
    """The distribution of H, as a config names it."""

    name: Annotated[str, Word] = "gaussian"
    row_correlation: Correlation = 0.0
    column_correlation: Correlation = 0.0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.name not in ENSEMBLES:
            raise ValueError(f"unknown ensemble {self.name!r}: choose from {', '.join(ENSEMBLES)}")
        return self

    @property
    def independent(self) -> bool:
        correlated = self.row_correlation or self.column_correlation
        return self.name in INDEPENDENT_ENTRIES and not correlated

    def __str__(self) -> str:
        rows, columns = self.row_correlation or None, self.column_correlation or None
        return self.name + _details(rows=rows, columns=columns)


def _details(**values: float | None) -> str:
    parts = [f"{key} {value:g}" for key, value in values.items() if value is not None]
    return f" ({', '.join(parts)})" if parts else ""
