"""The equations at finite β, beside thermal averages on instances."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import Table, rows
from sparse_cavity.model.settings import Count, NonNegative, Positive, Several
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Run, Thermal
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.temperature import predict_thermal


class Temperature(Simulated):
    """Chapter 3. Eqs. 3.23 to 3.26 (curves) against thermal averages on instances (markers): exact
    Gaussian integrals for ridge, and Gibbs sampling for ℓ1. As β grows, q tends to the MSE of the
    minimiser and βΔQ to χ̄ (dotted)."""

    name = "temperature"
    extended = True
    smoke: ClassVar = {"size": 30, "nonzeros": 5, "betas": [10, 100], "sweeps": 20, "trials": 3}
    parts = ("curves",)

    size: Count = 200
    nonzeros: Count = 30
    alpha: Positive = 0.6
    lambda1: Positive = 0.1
    lambda2: Positive = 0.2
    noise_var: NonNegative = 0.01
    betas: Several[Positive] = (3, 10, 30, 100, 300, 1000)
    sweeps: Count = 150
    trials: Count = 60

    def _problems(self) -> dict[str, Problem]:
        fixed = self.values_of("size", "nonzeros", "prior", "alpha", "noise_var")
        return {
            "ridge": Problem.of(**fixed, lambda1=0, lambda2=self.lambda2),
            "l1": Problem.of(**fixed, lambda1=self.lambda1),
        }

    def runs(self, common: Common) -> dict[str, Run]:
        runs = {}
        for name, problem in self._problems().items():
            sweeps = self.sweeps if problem.lambda1 else 0  # ridge needs no sampler
            experiment = Thermal.of([problem], seed=common.seed, betas=self.betas, sweeps=sweeps)
            runs[name] = Run(experiment, self.trials)
        return runs

    def theory(self) -> Tables:
        finer = np.geomspace(min(self.betas), max(100 * max(self.betas), 1e5), 25)
        return {"main": self._predicted(np.array(self.betas)), "curves": self._predicted(finer)}

    def cost(self) -> Cost:
        return Cost(seconds=0.5 * (25 + len(self.betas)), megabytes=0)

    def _predicted(self, betas: np.ndarray) -> Table:
        table, prior = [], self.prior.distribution
        for name, problem in self._problems().items():
            settings = problem.values_of("alpha", "rho", "lambda1", "lambda2", "noise_var")
            warm = predict_thermal(betas, **settings, prior=prior)
            cold = predict(**settings, prior=prior)
            table += rows(
                penalty=name,
                beta=betas,
                theory_q=warm.q,
                theory_response=betas * warm.delta_q,
                theory_mse=cold.mse,
                theory_chi=cold.chi,
            )
        return table

    def tables(self, theory: Tables, results: Results) -> Tables:
        main = []
        for row in theory["main"]:
            measured, at = results[row["penalty"]], self.betas.index(row["beta"])
            q = summary("q", measured["q"][:, 0, at])
            response = summary("response", row["beta"] * measured["delta_q"][:, 0, at])
            main.append(row | q | response | {"trials": self.trials})
        return theory | {"main": main}
