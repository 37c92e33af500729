"""A user's own study: the keys of a block under `studies:`, and the sweep that they describe."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    model_validator,
)

from sparse_cavity.files.tables import Row
from sparse_cavity.model.settings import (
    Count,
    NonNegative,
    Real,
    Several,
    Whole,
    Word,
)
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.settings import EnsembleSettings, PenaltySettings
from sparse_cavity.studies.predictions import Measure, is_quick
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep, as_settings, between
from sparse_cavity.studies.varied import PARAMETERS, Alpha, Lambda1, Rho, Varied

_MOST_POINTS = 10_000
_CONTOUR_LINES = 25  # of the theory, across a heat map
_THEORY_SIZE = 10**6  # N for theory alone, at which rounding K and M changes nothing


def _alone(sweep: Any) -> Any:
    """One parameter needs no list around it, and then a message about it has no index."""
    return sweep if isinstance(sweep, list | tuple) else [Varied.model_validate(sweep)]


class Custom(Simulated):
    """Your own study. Curves are the cavity theory, and markers the mean over the trials with one
    standard error. On a heat map, colours are the simulation and contours the theory."""

    parts = ("curves",)

    size: Count | None = None
    nonzeros: Count | None = None
    rho: Rho | None = None
    alpha: Alpha | None = None
    offset: Real | None = None
    ensemble: EnsembleSettings = EnsembleSettings()
    penalty: PenaltySettings = PenaltySettings()
    lambda1: Lambda1 | None = None
    lambda2: NonNegative | None = None
    ratio: NonNegative | None = None
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0
    sweep: Annotated[tuple[Varied, ...], Field(min_length=1, max_length=2), BeforeValidator(_alone)]
    """One parameter for curves, or two for a heat map."""
    group: Varied | None = None
    measure: Several[Annotated[Measure, Word]] = ("mse",)
    against: Annotated[Measure, Word] | None = None
    """A measure to draw the others against, in place of the swept parameter."""
    trials: Annotated[Whole, Field(ge=0, le=10**7)] = 50

    @model_validator(mode="before")
    @classmethod
    def _size_for_theory(cls, given: Any) -> Any:
        if not isinstance(given, dict) or str(given.get("trials")) != "0":
            return given
        # K, or a file, fixes the size in another way.
        sized = {"size", "nonzeros"} & given.keys() or "path" in str(given.get("ensemble"))
        return given if sized else given | {"size": _THEORY_SIZE}

    @model_validator(mode="before")
    @classmethod
    def _with_swept_numbers(cls, given: Any) -> Any:
        """A number that is swept need not be given twice, as in `prior: power_law`."""
        # Whatever is malformed here gets its message when the fields are checked.
        with suppress(ValidationError, AttributeError):
            for each in filter(None, [*_alone(given.get("sweep")), given.get("group")]):
                given = Varied.model_validate(each).completing(given)
        return given

    @cached_property
    def held(self) -> Sweep:
        """The sweep. The second parameter of a heat map takes the place of the group."""
        axes = [Axis(each.parameter, each.values) for each in (*self.sweep, self.group) if each]
        self._check_axes(axes)
        if len(self.sweep) > 1:
            axes[1] = self._as_simulated(*axes[1])
        measures = dict.fromkeys([*self.measure, *filter(None, [self.against])])
        return Sweep(self._fixed(axes), *axes, measures=tuple(measures))  # type: ignore[arg-type, misc]

    def _as_simulated(self, name: str, values: Sequence[float]) -> Axis:
        """The rows of a heat map stand at the α or ρ that whole numbers give, as its columns do."""
        if name in ("alpha", "rho") and self.size:
            values = [round(value * self.size) / self.size or value for value in values]
        return Axis(name, sorted(set(values)))

    def _check_axes(self, axes: list[Axis]) -> None:
        if len(self.sweep) > 1 and (self.group or self.against):
            raise ValueError(
                "two swept parameters make a heat map, which takes no group or against"
            )
        if len({axis.parameter for axis in axes}) < len(axes):
            raise ValueError(f"{axes[0].parameter} cannot be both swept and grouped by")
        for name, values in axes[: len(self.sweep)]:
            if not all(isinstance(value, int | float) for value in values):
                raise ValueError(f"sweep: the values of {name} are not all numbers: use group")
            if len(self.sweep) > 1 and len(values) < 2:
                raise ValueError(f"sweep: a heat map needs at least two values of {name}")
        if np.prod([len(axis.values) for axis in axes]) > _MOST_POINTS:
            raise ValueError(f"a study is limited to {_MOST_POINTS:,} points")

    def _fixed(self, axes: list[Axis]) -> Row:
        fixed = {key: value for key in PARAMETERS if (value := getattr(self, key)) is not None}
        if self.ensemble.path:
            rows, size = self.ensemble.matrix.shape
            fixed = {"size": size} | fixed | {"alpha": self.alpha or rows / size}
        for key in ("size", "alpha", "lambda1"):
            if key not in {*fixed, *(axis.parameter for axis in axes)}:
                raise ValueError(f"{key} is required, as a key or as what is swept or grouped by")
        return fixed

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self.held]}

    def runs(self, common: Common) -> dict[str, Run]:
        runs = super().runs(common)
        return runs if self.trials else {}

    def theory(self) -> Tables:
        sweep = self.held
        if sweep.group and len(self.sweep) > 1 and is_quick(sweep.points[0].problem):
            name, values = sweep.group
            finer = as_settings(name, between(np.array(values), _CONTOUR_LINES))
            sweep = replace(sweep, group=self._as_simulated(name, finer))
        return super().theory() | {"curves": sweep.curves()}

    def tables(self, theory: Tables, results: Results) -> Tables:
        if self.trials:
            return super().tables(theory, results)
        return theory | {"main": [row | {"trials": 0} for row in theory["main"]]}
