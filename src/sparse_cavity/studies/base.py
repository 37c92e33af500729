"""What the pipeline asks of a study."""

from typing import ClassVar, NamedTuple, Self

from pydantic import model_validator

from sparse_cavity.files.tables import Table
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, PriorSettings, Settings, SolverName
from sparse_cavity.simulation.experiment import Run

Tables = dict[str, Table]
# For each run, each measure as an array with a row for each trial and a column for each point.
Results = dict[str, dict[str, Array]]


class Common(NamedTuple):
    """The top-level settings."""

    seed: int
    solver: SolverName


class Study(Settings):
    """The settings of one target. The docstring of each study is its caption."""

    plot: ClassVar[str]
    """The module in `plots` that draws it."""
    parts: ClassVar[tuple[str, ...]] = ()
    """Its tables besides "main". They are published as NAME.PART.csv."""
    documents: ClassVar[tuple[str, ...]] = ()
    """The suffixes of any text files that the plot module writes."""

    prior: PriorSettings = PriorSettings()

    def runs(self, common: Common) -> dict[str, Run]:
        return {}

    def theory(self) -> Tables:
        """All that needs no simulation. It must not depend on `trials` or `solver`."""
        return {}

    def tables(self, theory: Tables, results: Results) -> Tables:
        return theory


class Simulated(Study):
    trials: Count
    solver: SolverName = "auto"


class Sized(Simulated):
    size: Count
    nonzeros: Count

    @model_validator(mode="after")
    def _check_nonzeros(self) -> Self:
        if self.nonzeros > self.size:
            raise ValueError(f"nonzeros ({self.nonzeros}) cannot exceed size ({self.size})")
        return self

    @property
    def rho(self) -> float:
        return self.nonzeros / self.size
