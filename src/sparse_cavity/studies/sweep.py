"""Theory beside simulation, along one parameter and for several values of another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.costs import Cost, in_turn
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.parameters import CRITICAL, OPTIMAL, resolve
from sparse_cavity.studies.predictions import Measure, is_quick, predicted, prediction_cost
from sparse_cavity.studies.study import Common, Place, Results
from sparse_cavity.studies.translation import numbers_of

_CURVE_POINTS = 300
# Where each point needs a theory of its own: the most on one curve, and on all together.
_SEPARATE_POINTS, _ALL_SEPARATE_POINTS = 40, 200


class Axis(NamedTuple):
    """A setting of `resolve`, and the values that it takes."""

    parameter: str
    values: Sequence[Any]


class Point(NamedTuple):
    """A row of a sweep: the columns that name it, its problem, and where its results are."""

    labels: Row
    problem: Problem
    run: str


class _Line(NamedTuple):
    fixed: Row
    labels: Row
    points: list[Point]


@dataclass(frozen=True)
class Sweep:
    """A line of problems for each value of `group`.

    Attributes
    ----------
    fixed
        The settings of `resolve` that do not vary.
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
    def _lines(self) -> list[_Line]:
        """For each group its points in ascending order, without those that round to the same."""
        lines: dict[tuple[Problem, ...], _Line] = {}
        for choice, labels in self._groups():
            fixed = {**self.fixed, **choice}
            line = self._line(fixed, labels, self.axis.values)
            lines.setdefault(tuple(point.problem for point in line), _Line(fixed, labels, line))
        return list(lines.values())

    def _groups(self) -> list[tuple[Row, Row]]:
        """For each group its setting, and the columns that name it."""
        if not self.group:
            return [({}, self.labels)]
        name, values = self.group
        names = [value if isinstance(value, int | float) else str(value) for value in values]
        # Two sets of samples, say, have the same name.
        labels = [
            f"{label} {at + 1}" if isinstance(label, str) and names.count(label) > 1 else label
            for at, label in enumerate(names)
        ]
        pairs = zip(values, labels, strict=True)
        return [({name: value}, self.labels | {name: label}) for value, label in pairs]

    def _line(self, fixed: Row, labels: Row, values: Iterable[Any]) -> list[Point]:
        swept, points = self.axis.parameter, {}
        name = sha256(repr((fixed, self.axis, self.measures)).encode()).hexdigest()[:12]
        for given in values:
            settings = fixed | {swept: given}
            problem = resolve(settings)
            value = getattr(problem, swept, given)  # α and ρ are rounded
            found = [
                key for key in ("alpha", "lambda1") if settings.get(key) in (CRITICAL, OPTIMAL)
            ]
            # Problems are solved together if they share their instances and their penalty.
            run = f"{name}/{problem.size}/{problem.nonzeros}/{value if '.' in swept else ''}"
            points[value] = Point(labels | {swept: value} | problem.values_of(*found), problem, run)
        return [points[value] for value in sorted(points)]

    @property
    def points(self) -> list[Point]:
        """The points of all lines, in the order of the rows."""
        return [point for line in self._lines for point in line.points]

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

    def places(self) -> list[Place]:
        """Where each row's results are."""
        return [
            Place(point.run, self._problems[point.run].index(point.problem), point.labels)
            for point in self.points
        ]

    def outcomes(self, point: Point, results: Results) -> dict[str, Array]:
        """Each measure at one point, with an entry for each trial."""
        at = self._problems[point.run].index(point.problem)
        return {name: values[:, at] for name, values in results[point.run].items()}

    def predicted(self) -> Table:
        """The theory at each point, for the whole numbers K and M that are simulated."""
        return [row for line in self._lines for row in self._theory(line, finer=False)]

    def curves(self) -> Table:
        """The theory at the points and, unless each is costly, between them."""
        return [row for line in self._lines for row in self._theory(line, finer=True)]

    def _theory(self, line: _Line, *, finer: bool) -> Table:
        swept, points = self.axis.parameter, line.points
        first = points[0].problem
        at = numbers_of([point.problem for point in points])
        one_model = swept in at and not first.penalty.known
        nothing_found = points[0].labels.keys() <= {*line.labels, swept}
        quick = all(is_quick(point.problem) for point in points)
        if one_model and nothing_found and quick:
            at = {name: between(at[name], _CURVE_POINTS) for name in at} if finer else at
            return rows(**line.labels | {swept: at[swept]}, **predicted(self.measures, first, at))
        if finer and quick:
            about = min(_SEPARATE_POINTS, _ALL_SEPARATE_POINTS // len(self._lines))
            values = between(np.array([point.labels[swept] for point in points]), about)
            points = self._line(line.fixed, line.labels, as_settings(swept, values))
        return [row for point in points for row in rows(**point.labels, **self._at(point.problem))]

    @cached_property
    def _at(self) -> Callable[[Problem], Row]:
        """The theory of one problem. A costly one serves both its row and its curve."""
        return cache(partial(predicted, self.measures))

    def cost(self) -> Cost:
        """Of `predicted` and `curves`."""
        return in_turn(*(prediction_cost(point.problem) for point in self.points))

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


def between(values: Array, about: int) -> Array:
    """`about` as many values through the given ones, spaced geometrically if all are positive."""
    count = values.size
    place = np.linspace(0, count - 1, (count - 1) * max(about // count, 1) + 1)
    if np.ptp(values) == 0:
        return np.full(place.size, values[0])
    if values.min() > 0:
        return np.exp(np.interp(place, np.arange(count), np.log(values)))
    return np.interp(place, np.arange(count), values)


def as_settings(parameter: str, values: Array) -> list[float]:
    """Computed values as a user would give them: whole for a count, and free of rounding noise."""
    if parameter in ("size", "nonzeros"):
        return [round(value) for value in values.tolist()]
    return [float(f"{value:.12g}") for value in values]


def _solving_order(problem: Problem) -> tuple[float, ...]:
    """Rows grow and penalties fall, which lets the solver carry each answer to the next."""
    weights = problem.lambda1, problem.sigma2, problem.lambda2
    return problem.measurements, problem.noise_var, *(-weight for weight in weights)
