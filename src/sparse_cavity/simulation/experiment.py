"""What to do with each instance of a family. Describing it and its cost loads no solver."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log2
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Self

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Settings, SolverName
from sparse_cavity.simulation.costs import Cost, drawing_cost, in_turn, solving_cost
from sparse_cavity.simulation.instances import Family, Instance
from sparse_cavity.simulation.problem import Problem

# A signal counts as recovered if ‖x̂ − x0‖² is at most this share of ‖x0‖².
RECOVERED = 1e-6


class Experiment(Settings):
    """Problems that share their instances, and a procedure that measures something on each.

    Build one with `of`. A subclass names its procedure, holds its options, and states its cost.
    """

    procedure: ClassVar[str]
    """The module whose `outcomes(experiment, trial, instance)` yields a dict for each problem."""

    seed: int
    first: Problem
    changes: tuple[dict[str, Any], ...]
    """How each problem differs from the first, so that a prior's samples are stored once."""
    solver: SolverName = "auto"

    @classmethod
    def of(cls, problems: Sequence[Problem], **settings: Any) -> Self:
        """The experiment on `problems`, in that order. They share N, K, prior and ensemble."""
        first = dict(problems[0])
        changes = [{key: new for key, new in problem if new != first[key]} for problem in problems]
        return cls(first=problems[0], changes=tuple(changes), **settings)

    @cached_property
    def problems(self) -> list[Problem]:
        """A column of every outcome belongs to each."""
        return [Problem(**dict(self.first) | change) for change in self.changes]

    @cached_property
    def family(self) -> Family:
        """The instances, with enough rows for every problem."""
        return Family.of(self._largest, self.seed)

    def instance(self, trial: int, stored: Mapping[str, Array] | None = None) -> Instance:
        """What one trial solves: the family's instance, unless a subclass fixes a part of it."""
        return self.family.instance(trial, stored)

    @property
    def _largest(self) -> Problem:
        return max(self.problems, key=lambda problem: problem.measurements)

    @property
    def uses_solver(self) -> bool:
        """Whether the choice of `solver` matters. It does for an ℓ1 penalty on a dense matrix."""
        sparse_penalty = any(each.lambda1 and each.penalty.name == "l1" for each in self.problems)
        return sparse_penalty and self.first.ensemble.dense

    @abstractmethod
    def problem_cost(self, problem: Problem) -> Cost:
        """The work on one problem of one trial."""

    def cost(self) -> Cost:
        """One whole trial."""
        drawing, work = drawing_cost(self._largest), in_turn(*map(self.problem_cost, self.problems))
        return Cost(drawing.seconds + work.seconds, drawing.megabytes + work.megabytes)

    def outcome_megabytes(self) -> float:
        """What one trial leaves to store."""
        return 160e-6 * len(self.changes)

    def inner_axis(self) -> dict[str, Sequence[float]]:
        """If each outcome is a short vector, the name and the values of what it runs over."""
        return {}

    def describe(self) -> dict[str, Any]:
        """Plain data for a cache key, from which `restore` builds the experiment again."""
        kind = f"{type(self).__module__}:{type(self).__name__}"
        return {"kind": kind, "settings": self.model_dump(mode="json")}

    @staticmethod
    def restore(description: dict[str, Any]) -> "Experiment":
        """The inverse of `describe`."""
        return resolve_name(description["kind"]).model_validate(description["settings"])

    @property
    def modules(self) -> list[str]:
        """The code that a trial runs, with all that it imports."""
        return [type(self).__module__, self.procedure]


class Run(NamedTuple):
    """The first `trials` trials of an experiment."""

    experiment: Experiment
    trials: int


class Minimisers(Experiment):
    """Solve each problem, and measure the error of the certified answer."""

    procedure = "sparse_cavity.simulation.procedures.minimisers"

    susceptibility: bool = False
    """Measure χ̄ as well."""
    vectors: bool = False
    """Keep x0, x̂ and the cavity field."""

    def problem_cost(self, problem: Problem) -> Cost:
        seconds, megabytes = solving_cost(problem, self.solver)
        if self.susceptibility or self.vectors:
            seconds += 2e-10 * min(problem.measurements, problem.size) ** 3
        return Cost(seconds, megabytes)

    def outcome_megabytes(self) -> float:
        kept = 3 * 8e-6 * self.first.size * len(self.changes) * self.vectors
        return super().outcome_megabytes() + kept


class Thresholds(Experiment):
    """Bisect for the fewest rows that recover the signal."""

    procedure = "sparse_cavity.simulation.procedures.thresholds"

    def problem_cost(self, problem: Problem) -> Cost:
        typical = problem.model_copy(update={"measurements": problem.measurements // 2})
        seconds = 2 * log2(problem.size + 1) * solving_cost(typical, self.solver).seconds
        return Cost(seconds, solving_cost(problem, self.solver).megabytes)


class Thermal(Experiment):
    """Average over exp(−β × objective). Each outcome has an entry for each of `betas`."""

    procedure = "sparse_cavity.simulation.procedures.thermal"

    betas: tuple[float, ...]
    sweeps: int
    """Of each of the sampler's two chains, after its warm-up."""

    @property
    def uses_solver(self) -> bool:
        return False

    def inner_axis(self) -> dict[str, Sequence[float]]:
        return {"beta": self.betas}

    def problem_cost(self, problem: Problem) -> Cost:
        factorisations = len(self.betas) * (1 + 3 * self.sweeps)
        numbers = 6 * problem.size**2 + 5 * self.sweeps * problem.size
        return Cost(factorisations * (1e-4 + 3e-11 * problem.size**3), 8e-6 * numbers)
