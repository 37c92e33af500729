import numpy as np

from sparse_cavity.files.tables import Table, rows
from sparse_cavity.model.settings import Count, NonNegative, Positive, Several
from sparse_cavity.simulation.experiment import Experiment, Point, Run
from sparse_cavity.simulation.instances import Family
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.base import Common, Results, Sized, Tables
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.temperature import predict_thermal


class Temperature(Sized):
    """Chapter 3. Eqs. 3.23 to 3.26 (curves) against thermal averages on instances (markers): exact
    Gaussian integrals for ridge, and Gibbs sampling for ℓ1. As β grows, q tends to the MSE of the
    minimiser and βΔQ to χ̄ (dotted)."""

    plot = "temperature"
    parts = ("curves",)

    alpha: Positive
    lambda1: Positive
    lambda2: Positive
    noise_var: NonNegative
    betas: Several[Positive]
    sweeps: Count

    def _penalties(self) -> dict[str, dict[str, float]]:
        noise = {"noise_var": self.noise_var}
        return {
            "ridge": {"lambda1": 0.0, "lambda2": self.lambda2} | noise,
            "l1": {"lambda1": self.lambda1, "lambda2": 0.0} | noise,
        }

    def _rows(self) -> int:
        return max(round(self.alpha * self.size), 1)

    def runs(self, common: Common) -> dict[str, Run]:
        count, runs = self._rows(), {}
        family = Family(
            seed=common.seed, size=self.size, nonzeros=self.nonzeros, prior=self.prior, rows=count
        )
        for name, weights in self._penalties().items():
            points = tuple(Point(measurements=count, beta=beta, **weights) for beta in self.betas)
            sweeps = self.sweeps if weights["lambda1"] else 0
            experiment = Experiment(kind="thermal", family=family, points=points, sweeps=sweeps)
            runs[name] = Run(experiment, self.trials)
        return runs

    def theory(self) -> Tables:
        finer = np.geomspace(min(self.betas), max(100 * max(self.betas), 1e5), 25)
        return {"main": self._predicted(np.array(self.betas)), "curves": self._predicted(finer)}

    def _predicted(self, betas: np.ndarray) -> Table:
        table, prior, alpha = [], self.prior.distribution, self._rows() / self.size
        for name, weights in self._penalties().items():
            warm = predict_thermal(betas, alpha, self.rho, **weights, prior=prior)
            cold = predict(alpha, self.rho, **weights, prior=prior)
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
        for index, row in enumerate(theory["main"]):
            measured, at = results[row["penalty"]], index % len(self.betas)
            response = summary("response", row["beta"] * measured["delta_q"][:, at])
            main.append(
                row | summary("q", measured["q"][:, at]) | response | {"trials": self.trials}
            )
        return theory | {"main": main}
