"""The susceptibility, the threshold and the cavity field of solved instances."""

from typing import ClassVar

import numpy as np
from scipy import special

from sparse_cavity.files.tables import Row, Table, column, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, Positive, Several
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep, curves
from sparse_cavity.targets.gaussian_fit import histogram, shape
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.recovery import transition


class Susceptibility(Simulated):
    """Chapter 4 and Remark 3. Top left: λ1·χ̄, from the trace of Eq. 4.8 on solved instances,
    against the cavity prediction. Top right: the cavity field around x0, and its predicted
    Gaussian. Bottom left: θ(1 − ρ̂/α) = ϑ for LASSO, with θ measured in two ways. The band is the
    change that one more or one fewer entry in the support makes, which is the order of the
    corrections at finite N. Bottom right: the two phases of Basis Pursuit. Below α_c the support
    fills the measurements, and above it the threshold vanishes."""

    name = "susceptibility"
    extended = True
    smoke: ClassVar = {
        "size": 100,
        "nonzeros": 15,
        "alphas": [0.4, 0.7],
        "lasso_lambda1": 0.3,
        "trials": 4,
    }
    parts = ("curves", "identity", "field", "field_fit", "phases", "phase_curves")

    size: Count = 1000
    nonzeros: Count = 150
    alphas: Several[Positive] = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7)
    lasso_lambda1: Positive = 0.1
    elastic_net_lambda1: Positive = 1e-6
    ratio: Positive = 0.4
    field_alpha: Positive = 0.4
    basis_pursuit_lambda1: Positive = 1e-6

    def comparisons(self) -> dict[str, list[Sweep]]:
        signal, axis = self.values_of("size", "nonzeros", "prior"), Axis("alpha", self.alphas)
        methods = [
            {"lambda1": self.lasso_lambda1, "ratio": 0.0},
            {"lambda1": self.elastic_net_lambda1, "ratio": self.ratio},
        ]
        return {
            "main": [
                Sweep(signal | each, axis, measures=("chi",), labels=each) for each in methods
            ],
            "phases": [
                Sweep(signal | {"lambda1": self.basis_pursuit_lambda1}, axis, measures=("rho_hat",))
            ],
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
        tables = super().theory()
        alphas = column(tables["phases"], "alpha")
        fine = np.linspace(alphas[0], alphas[-1], 200)
        pairs = zip(tables["phases"], self._phases(alphas), strict=True)
        return tables | {
            "phases": [row | phase for row, phase in pairs],
            "phase_curves": self._phases(fine),
            "curves": curves(self.comparisons()["main"]),
            "field_fit": [
                {
                    "alpha": problem.alpha,
                    "theory_sigma_xi": point.sigma_xi,
                    "theory_spare": problem.measurements - self.size * point.rho_hat,
                }
            ],
        }

    def _phases(self, alphas: Array) -> Table:
        """The theory of Basis Pursuit, and how many widths of the transition α lies above it."""
        weight, prior = self.basis_pursuit_lambda1, self.prior.distribution
        point = predict(alphas, self.nonzeros / self.size, weight, prior=prior)
        centre, width = transition(self.size, self.nonzeros)
        return rows(
            alpha=alphas,
            theory_rho_hat=point.rho_hat,
            theory_threshold=weight * point.sigma_eff2,
            widths=(alphas * self.size - centre) / width,
        )

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, lasso = super().tables(theory, results), self.comparisons()["main"][0]
        tables["identity"] = [
            identity_of(p.problem, lasso.outcomes(p, results)) for p in lasso.points
        ]
        (pursuit,) = self.comparisons()["phases"]
        for point, row in zip(pursuit.points, tables["phases"], strict=True):
            row |= summary("threshold", _threshold(point.problem, pursuit.outcomes(point, results)))
        (fit,) = tables["field_fit"]
        xi = (results["field"]["field"] - results["field"]["signal"])[:, 0]
        deviations = np.sqrt(np.mean(xi**2, axis=1))
        fit = fit | summary("sigma_xi", deviations) | shape(xi)
        fit["theory_spare"] = fit.pop("theory_spare")  # the last column
        return tables | {
            "field": histogram("xi", xi, fit["theory_sigma_xi"]),
            "field_fit": [fit],
        }


def _threshold(problem: Problem, outcomes: dict[str, Array]) -> Array:
    """Each trial's θ, as the level that Gaussian noise of variance q/α passes as often as x̂ does.

    A zero of x0 enters the support with the chance 2Φ(θ/σ_ξ). If none does, θ is unknown.
    """
    rate = outcomes["false_positive_rate"]
    tau = -special.ndtri(np.where(rate > 0, rate / 2, np.nan))
    return tau * np.sqrt(outcomes["mse"] / problem.alpha)


def identity_of(problem: Problem, outcomes: dict[str, Array]) -> Row:
    """θ(1 − ρ̂/α)/ϑ, with θ from χ̄ (`identity`) and from the false positives (`from_threshold`).

    The first is 1 + O(1/spare) for any support, by the trace of an inverse Wishart matrix. Only
    the second tests that the support is the minimiser's.
    """
    alpha = problem.alpha
    free = 1 - outcomes["rho_hat"] / alpha
    return (
        {"alpha": alpha}
        | summary("identity", (1 + outcomes["chi"] / alpha) * free)
        | summary("from_threshold", _threshold(problem, outcomes) / problem.lambda1 * free)
        | {
            "spare": problem.measurements * free.mean(),
            "false_positives": (problem.size - problem.nonzeros)
            * outcomes["false_positive_rate"].mean(),
        }
    )
