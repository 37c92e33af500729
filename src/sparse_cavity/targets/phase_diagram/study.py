"""The chance of recovery over a grid of ρ and α."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Density, NonNegative, Several
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.theory.boundary import boundary


class PhaseDiagram(Simulated):
    """After Figure 1.1. The measured chance of exact recovery over (ρ, α), under the theoretical
    boundary. Each trial's critical M is found by bisection, and gives a whole column."""

    name = "phase_diagram"
    extended = True
    smoke: ClassVar = {"size": 40, "ratios": [0], "rhos": [0.1, 0.4], "trials": 4}
    parts = ("centres", "curves")

    size: Count = 200
    rhos: Several[Density] = tuple(step / 40 for step in range(1, 32, 2))
    ratios: Several[NonNegative] = (0, 0.8)
    trials: Count = 100

    def comparisons(self) -> dict[str, list[Search]]:
        searches = (
            Search.of(self.size, rho=rho, ratio=ratio, prior=self.prior)
            for ratio in self.ratios
            for rho in sorted(self.rhos)
        )
        # Two densities may round to the same K.
        return {"centres": list({search.problem: search for search in searches}.values())}

    def theory(self) -> Tables:
        rho, ratio = np.linspace(0.03, 1, 150) ** 2, np.unique(self.ratios)[:, None]
        alpha_c = boundary(rho, ratio, self.prior.distribution).alpha
        return super().theory() | {"curves": rows(ratio=ratio, rho=rho, alpha_c=alpha_c)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        counts = np.unique(np.ceil(np.linspace(0.01, 1, 100) * self.size - 1e-9))
        searches = self.comparisons()["centres"]
        main = [row for search in searches for row in search.chances(results, counts)]
        return super().tables(theory, results) | {"main": main}
