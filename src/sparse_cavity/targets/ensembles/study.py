"""The transition for several kinds of matrix, and for several priors."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.settings import EnsembleSettings, PriorSettings
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.theory.boundary import boundary


class Ensembles(Simulated):
    """The measured α_c for several kinds of matrix, on the boundary derived for Gaussian ones.
    Middle: the differences from the centre of the transition predicted at this N. Right: Remark 5.
    The α_c of Basis Pursuit is the same for every prior, where that of Elastic Net is not."""

    name = "ensembles"
    extended = True
    smoke: ClassVar = {
        "size": 40,
        "rhos": [0.2],
        "ensembles": ["partial_dct", "orthonormal"],
        "priors": ["gaussian", "rademacher"],
        "trials": 4,
    }
    parts = ("curves", "priors")

    size: Count = 400
    rhos: Several[Density] = (0.05, 0.15, 0.3, 0.5, 0.7)
    ratio: NonNegative = 0
    ensembles: Several[EnsembleSettings] = tuple(
        EnsembleSettings(name=name)
        for name in ("gaussian", "rademacher", "partial_dct", "orthonormal")
    )
    priors: Several[PriorSettings] = tuple(
        PriorSettings(name=name) for name in ("gaussian", "laplace", "uniform", "rademacher")
    )
    priors_rho: Density = 0.15
    priors_ratio: Positive = 0.8
    trials: Count = 60

    def comparisons(self) -> dict[str, list[Search]]:
        fixed = self.values_of("size", "ratio", "prior")
        searches = [
            Search.of(**fixed, rho=rho, ensemble=ensemble, labels={"ensemble": str(ensemble)})
            for ensemble in self.ensembles
            for rho in sorted(self.rhos)
        ]
        priors = [
            Search.of(
                self.size, {"prior": str(prior)}, rho=self.priors_rho, ratio=ratio, prior=prior
            )
            for ratio in (0, self.priors_ratio)
            for prior in self.priors
        ]
        return {"main": searches, "priors": priors}

    def theory(self) -> Tables:
        rho = np.linspace(0.03, 1, 150) ** 2
        alpha_c = boundary(rho, self.ratio, self.prior.distribution).alpha
        return super().theory() | {"curves": rows(rho=rho, alpha_c=alpha_c)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        for row in tables["main"]:
            row["difference"] = row["alpha_c"] - row["theory_centre"]
        return tables
