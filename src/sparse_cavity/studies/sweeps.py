"""The base of the fixed figures that are made of sweeps."""

from abc import abstractmethod
from typing import Any, Self

from pydantic import model_validator

from sparse_cavity.files.tables import Table
from sparse_cavity.model.settings import SolverName
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.base import Common, Results, Sized, Tables
from sparse_cavity.studies.sweep import Sweep


class Sweeps(Sized):
    """Their tables are stacked into "main" and "curves", which subclasses add to."""

    @abstractmethod
    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        """Each sweep, after the columns that tell its rows from the others'."""

    def sweep_of(self, parameter: str, values: Any, **settings: Any) -> Sweep:
        shared = {"size": self.size, "nonzeros": self.nonzeros, "prior": self.prior}
        axis = {"parameter": parameter, "values": values}
        effort = {"trials": self.trials, "solver": self.solver or "auto"}
        return Sweep.model_validate(shared | effort | {"sweep": axis} | settings)

    @model_validator(mode="after")
    def _check_sweeps(self) -> Self:
        self.sweeps()
        return self

    def runs(self, common: Common) -> dict[str, Run]:
        return {
            f"{index}:{name}": run
            for index, (_, sweep) in enumerate(self.sweeps())
            for name, run in sweep.runs(common).items()
        }

    def theory(self) -> Tables:
        return {
            f"{index}:{part}": table
            for index, (_, sweep) in enumerate(self.sweeps())
            for part, table in sweep.theory().items()
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        stacked: dict[str, Table] = {"main": [], "curves": []}
        for index, (labels, sweep) in enumerate(self.sweeps()):
            for part, table in sweep.tables(_own(theory, index), _own(results, index)).items():
                stacked[part] += [labels | row for row in table]
        return stacked | {part: table for part, table in theory.items() if ":" not in part}


class ThesisSweeps(Sweeps):
    """The thesis's own experiments, which use the top-level `solver` unless they name one."""

    solver: SolverName | None = None  # type: ignore[assignment]

    def runs(self, common: Common) -> dict[str, Run]:
        return Sweeps.runs(self.model_copy(update={"solver": self.solver or common.solver}), common)


def _own(entries: dict[str, Any], index: int) -> dict[str, Any]:
    prefix = f"{index}:"
    return {
        key.removeprefix(prefix): entry for key, entry in entries.items() if key.startswith(prefix)
    }
