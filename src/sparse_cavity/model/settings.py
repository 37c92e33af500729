"""The types that settings are made of."""

import re
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from sparse_cavity.model.methods import Method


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


def _whole(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", value.strip()):
        raise ValueError(
            f"the point in {value} could separate thousands: write {value.replace('.', '')} or "
            f"{value.split('.')[0]}"
        )
    return _number(value)


def _word(value: Any) -> Any:
    return value.strip().lower().replace("-", "_") if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    if isinstance(value, dict) and {"from", "to"} & value.keys():
        if not {"from", "to", "count"} <= value.keys() <= {"from", "to", "count", "scale"}:
            raise ValueError("a range has the keys from, to and count, and may have scale")
        return Range.model_validate(value).values()
    if isinstance(value, np.ndarray):
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _distinct(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(value for at, value in enumerate(values) if value not in values[:at])


Word = BeforeValidator(_word)
Real = Annotated[float, BeforeValidator(_number), Field(ge=-1e30, le=1e30)]
Whole = Annotated[int, BeforeValidator(_whole)]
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
    """Frozen, checked values. A key that is not declared is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True, validate_default=True
    )

    def values_of(self, *names: str) -> dict[str, Any]:
        """Some of the settings, as keywords for a call."""
        return {name: getattr(self, name) for name in names}


class Range(Settings):
    """`{from: 1e-4, to: 1, count: 20, scale: log}`, in place of any list of numbers."""

    start: Real = Field(alias="from")
    to: Real
    count: Annotated[Whole, Field(ge=2, le=1000)]
    scale: Annotated[Literal["linear", "log"], Word] = "linear"

    def values(self) -> list[float]:
        """Evenly spaced, with both ends, and free of rounding noise."""
        if self.scale == "log" and min(self.start, self.to) <= 0:
            raise ValueError("a range with scale: log must be from and to positive numbers")
        space = np.geomspace if self.scale == "log" else np.linspace
        return [float(f"{value:.12g}") for value in space(self.start, self.to, self.count)]
