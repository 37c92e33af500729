"""The critical number of measurements: its theory, beside a search for it on each instance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Run, Thresholds
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.parameters import critical_alpha
from sparse_cavity.studies.study import Common, Place, Results
from sparse_cavity.studies.translation import model_of
from sparse_cavity.theory.recovery import recovery_probability, transition


@dataclass(frozen=True)
class Search:
    """One row of a table: where exact recovery sets in for `problem`, as M goes up to N.

    `labels` are columns that tell the row from others in the same table.
    """

    problem: Problem
    labels: Row = field(default_factory=dict)

    @classmethod
    def of(cls, size: int, labels: Row | None = None, **fixed: Any) -> Self:
        """The search under the constraint y = Hx. `fixed` are keywords of `Problem.of`.

        A `rho` too small for the size still leaves one nonzero.
        """
        if "rho" in fixed:
            fixed["rho"] = max(fixed["rho"], 1 / size)
        return cls(Problem.of(size=size, alpha=1, lambda1=1, sigma2=0, **fixed), labels or {})

    @cached_property
    def _run(self) -> str:
        return sha256(repr(self.problem).encode()).hexdigest()[:12]

    @property
    def _setting(self) -> Row:
        return {"ratio": self.problem.ratio, "size": self.problem.size, "rho": self.problem.rho}

    def _theory(self, function: Callable[..., Any], *measurements: Array) -> Any:
        """A function of the theory at finite N. Blocks take the place of K."""
        model = model_of(self.problem)
        nonzeros = model.pop("rho", self.problem.nonzeros)
        return function(self.problem.size, nonzeros, *measurements, self.problem.ratio, **model)

    def runs(self, common: Common, trials: int) -> dict[str, Run]:
        """One run, in which each trial bisects for its own critical M."""
        return {self._run: Run(Thresholds.of([self.problem], **common._asdict()), trials)}

    def places(self) -> list[Place]:
        """Where the row's results are."""
        return [Place(self._run, 0, self.labels | self._setting)]

    def predicted(self) -> Table:
        """α_c as N → ∞, and the centre and the width of the transition at this N."""
        size = self.problem.size
        centre, width = self._theory(transition)
        return rows(
            **self.labels | self._setting,
            theory_alpha_c=critical_alpha(self.problem),
            theory_centre=centre / size,
            theory_width=width / size,
        )

    def cost(self) -> Cost:
        """Of `predicted`."""
        return Cost(seconds=0.01, megabytes=0)

    def measured(self, predicted: Iterator[Row], results: Results) -> Table:
        """The next row of `predicted`, with the mean and the scatter of the trials' critical α."""
        alphas = self.alphas(results)
        row = next(predicted) | summary("alpha_c", alphas)
        row["width"], row["trials"] = row["alpha_c_se"] * np.sqrt(alphas.size), alphas.size
        return [row | {"certificate": float(results[self._run]["certificate"].max())}]

    def measurements(self, results: Results) -> Array:
        """Each trial's critical M."""
        return results[self._run]["critical_measurements"][:, 0]

    def alphas(self, results: Results) -> Array:
        """Each trial's critical α: halfway between its last failure and its first recovery."""
        return (self.measurements(results) - 0.5) / self.problem.size

    def chances(self, results: Results, counts: Array | None = None) -> Table:
        """The measured and the predicted chance of recovery at each M in `counts`.

        Left out, they are those from just below the trials' transitions to just above.
        """
        critical, size = np.sort(self.measurements(results)), self.problem.size
        if counts is None:
            counts = np.arange(max(critical[0] - 2, 1), critical[-1] + 2)
        return rows(
            **self._setting,
            alpha=counts / size,
            recovery=np.searchsorted(critical, counts, side="right") / critical.size,
            theory_recovery=self._theory(recovery_probability, counts),
        )
