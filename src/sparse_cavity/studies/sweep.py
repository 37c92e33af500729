"""Theory beside simulation, along one parameter and for several values of another.

A user's study is exactly this, and the fixed figures that are such sweeps build one.
"""

from collections import defaultdict
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import model_validator

from sparse_cavity.files.tables import Row, Table, column, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, Settings, Several, Word
from sparse_cavity.simulation.experiment import Experiment, Point, Run
from sparse_cavity.simulation.instances import Family
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.base import Common, Results, Simulated, Tables
from sparse_cavity.studies.case import Case, Parameters
from sparse_cavity.studies.measures import Measure, predicted

Numeric = Literal[
    "alpha", "rho", "nonzeros", "size", "lambda1", "lambda2", "ratio", "sigma2", "noise_var"
]
_MOST_POINTS = 10_000


class Axis(Settings):
    parameter: Annotated[Numeric, Word]
    values: Several[Any]


class Group(Settings):
    parameter: Annotated[Literal[Numeric, "prior", "ensemble"], Word]
    values: Several[Any]


class Sweep(Parameters, Simulated):
    """Your own study. Curves are the cavity theory, and markers the mean over the trials with one
    standard error."""

    plot = "sweep"
    parts = ("curves",)

    trials: Count = 50
    sweep: Axis
    group: Group | None = None
    measure: Several[Annotated[Measure, Word]] = ("mse",)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.group and self.group.parameter == self.sweep.parameter:
            raise ValueError(f"{self.sweep.parameter} cannot be both swept and grouped by")
        if len(self.sweep.values) * len(self.group.values if self.group else [0]) > _MOST_POINTS:
            raise ValueError(f"a study is limited to {_MOST_POINTS:,} points")
        _ = self.lines
        return self

    @cached_property
    def lines(self) -> list[list[Case]]:
        """For each group its cases in ascending order, without those that round to the same."""
        fixed = {key: getattr(self, key) for key in Parameters.model_fields}
        fixed = {key: value for key, value in fixed.items() if value is not None}
        swept, group = self.sweep.parameter, self.group
        lines = []
        for choice in [{group.parameter: value} for value in group.values] if group else [{}]:
            cases = [Case(**fixed | choice | {swept: value}) for value in self.sweep.values]
            distinct = {case.real_values()[swept]: case for case in cases}
            if (line := [distinct[value] for value in sorted(distinct)]) not in lines:
                lines.append(line)
        return lines

    def _group_label(self, index: int) -> Row:
        if not self.group:
            return {}
        name, case = self.group.parameter, self.lines[index][0]
        if name not in ("prior", "ensemble"):
            return {name: getattr(case, name)}
        labels = [str(getattr(line[0], name)) for line in self.lines]
        twins = labels.count(labels[index]) > 1  # two sets of samples, say
        return {name: labels[index] + f" {index + 1}" * twins}

    @cached_property
    def _layout(self) -> dict[str, tuple[Case, list[Point]]]:
        """A run for each line and each size of instance, its points in the order to solve them."""
        cases = defaultdict(list)
        for index, line in enumerate(self.lines):
            for case in line:
                cases[_run_name(index, case)].append(case)
        return {
            name: (some[0], sorted((case.point for case in some), key=_solving_order))
            for name, some in cases.items()
        }

    def runs(self, common: Common) -> dict[str, Run]:
        runs = {}
        for name, (case, points) in self._layout.items():
            family = Family(
                seed=common.seed,
                size=case.size,
                nonzeros=case.count,
                prior=case.prior,
                ensemble=case.ensemble,
                rows=points[-1].measurements,
            )
            experiment = Experiment(
                kind="response" if "chi" in self.measure else "errors",
                family=family,
                points=tuple(points),
                solver=self.solver,
            )
            runs[name] = Run(experiment, self.trials)
        return runs

    def theory(self) -> Tables:
        main: Table = []
        curves: Table = []
        for index, line in enumerate(self.lines):
            real = [case.real_values() for case in line]
            exact = {name: column(real, name) for name in real[0]}
            for table, at in ((main, exact), (curves, self._finer(exact))):
                table += rows(
                    **self._group_label(index),
                    **{self.sweep.parameter: at[self.sweep.parameter]},
                    **predicted(self.measure, at, line[0].prior.distribution),
                    theory_applies=line[0].ensemble.independent,
                )
        return {"main": main, "curves": curves}

    def _finer(self, exact: dict[str, Array]) -> dict[str, Array]:
        """About 300 points through the simulated ones, spaced geometrically between each two."""
        count = exact["size"].size
        place = np.linspace(0, count - 1, (count - 1) * max(300 // count, 1) + 1)

        def between(values: Array) -> Array:
            if np.ptp(values) == 0:
                return np.full(place.size, values[0])
            if values.min() > 0:
                return np.exp(np.interp(place, np.arange(count), np.log(values)))
            return np.interp(place, np.arange(count), values)

        return {name: between(values) for name, values in exact.items()}

    def tables(self, theory: Tables, results: Results) -> Tables:
        main = []
        cases = [(index, case) for index, line in enumerate(self.lines) for case in line]
        for (index, case), known in zip(cases, theory["main"], strict=True):
            name = _run_name(index, case)
            measured, at = results[name], self._layout[name][1].index(case.point)
            row = {key: value for key, value in known.items() if not key.startswith("theory_")}
            for measure in self.measure:
                row[f"theory_{measure}"] = known[f"theory_{measure}"]
                row |= summary(measure, measured[measure][:, at])
            row |= {
                "trials": self.trials,
                "certificate": float(measured["certificate"][:, at].max()),
            }
            main.append(row | known)
        return {"main": main, "curves": theory["curves"]}


def _run_name(index: int, case: Case) -> str:
    return f"{index}/{case.size}/{case.count}"


def _solving_order(point: Point) -> tuple[float, ...]:
    """Rows grow and penalties fall, which lets the solver carry each answer to the next."""
    return point.measurements, point.noise_var, -point.lambda1, -point.sigma2, -point.lambda2
