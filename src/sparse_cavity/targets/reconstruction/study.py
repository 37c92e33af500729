"""One signal, and its estimate by the least ℓ2 or ℓ1 norm."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.studies.study import Common, Results, Simulated, Tables


class RidgeReconstruction(Simulated):
    """Figure 2.2. A sparse signal, and the solution of y = Hx with the least ℓ2 norm."""

    name = "fig2_2"
    extended = True

    weights: ClassVar[dict[str, float]] = {"lambda1": 0.0, "lambda2": 1.0}

    size: Count = 100
    nonzeros: Count = 10
    measurements: Count = 60
    trials: Count = 1

    def runs(self, common: Common) -> dict[str, Run]:
        signal = self.values_of("size", "nonzeros", "prior")
        problem = Problem.of(**signal, measurements=self.measurements, sigma2=0, **self.weights)
        experiment = Minimisers.of([problem], vectors=True, **self.own(common)._asdict())
        return {"": Run(experiment, self.trials)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        signal, estimate = results[""]["signal"][:, 0], results[""]["estimate"][:, 0]
        table = rows(
            norm=1 if self.weights["lambda1"] else 2,
            trial=np.arange(self.trials)[:, None],
            entry=np.arange(1, self.size + 1),
            signal=signal,
            estimate=estimate,
        )
        return {"main": table}


class SparseReconstruction(RidgeReconstruction):
    """Figure 2.3. The signal of Figure 2.2, and the solution of y = Hx with the least ℓ1 norm."""

    name = "fig2_3"
    weights: ClassVar[dict[str, float]] = {"lambda1": 1.0, "lambda2": 0.0}
