"""Proposition 2 and Eq. 5.42 against simulation."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import Row
from sparse_cavity.model.ensembles import autoregressive_covariance
from sparse_cavity.model.settings import Correlation, Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.prediction import predict


class Correlated(Simulated):
    """Section 5.3 and Appendix A, for autoregressive row and column covariances. Left: the MSE from
    Proposition 2 against simulation. Right: α_c of Basis Pursuit, from simulation and from
    Proposition 2. It hardly moves with the correlation, where Eq. 5.42 has it grow."""

    name = "correlated"
    extended = True
    smoke: ClassVar = {
        "size": 40,
        "nonzeros": 6,
        "column_correlations": [0.6],
        "samples": 2,
        "trials": 4,
    }
    parts = ("boundary",)

    size: Count = 400
    nonzeros: Count = 60
    alpha: Positive = 0.5
    lambda1: Positive = 0.1
    lambda2: Positive = 0.1
    noise_var: NonNegative = 0.01
    row_correlation: Correlation = 0.5
    column_correlations: Several[Correlation] = (0, 0.2, 0.4, 0.6, 0.8)
    boundary_rho: Density = 0.05
    samples: Count = 32
    trials: Count = 200

    def _sweeps(self) -> list[Sweep]:
        fixed = self.values_of("size", "nonzeros", "prior", "noise_var")
        penalties = {
            "ridge": {"lambda1": 0.0, "lambda2": self.lambda2},
            "lasso": {"lambda1": self.lambda1},
        }
        sweeps, axis = [], Axis("alpha", [self.alpha])
        for name, weights in penalties.items():
            for value in sorted(self.column_correlations):
                ensemble = {"row_correlation": self.row_correlation, "column_correlation": value}
                labels = {"penalty": name, "column_correlation": value}
                sweeps.append(Sweep(fixed | weights | {"ensemble": ensemble}, axis, labels=labels))
        return sweeps

    def _searches(self) -> list[Search]:
        ensembles = ({"column_correlation": value} for value in sorted(self.column_correlations))
        fixed = self.values_of("size", "prior")
        return [
            Search.of(**fixed, rho=self.boundary_rho, ensemble=ensemble) for ensemble in ensembles
        ]

    def comparisons(self) -> dict[str, list[Sweep] | list[Search]]:
        return {"main": self._sweeps(), "boundary": self._searches()}

    def theory(self) -> Tables:
        return {
            "main": [self._error(sweep) for sweep in self._sweeps()],
            "boundary": [self._boundary(search.problem) for search in self._searches()],
        }

    def cost(self) -> Cost:
        return Cost(10 + 2e-5 * self.samples * self.size**2, 64e-6 * self.size**2)

    def _error(self, sweep: Sweep) -> Row:
        # This needs the solver, which planning a run should not have to load.
        from sparse_cavity.correlated import predict_correlated

        (point,) = sweep.points
        problem = point.problem
        settings = problem.values_of("rho", "lambda1", "lambda2", "noise_var")
        settings["prior"] = self.prior.distribution
        exact = predict_correlated(
            autoregressive_covariance(problem.measurements, self.row_correlation),
            autoregressive_covariance(self.size, problem.ensemble.column_correlation),
            **settings,
            samples=self.samples,
        )
        return point.labels | {
            "theory_mse": exact.mse,
            "theory_applies": True,
            "independent_mse": predict(problem.alpha, **settings).mse,
            "monte_carlo_se": exact.mse_se,
        }

    def _boundary(self, problem: Problem) -> Row:
        from sparse_cavity.correlated import boundary_correlated

        D = autoregressive_covariance(self.size, problem.ensemble.column_correlation)
        factor = np.trace(D) * np.trace(np.linalg.inv(D)) / self.size**2
        return {
            "column_correlation": problem.ensemble.column_correlation,
            "size": self.size,
            "rho": problem.rho,
            "printed_alpha_c": factor * boundary(problem.rho).alpha,
            "theory_alpha_c": boundary_correlated(D, problem.rho, 4 * self.samples),
        }
