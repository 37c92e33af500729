import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Density, EnsembleSettings, NonNegative, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.base import Common, Results, Simulated, Tables
from sparse_cavity.studies.thresholds import Search, measured_rows, search_runs
from sparse_cavity.theory.boundary import boundary


class Ensembles(Simulated):
    """The measured α_c for several kinds of matrix, on the boundary derived for Gaussian ones.
    Right: the differences from the centre of the transition predicted at this N."""

    plot = "ensembles"
    parts = ("curves",)

    size: Count
    rhos: Several[Density]
    ratio: NonNegative
    ensembles: Several[EnsembleSettings]

    def _searches(self) -> list[Search]:
        return [
            Search.at_density(self.size, rho, ratio=self.ratio, ensemble=ensemble)
            for ensemble in self.ensembles
            for rho in sorted(self.rhos)
        ]

    def runs(self, common: Common) -> dict[str, Run]:
        return search_runs(self._searches(), self, common)

    def theory(self) -> Tables:
        rho = np.linspace(0.03, 1, 150) ** 2
        alpha_c = boundary(rho, self.ratio, self.prior.distribution).alpha
        main = [
            {"ensemble": str(search.ensemble)} | search.theory(self) for search in self._searches()
        ]
        return {"main": main, "curves": rows(rho=rho, alpha_c=alpha_c)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        main = measured_rows(self._searches(), theory["main"], results)
        for row in main:
            row["difference"] = row["alpha_c"] - row["theory_centre"]
        return theory | {"main": main}
