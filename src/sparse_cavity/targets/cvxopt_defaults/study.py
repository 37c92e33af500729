"""Figure 5.5's problems, solved with and without a certificate."""

from typing import ClassVar

import numpy as np

from sparse_cavity.model.settings import Count, NonNegative, Positive, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.cvxopt_defaults.experiment import StockSolves
from sparse_cavity.targets.grid import alphas_around
from sparse_cavity.theory.boundary import boundary


class CvxoptDefaults(Simulated):
    """The instances of Figure 5.5, given to CVXOPT as a plain quadratic program at its default
    tolerances. Those answers (filled) are not certified, and are not the minimisers (open),
    although CVXOPT calls them optimal. Right: the largest difference in a coefficient."""

    name = "cvxopt_defaults"
    extended = True
    smoke: ClassVar = {"size": 40, "nonzeros": 6, "ratios": [0], "alphas": [0.3, 0.8], "trials": 3}
    parts = ("curves",)

    size: Count = 200
    nonzeros: Count = 30
    lambda1: Positive = 1e-6
    ratios: Several[NonNegative] = (0, 0.8)
    alphas: Several[Positive] | None = None
    """None stands for every other value of the grid of Figure 5.5."""
    trials: Count = 40

    def _sweep(self) -> Sweep:
        critical = boundary(min(self.nonzeros / self.size, 1), self.ratios, self.prior.distribution)
        alphas = self.alphas or alphas_around(np.asarray(critical.alpha), self.size)[::-2]
        fixed = self.values_of("size", "nonzeros", "prior", "lambda1")
        return Sweep(fixed, Axis("alpha", alphas), Axis("ratio", self.ratios))

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self._sweep()]}

    def runs(self, common: Common) -> dict[str, Run]:
        settings = self.own(common)._asdict()
        return {
            name: Run(StockSolves.of(experiment.problems, **settings), trials)
            for name, (experiment, trials) in super().runs(common).items()
        }

    def theory(self) -> Tables:
        return super().theory() | {"curves": self._sweep().curves()}

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, sweep = super().tables(theory, results), self._sweep()
        for point, row in zip(sweep.points, tables["main"], strict=True):
            found = sweep.outcomes(point, results)
            row |= summary("uncertified_mse", found["uncertified_mse"])
            row |= summary("excess", found["uncertified_mse"] - found["mse"])
            row |= summary("distance", found["distance"])
            row["called_optimal"] = float(found["called_optimal"].mean())
        return tables
