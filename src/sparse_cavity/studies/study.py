"""What the pipeline asks of a study, and what a study asks of the sweeps and searches it holds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from pydantic import model_validator

from sparse_cavity.files.tables import Row, Table
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, Settings, SolverName
from sparse_cavity.simulation.costs import Cost, in_turn
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.settings import PriorSettings

Tables = dict[str, Table]
# For each run, each measure as an array with a row for each trial and a column for each problem.
Results = dict[str, dict[str, Array]]


class Common(NamedTuple):
    """The top-level settings."""

    seed: int = 2015
    solver: SolverName = "cvxopt"


class Place(NamedTuple):
    """Where a table's row has its results: the run, and the column of that run's outcomes."""

    run: str
    column: int
    labels: Row
    """The columns that name the row."""


class Comparison(Protocol):
    """Rows of theory, and the simulations to set beside them: a `Sweep` or a `Search`."""

    def runs(self, common: Common, trials: int) -> dict[str, Run]:
        """The simulations, under names that tell them from those of any other comparison."""

    def places(self) -> list[Place]:
        """One for each row."""

    def predicted(self) -> Table:
        """The rows, with the theory's columns alone."""

    def measured(self, predicted: Iterator[Row], results: Results) -> Table:
        """Take its own rows from `predicted`, and add the simulation's columns."""

    def cost(self) -> Cost:
        """Of its theory."""


class Study(Settings):
    """The settings of one target, and the tables that they give.

    The fields of a subclass are its config section, and its docstring is its caption.
    """

    name: ClassVar[str]
    """Of its config section and of its files, if it is built in."""
    extended: ClassVar[bool] = False
    """Whether a bare `snakemake` leaves it out."""
    smoke: ClassVar[Mapping[str, Any]] = {}
    """Settings at which it builds in a second or two."""
    parts: ClassVar[tuple[str, ...]] = ()
    """Its tables besides "main". They are published as NAME.PART.csv."""
    documents: ClassVar[tuple[str, ...]] = ()
    """The suffixes of any text files that its plot module writes."""
    uses: ClassVar[tuple[str, ...]] = ()
    """Other targets, whose results `extend` takes in where they are available."""

    def runs(self, common: Common) -> dict[str, Run]:
        """The simulations that `tables` needs, by name."""
        return {}

    def places(self) -> list[Place]:
        """The rows that have results, in the order of the tables."""
        return []

    def theory(self) -> Tables:
        """All that needs no simulation. It must not depend on `trials` or `solver`."""
        return {}

    def cost(self) -> Cost:
        """Of `theory`."""
        return Cost(seconds=1, megabytes=0)

    def tables(self, theory: Tables, results: Results) -> Tables:
        """The tables to publish and to draw."""
        return theory

    def extend(self, tables: Tables, others: Mapping[str, Any]) -> Tables:
        """Add to `tables` from `others`: the settings and the tables of those it `uses`."""
        return tables


class Simulated(Study):
    """A study that sets simulations beside its theory. It stacks its comparisons into tables."""

    prior: PriorSettings = PriorSettings()
    trials: Count = 50
    solver: SolverName | None = "auto"
    """None stands for the top-level `solver`."""

    def comparisons(self) -> Mapping[str, Sequence[Comparison]]:
        """For each table, the sweeps and searches that give its rows."""
        return {}

    @model_validator(mode="after")
    def _check_runs(self) -> Self:
        """Making the runs checks every problem, before any job starts."""
        runs = self.runs(Common(seed=0, solver="auto")).values()
        used = any(run.experiment.uses_solver for run in runs)
        if self.solver not in (None, "auto") and not used:
            raise ValueError(
                f"solver: {self.solver} would be ignored, as nothing here minimises an ℓ1 penalty "
                "on a dense matrix. Remove that key"
            )
        return self

    def own(self, common: Common) -> Common:
        """The top-level settings, with this study's solver."""
        return common._replace(solver=self.solver or common.solver)

    def runs(self, common: Common) -> dict[str, Run]:
        return {
            name: run
            for comparisons in self.comparisons().values()
            for comparison in comparisons
            for name, run in comparison.runs(self.own(common), self.trials).items()
        }

    def places(self) -> list[Place]:
        held = self.comparisons().values()
        return [place for comparisons in held for each in comparisons for place in each.places()]

    def theory(self) -> Tables:
        return {
            part: [row for comparison in comparisons for row in comparison.predicted()]
            for part, comparisons in self.comparisons().items()
        }

    def cost(self) -> Cost:
        costs = (each.cost() for comparisons in self.comparisons().values() for each in comparisons)
        return in_turn(super().cost(), *costs)

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = dict(theory)
        for part, comparisons in self.comparisons().items():
            predicted = iter(theory[part])
            tables[part] = [
                row for each in comparisons for row in each.measured(predicted, results)
            ]
        return tables
