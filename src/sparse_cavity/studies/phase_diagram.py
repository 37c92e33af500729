import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Density, NonNegative, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.base import Common, Results, Simulated, Tables
from sparse_cavity.studies.thresholds import Search, measured_rows, search_runs
from sparse_cavity.theory.boundary import boundary


class PhaseDiagram(Simulated):
    """After Figure 1.1. The measured chance of exact recovery over (ρ, α), under the theoretical
    boundary. Each trial's critical M is found by bisection, and gives a whole column."""

    plot = "phase_diagram"
    parts = ("centres", "curves")

    size: Count
    rhos: Several[Density]
    ratios: Several[NonNegative]

    def _searches(self) -> list[Search]:
        searches = (
            Search.at_density(self.size, rho, ratio=ratio)
            for ratio in self.ratios
            for rho in sorted(self.rhos)
        )
        return list(dict.fromkeys(searches))

    def runs(self, common: Common) -> dict[str, Run]:
        return search_runs(self._searches(), self, common)

    def theory(self) -> Tables:
        rho, ratio = np.linspace(0.03, 1, 150) ** 2, np.unique(self.ratios)[:, None]
        alpha_c = boundary(rho, ratio, self.prior.distribution).alpha
        return {
            "centres": [search.theory(self) for search in self._searches()],
            "curves": rows(ratio=ratio, rho=rho, alpha_c=alpha_c),
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        counts = np.unique(np.ceil(np.linspace(0.01, 1, 100) * self.size - 1e-9))
        searches = self._searches()
        return theory | {
            "main": [row for search in searches for row in search.chances(self, results, counts)],
            "centres": measured_rows(searches, theory["centres"], results),
        }
