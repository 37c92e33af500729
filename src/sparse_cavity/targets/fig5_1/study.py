"""The soft threshold, in closed form and from the solver."""

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Positive
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Study, Tables


class SoftThreshold(Study):
    """Figure 5.1. The soft threshold of Eq. 5.20, over the distribution of the signal: a spike at
    zero, and the prior of the nonzeros."""

    name = "fig5_1"
    extended = True
    parts = ("prior",)

    prior: PriorSettings = PriorSettings()
    threshold: Positive = 0.8

    def theory(self) -> Tables:
        from sparse_cavity.solvers.solve import solve

        sizes = self.prior.distribution.quantile((np.arange(100_000) + 0.5) / 100_000)
        reach = max(3 * self.threshold, 1.2 * sizes[99_000])
        t = np.union1d(np.linspace(-reach, reach, 201), [-self.threshold, self.threshold])
        heights, edges = np.histogram(np.append(-sizes, sizes), np.linspace(-reach, reach, 122))
        return {
            "main": rows(
                t=t,
                soft=t - np.clip(t, -self.threshold, self.threshold),
                minimiser=solve(np.eye(t.size), t, self.threshold).x,
            ),
            "prior": rows(
                x=(edges[1:] + edges[:-1]) / 2, density=heights / (2 * sizes.size * np.diff(edges))
            ),
        }
