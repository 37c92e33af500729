from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Positive, Several
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep, curves
from sparse_cavity.theory.normal import density, tail
from sparse_cavity.theory.prediction import predict


class Susceptibility(Simulated):
    """Chapter 4 and Remark 3. Left: λ1·χ̄, from the trace of Eq. 4.8 on solved instances, against
    the cavity prediction. Middle: the identity θ(1 − ρ̂/α) = ϑ for LASSO, with θ from the measured
    χ̄ and ρ̂ counted. Right: the cavity field around x0, and its predicted Gaussian."""

    name = "susceptibility"
    extended = True
    smoke: ClassVar = {
        "size": 100,
        "nonzeros": 15,
        "alphas": [0.4, 0.7],
        "lasso_lambda1": 0.3,
        "trials": 4,
    }
    parts = ("curves", "identity", "field", "field_fit")

    size: Count = 1000
    nonzeros: Count = 150
    alphas: Several[Positive] = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7)
    lasso_lambda1: Positive = 0.1
    elastic_net_lambda1: Positive = 1e-6
    ratio: Positive = 0.4
    field_alpha: Positive = 0.4

    def comparisons(self) -> dict[str, list[Sweep]]:
        signal, axis = self.values_of("size", "nonzeros", "prior"), Axis("alpha", self.alphas)
        methods = [
            {"lambda1": self.lasso_lambda1, "ratio": 0.0},
            {"lambda1": self.elastic_net_lambda1, "ratio": self.ratio},
        ]
        return {
            "main": [Sweep(signal | each, axis, measures=("chi",), labels=each) for each in methods]
        }

    def _field_problem(self) -> Problem:
        signal = self.values_of("size", "nonzeros", "prior")
        return Problem.of(**signal, alpha=self.field_alpha, lambda1=self.lasso_lambda1)

    def runs(self, common: Common) -> dict[str, Run]:
        field = Minimisers.of([self._field_problem()], vectors=True, **self.own(common)._asdict())
        return super().runs(common) | {"field": Run(field, self.trials)}

    def theory(self) -> Tables:
        problem = self._field_problem()
        point = predict(problem.alpha, problem.rho, problem.lambda1, prior=self.prior.distribution)
        return super().theory() | {
            "curves": curves(self.comparisons()["main"]),
            "field_fit": [{"alpha": problem.alpha, "theory_sigma_xi": point.sigma_xi}],
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, lasso = super().tables(theory, results), self.comparisons()["main"][0]
        tables["identity"] = []
        for point in lasso.points:
            alpha, outcomes = point.problem.alpha, lasso.outcomes(point, results)
            identity = (1 + outcomes["chi"] / alpha) * (1 - outcomes["rho_hat"] / alpha)
            tables["identity"].append({"alpha": alpha} | summary("identity", identity))
        (fit,) = tables["field_fit"]
        xi = (results["field"]["field"] - results["field"]["signal"])[:, 0]
        sigma_xi, deviations = fit["theory_sigma_xi"], np.sqrt(np.mean(xi**2, axis=1))
        counts, edges = np.histogram(xi, np.linspace(-4.5, 4.5, 46) * sigma_xi)
        centres = (edges[1:] + edges[:-1]) / 2
        tables["field"] = rows(
            xi=centres,
            density=counts / (xi.size * np.diff(edges)),
            theory_density=density(centres / sigma_xi) / sigma_xi,
        )
        scores = np.sort(xi / deviations[:, None], axis=None)
        distance = np.abs(tail(-scores) - (np.arange(scores.size) + 0.5) / scores.size).max()
        shape = {"kolmogorov_distance": distance, "values": scores.size}
        return tables | {"field_fit": [fit | summary("sigma_xi", deviations) | shape]}
