"""The types that settings are made of, and how a config names a prior and an ensemble."""

from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sparse_cavity.model.ensembles import ENSEMBLES, INDEPENDENT_ENTRIES
from sparse_cavity.model.methods import Method
from sparse_cavity.model.named_priors import prior_named
from sparse_cavity.model.priors import Prior


def _number(value: Any) -> Any:
    """YAML reads 1e-6 as text, and `--config` passes every number as text."""
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    if isinstance(value, str) and not value.strip().isdecimal():
        try:
            return float(value)
        except ValueError:
            raise ValueError(f"must be a number, such as 0.5 or 1e-6, not {value!r}") from None
    return value


def _word(value: Any) -> Any:
    return value.strip().lower().replace("-", "_") if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _distinct(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(value for at, value in enumerate(values) if value not in values[:at])


Word = BeforeValidator(_word)
Real = Annotated[float, BeforeValidator(_number), Field(ge=-1e30, le=1e30)]
Whole = Annotated[int, BeforeValidator(_number)]
NonNegative = Annotated[Real, Field(ge=0)]
Positive = Annotated[Real, Field(gt=0)]
Density = Annotated[Real, Field(gt=0, lt=1)]
Correlation = Annotated[Real, Field(gt=-1, lt=1)]
Count = Annotated[Whole, Field(ge=1, le=10**7)]
Seed = Annotated[Whole, Field(ge=0)]
SolverName = Annotated[Method, Word]
_Item = TypeVar("_Item")
Several = Annotated[
    tuple[_Item, ...],
    BeforeValidator(_listed),
    Field(min_length=1, max_length=1000),
    AfterValidator(_distinct),
]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class _Named(Settings):
    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class PriorSettings(_Named):
    name: Annotated[str, Word] = "gaussian"
    scale: Positive = 1.0
    gamma: Real | None = None
    samples: Annotated[tuple[Real, ...], Field(max_length=10**6)] | None = None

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
