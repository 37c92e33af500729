"""What the studies of the critical number of measurements share."""

from typing import NamedTuple

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import EnsembleSettings
from sparse_cavity.simulation.experiment import Experiment, Point, Run
from sparse_cavity.simulation.instances import Family
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.base import Common, Results, Simulated
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.recovery import recovery_probability, transition


class Search(NamedTuple):
    """The search for each trial's critical M, at one setting."""

    size: int
    nonzeros: int
    ratio: float = 0.0
    ensemble: EnsembleSettings = EnsembleSettings()

    @classmethod
    def at_density(cls, size: int, rho: float, **rest: float | EnsembleSettings) -> "Search":
        return cls(size, max(round(rho * size), 1))._replace(**rest)  # type: ignore[arg-type]

    def run(self, study: Simulated, common: Common) -> Run:
        family = Family(
            seed=common.seed,
            size=self.size,
            nonzeros=self.nonzeros,
            prior=study.prior,
            ensemble=self.ensemble,
            rows=self.size,
        )
        point = Point(measurements=self.size, lambda1=1.0, lambda2=self.ratio, sigma2=0.0)
        experiment = Experiment(
            kind="threshold", family=family, points=(point,), solver=study.solver
        )
        return Run(experiment, study.trials)

    def theory(self, study: Simulated) -> Row:
        prior, rho = study.prior.distribution, self.nonzeros / self.size
        centre, width = transition(self.size, self.nonzeros, self.ratio, prior)
        return {
            "ratio": self.ratio,
            "size": self.size,
            "rho": rho,
            "theory_alpha_c": boundary(rho, self.ratio, prior).alpha,
            "theory_centre": centre / self.size,
            "theory_width": width / self.size,
        }

    def measurements(self, results: Results) -> Array:
        return results[str(self)]["critical_measurements"][:, 0]

    def alphas(self, results: Results) -> Array:
        """Each trial's critical α: halfway between its last failure and its first recovery."""
        return (self.measurements(results) - 0.5) / self.size

    def measured(self, results: Results) -> Row:
        alphas = self.alphas(results)
        row = summary("alpha_c", alphas)
        return row | {
            "width": row["alpha_c_se"] * np.sqrt(alphas.size),
            "trials": alphas.size,
            "certificate": float(results[str(self)]["certificate"].max()),
        }

    def chances(self, study: Simulated, results: Results, counts: Array) -> Table:
        """The measured and the predicted chance of recovery at each number of measurements."""
        critical, prior = np.sort(self.measurements(results)), study.prior.distribution
        return rows(
            ratio=self.ratio,
            size=self.size,
            rho=self.nonzeros / self.size,
            alpha=counts / self.size,
            recovery=np.searchsorted(critical, counts, side="right") / critical.size,
            theory_recovery=recovery_probability(
                self.size, self.nonzeros, counts, self.ratio, prior
            ),
        )

    def near_transition(self, results: Results) -> Array:
        critical = self.measurements(results)
        return np.arange(max(critical.min() - 2, 1), critical.max() + 2)


def search_runs(searches: list[Search], study: Simulated, common: Common) -> dict[str, Run]:
    return {str(search): search.run(study, common) for search in searches}


def measured_rows(searches: list[Search], theory: Table, results: Results) -> Table:
    return [row | search.measured(results) for search, row in zip(searches, theory, strict=True)]
