"""Theory beside simulation, along one parameter and for several values of another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.predictions import Measure, numbers_of, predicted
from sparse_cavity.studies.study import Common, Results

_CURVE_POINTS = 300


class Axis(NamedTuple):
    """A keyword of `Problem.of`, and the values that it takes."""

    parameter: str
    values: Sequence[Any]


class Point(NamedTuple):
    """A row of a sweep: the columns that name it, its problem, and where its results are."""

    labels: Row
    problem: Problem
    run: str


@dataclass(frozen=True)
class Sweep:
    """A line of problems for each value of `group`.

    Attributes
    ----------
    fixed
        The keywords of `Problem.of` that do not vary.
    axis, group
        What varies along each line, and from line to line.
    measures
        Each gives the columns `theory_MEASURE`, `MEASURE` and `MEASURE_se`.
    labels
        Columns that tell these rows from those of another sweep in the same table.
    """

    fixed: Mapping[str, Any]
    axis: Axis
    group: Axis | None = None
    measures: Sequence[Measure] = ("mse",)
    labels: Row = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[list[Point]]:
        """For each group its points in ascending order, without those that round to the same."""
        swept, lines, seen = self.axis.parameter, [], []
        for choice, label in self._groups():
            fixed = {**self.fixed, **choice}
            problems = [Problem.of(**fixed | {swept: value}) for value in self.axis.values]
            line = sorted({getattr(problem, swept): problem for problem in problems}.items())
            if line not in seen:
                seen.append(line)
                name = sha256(repr((self.measures, line[0], self.axis)).encode()).hexdigest()[:12]
                lines.append(
                    [
                        Point(label | {swept: value}, p, f"{name}/{p.size}/{p.nonzeros}")
                        for value, p in line
                    ]
                )
        return lines

    def _groups(self) -> list[tuple[Row, Row]]:
        """For each group its setting, and the columns that name it."""
        if not self.group:
            return [({}, self.labels)]
        name, values = self.group
        labels = [value if isinstance(value, int | float) else str(value) for value in values]
        for at, label in enumerate(list(labels)):
            if isinstance(label, str) and [str(value) for value in values].count(label) > 1:
                labels[at] = f"{label} {at + 1}"  # two sets of samples, say
        pairs = zip(values, labels, strict=True)
        return [({name: value}, self.labels | {name: label}) for value, label in pairs]

    @property
    def points(self) -> list[Point]:
        """The points of all lines, in the order of the rows."""
        return [point for line in self.lines for point in line]

    @cached_property
    def _problems(self) -> dict[str, list[Problem]]:
        """The problems of each run, in the order to solve them."""
        problems = defaultdict(list)
        for point in self.points:
            problems[point.run].append(point.problem)
        return {run: sorted(some, key=_solving_order) for run, some in problems.items()}

    def runs(self, common: Common, trials: int) -> dict[str, Run]:
        """A run for each line, and for each family of instances along it."""
        settings = common._asdict() | {"susceptibility": "chi" in self.measures}
        return {
            name: Run(Minimisers.of(problems, **settings), trials)
            for name, problems in self._problems.items()
        }

    def outcomes(self, point: Point, results: Results) -> dict[str, Array]:
        """Each measure at one point, with an entry for each trial."""
        at = self._problems[point.run].index(point.problem)
        return {name: values[:, at] for name, values in results[point.run].items()}

    def predicted(self) -> Table:
        """The theory at each point, for the whole numbers K and M that are simulated."""
        return [row for line in self.lines for row in self._theory(line, finer=False)]

    def curves(self) -> Table:
        """The theory at and between the points."""
        return [row for line in self.lines for row in self._theory(line, finer=True)]

    def _theory(self, line: list[Point], *, finer: bool) -> Table:
        swept, first = self.axis.parameter, line[0]
        at = numbers_of([point.problem for point in line])
        if finer:
            at = {name: _finer(values) for name, values in at.items()}
        return rows(
            **first.labels | {swept: at[swept]},
            **predicted(self.measures, at, first.problem.prior.distribution),
            theory_applies=first.problem.ensemble.independent,
        )

    def cost(self) -> Cost:
        """Of `predicted` and `curves`."""
        return Cost(seconds=0.1 * len(self.lines), megabytes=0)

    def measured(self, predicted: Iterator[Row], results: Results) -> Table:
        """The next rows of `predicted`, with each measure's mean over the trials."""
        table = []
        for point, known in zip(self.points, predicted, strict=False):
            outcomes = self.outcomes(point, results)
            row = {key: value for key, value in known.items() if not key.startswith("theory_")}
            for measure in self.measures:
                row[f"theory_{measure}"] = known[f"theory_{measure}"]
                row |= summary(measure, outcomes[measure])
            certificates = outcomes["certificate"]
            row |= {"trials": certificates.size, "certificate": float(certificates.max())}
            table.append(row | known)
        return table


def curves(sweeps: Iterable[Sweep]) -> Table:
    """The curves of several sweeps, in one table."""
    return [row for sweep in sweeps for row in sweep.curves()]


def _finer(values: Array) -> Array:
    """More values through the given ones, spaced geometrically between each two if positive."""
    count = values.size
    place = np.linspace(0, count - 1, (count - 1) * max(_CURVE_POINTS // count, 1) + 1)
    if np.ptp(values) == 0:
        return np.full(place.size, values[0])
    if values.min() > 0:
        return np.exp(np.interp(place, np.arange(count), np.log(values)))
    return np.interp(place, np.arange(count), values)


def _solving_order(problem: Problem) -> tuple[float, ...]:
    """Rows grow and penalties fall, which lets the solver carry each answer to the next."""
    weights = problem.lambda1, problem.sigma2, problem.lambda2
    return problem.measurements, problem.noise_var, *(-weight for weight in weights)
