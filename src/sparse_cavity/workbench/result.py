"""A study's tables, its trials and its figure."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.style import Style
from sparse_cavity.pipeline.config import parse_section
from sparse_cavity.simulation.procedures.minimisers import solutions
from sparse_cavity.studies.study import Common, Results, Study
from sparse_cavity.studies.trials import all_places, trial_columns
from sparse_cavity.targets.catalogue import Target

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Trial(NamedTuple):
    """One solved instance: y = H·x0 + noise, and the certified estimate x."""

    H: Any
    y: Array
    x0: Array
    x: Array


@dataclass(frozen=True, repr=False)
class Result:
    """What `simulate` and `load` return.

    Attributes
    ----------
    study : Study
        The settings.
    tables : dict of DataFrame
        "main", and every other table that the figure draws, such as the theory's "curves".
    """

    target: Target
    study: Study
    common: Common
    tables: dict[str, pd.DataFrame]
    results: Callable[[], Results]
    style: Style = field(default_factory=Style)

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each point, as in NAME.csv: the theory, the mean and its standard error."""
        return self.tables["main"]

    @cached_property
    def trials(self) -> pd.DataFrame:
        """A row for each point and trial: the swept parameters, `trial` and the measures."""
        return pd.DataFrame(trial_columns(self.study, self.common, self.results())).infer_objects()

    def instance(self, row: int | Mapping[str, Any] | pd.Series) -> Trial:
        """H, y, x0 and x̂ again, drawn from the trial's seed and solved as they were.

        Parameters
        ----------
        row
            A row of `trials` or of NAME.trials.csv, or its index in `trials`.
        """
        found = row if isinstance(row, Mapping | pd.Series) else self.trials.loc[row]
        runs = self.study.runs(self.common)
        name, column, _ = all_places(self.study, runs)[int(found["point"])]
        experiment = runs[name].experiment
        instance = experiment.instance(int(found["trial"]))
        # Each answer starts from the last, so the same route needs the problems before it.
        solved = solutions(experiment, instance)
        for _ in range(column):
            next(solved)
        data, solution = next(solved)
        return Trial(data.H, data.y, instance.signal, solution.x)

    def plot(self, **style: Any) -> "Figure":
        """The figure. Keywords replace those of its `style:`, such as `width=3.4`."""
        from sparse_cavity.plotting.style import drawn  # a run needs no plotting library

        chosen = parse_section(Style, self.style.model_dump() | style, "style")
        draw = import_module(self.target.plot).draw
        return drawn(draw, self.tables, self.study.model_dump(mode="json"), chosen)

    def __repr__(self) -> str:
        return f"Result with .summary, .trials, .instance(row) and .plot()\n{self.summary}"
