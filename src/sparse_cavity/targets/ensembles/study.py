from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Density, NonNegative, Several
from sparse_cavity.simulation.settings import EnsembleSettings
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.theory.boundary import boundary


class Ensembles(Simulated):
    """The measured α_c for several kinds of matrix, on the boundary derived for Gaussian ones.
    Right: the differences from the centre of the transition predicted at this N."""

    name = "ensembles"
    extended = True
    smoke: ClassVar = {
        "size": 40,
        "rhos": [0.2],
        "ensembles": ["partial_dct", "orthonormal"],
        "trials": 4,
    }
    parts = ("curves",)

    size: Count = 400
    rhos: Several[Density] = (0.05, 0.15, 0.3, 0.5, 0.7)
    ratio: NonNegative = 0
    ensembles: Several[EnsembleSettings] = tuple(
        EnsembleSettings(name=name)
        for name in ("gaussian", "rademacher", "partial_dct", "orthonormal")
    )
    trials: Count = 60

    def comparisons(self) -> dict[str, list[Search]]:
        fixed = self.values_of("size", "ratio", "prior")
        searches = [
            Search.of(**fixed, rho=rho, ensemble=ensemble, labels={"ensemble": str(ensemble)})
            for ensemble in self.ensembles
            for rho in sorted(self.rhos)
        ]
        return {"main": searches}

    def theory(self) -> Tables:
        rho = np.linspace(0.03, 1, 150) ** 2
        alpha_c = boundary(rho, self.ratio, self.prior.distribution).alpha
        return super().theory() | {"curves": rows(rho=rho, alpha_c=alpha_c)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        for row in tables["main"]:
            row["difference"] = row["alpha_c"] - row["theory_centre"]
        return tables
