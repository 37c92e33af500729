"""A user's own study: the keys of a block under `studies:`, and the sweep that they describe."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from sparse_cavity.model.settings import Count, NonNegative, Positive, Settings, Several, Word
from sparse_cavity.simulation.settings import EnsembleSettings
from sparse_cavity.studies.predictions import Measure
from sparse_cavity.studies.study import Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep

Numeric = Literal[
    "alpha", "rho", "nonzeros", "size", "lambda1", "lambda2", "ratio", "sigma2", "noise_var"
]
_MOST_POINTS = 10_000


class Swept(Settings):
    parameter: Annotated[Numeric, Word]
    values: Several[Any]


class Grouped(Settings):
    parameter: Annotated[Literal[Numeric, "prior", "ensemble"], Word]
    values: Several[Any]


class Custom(Simulated):
    """Your own study. Curves are the cavity theory, and markers the mean over the trials with one
    standard error."""

    parts = ("curves",)

    size: Count | None = None
    nonzeros: Count | None = None
    rho: Annotated[Positive, Field(le=1)] | None = None
    alpha: Positive | None = None
    ensemble: EnsembleSettings = EnsembleSettings()
    lambda1: NonNegative | None = None
    lambda2: NonNegative | None = None
    ratio: NonNegative | None = None
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0
    sweep: Swept
    group: Grouped | None = None
    measure: Several[Annotated[Measure, Word]] = ("mse",)

    def _axis(self, axis: Swept | Grouped) -> Axis:
        kind = TypeAdapter(Custom.model_fields[axis.parameter].rebuild_annotation())
        return Axis(axis.parameter, [kind.validate_python(value) for value in axis.values])

    @cached_property
    def held(self) -> Sweep:
        if self.group and self.group.parameter == self.sweep.parameter:
            raise ValueError(f"{self.sweep.parameter} cannot be both swept and grouped by")
        if len(self.sweep.values) * len(self.group.values if self.group else [0]) > _MOST_POINTS:
            raise ValueError(f"a study is limited to {_MOST_POINTS:,} points")
        others = {"trials", "solver", "sweep", "group", "measure"}
        fixed = {key: value for key, value in self if key not in others and value is not None}
        group = self._axis(self.group) if self.group else None
        return Sweep(fixed, self._axis(self.sweep), group, self.measure)

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self.held]}

    def theory(self) -> Tables:
        return super().theory() | {"curves": self.held.curves()}
