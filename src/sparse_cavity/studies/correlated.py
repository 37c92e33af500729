from typing import Any

import numpy as np

from sparse_cavity.model.ensembles import autoregressive_covariance
from sparse_cavity.model.settings import (
    Correlation,
    Count,
    Density,
    EnsembleSettings,
    NonNegative,
    Positive,
    Several,
)
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.base import Common, Results, Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.sweeps import Sweeps
from sparse_cavity.studies.thresholds import Search, measured_rows, search_runs
from sparse_cavity.theory.boundary import boundary


class Correlated(Sweeps):
    """Section 5.3 and Appendix A, for autoregressive row and column covariances. Left: the MSE from
    Proposition 2 against simulation. Right: α_c of Basis Pursuit, from simulation and from
    Proposition 2. It hardly moves with the correlation, where Eq. 5.42 has it grow."""

    plot = "correlated"
    parts = ("boundary",)

    alpha: Positive
    lambda1: Positive
    lambda2: Positive
    noise_var: NonNegative
    row_correlation: Correlation
    column_correlations: Several[Correlation]
    boundary_rho: Density
    samples: Count

    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        penalties = {
            "ridge": {"lambda1": 0.0, "lambda2": self.lambda2},
            "lasso": {"lambda1": self.lambda1},
        }
        sweeps = []
        for name, weights in penalties.items():
            for value in sorted(self.column_correlations):
                ensemble = {"row_correlation": self.row_correlation, "column_correlation": value}
                settings = {"ensemble": ensemble, "noise_var": self.noise_var, **weights}
                labels = {"penalty": name, "column_correlation": value}
                sweeps.append((labels, self.sweep_of("alpha", self.alpha, **settings)))
        return sweeps

    def _searches(self) -> list[Search]:
        ensembles = (
            EnsembleSettings(column_correlation=c) for c in sorted(self.column_correlations)
        )
        return [Search.at_density(self.size, self.boundary_rho, ensemble=e) for e in ensembles]

    def runs(self, common: Common) -> dict[str, Run]:
        return super().runs(common) | search_runs(self._searches(), self, common)

    def theory(self) -> Tables:
        # These need the solver, which planning a run should not have to load.
        from sparse_cavity.correlated import boundary_correlated, predict_correlated

        tables = super().theory()
        for index, (labels, sweep) in enumerate(self.sweeps()):
            ((case,),), (row,) = sweep.lines, tables[f"{index}:main"]
            exact = predict_correlated(
                autoregressive_covariance(case.rows, self.row_correlation),
                autoregressive_covariance(self.size, labels["column_correlation"]),
                self.rho,
                case.lambda1,
                case.ridge,
                noise_var=self.noise_var,
                prior=self.prior.distribution,
                samples=self.samples,
            )
            row |= {"independent_mse": row["theory_mse"], "theory_applies": True}
            row |= {"theory_mse": exact.mse, "monte_carlo_se": exact.mse_se}
        tables["boundary"] = []
        for search in self._searches():
            correlation, rho = search.ensemble.column_correlation, search.nonzeros / self.size
            D = autoregressive_covariance(self.size, correlation)
            factor = np.trace(D) * np.trace(np.linalg.inv(D)) / self.size**2
            tables["boundary"].append(
                {
                    "column_correlation": correlation,
                    "size": self.size,
                    "rho": rho,
                    "printed_alpha_c": factor * boundary(rho).alpha,
                    "theory_alpha_c": boundary_correlated(D, rho, 4 * self.samples),
                }
            )
        return tables

    def tables(self, theory: Tables, results: Results) -> Tables:
        main = super().tables(theory, results)["main"]
        return {
            "main": main,
            "boundary": measured_rows(self._searches(), theory["boundary"], results),
        }
