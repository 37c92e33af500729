from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, Positive, Several, SolverName
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.exponents import scaling_curve
from sparse_cavity.theory.prediction import predict, predict_critical


class NoiseTradeOff(Simulated):
    """Figure 5.7. The MSE of LASSO against λ at α_c for several noise levels, with stars at the
    minima. Right: the best λ against the noise variance, and the slope fitted at the smallest."""

    name = "fig5_7"
    smoke: ClassVar = {
        "size": 60,
        "nonzeros": 9,
        "noise_vars": [0.01],
        "lambdas": [0.1, 0.3],
        "trials": 4,
    }
    parts = ("curves", "minima", "optima", "fit")

    size: Count = 1000
    nonzeros: Count = 150
    noise_vars: Several[Positive] = (3e-2, 1e-2, 1e-3, 1e-4)
    smallest_noise_var: Positive = 1e-12
    lambdas: Several[Positive] = (0.03, 0.06, 0.12, 0.3)
    trials: Count = 30
    solver: SolverName | None = None

    @property
    def rho(self) -> float:
        """K/N."""
        return self.nonzeros / self.size

    def _alpha(self) -> float:
        return round(boundary(self.rho).alpha * self.size) / self.size

    def comparisons(self) -> dict[str, list[Sweep]]:
        alpha = {"alpha": self._alpha()}
        fixed = self.values_of("size", "nonzeros", "prior") | alpha
        axes = Axis("lambda1", self.lambdas), Axis("noise_var", self.noise_vars)
        return {"main": [Sweep(fixed, *axes, measures=("mse", "rho_hat"), labels=alpha)]}

    def theory(self) -> Tables:
        prior, noises = self.prior.distribution, np.array(self.noise_vars)
        best, least = scaling_curve("lambda_opt", noises, self.rho, 0.0, prior)
        ends = min(best.min() / 30, *self.lambdas), max(2 * best.max(), 1, *self.lambdas)
        lambdas = np.geomspace(*ends, 200)
        mse = predict_critical(0, self.rho, lambdas, noise_var=noises[:, None], prior=prior).mse
        range_of_noise = np.geomspace(self.smallest_noise_var, noises.max(), 45)
        optima, _ = scaling_curve("lambda_opt", range_of_noise, self.rho, 0.0, prior)
        slope = log_slope(range_of_noise[:15], optima[:15])
        return super().theory() | {
            "curves": rows(noise_var=noises[:, None], lambda1=lambdas, theory_mse=mse),
            "minima": rows(noise_var=noises, lambda_opt=best, theory_mse=least),
            "optima": rows(
                noise_var=range_of_noise,
                lambda_opt=optima,
                fitted=optima[0] * (range_of_noise / range_of_noise[0]) ** slope,
            ),
            "fit": [{"slope": slope, "gamma": prior.gamma}],
            "thresholds": self._thresholds(),
        }

    def _thresholds(self) -> list[dict[str, float]]:
        """ϑ/θ at each simulated point, for the comparison with Eq. 5.44."""
        noises, lambdas = np.array(self.noise_vars), np.unique(self.lambdas)
        prior = self.prior.distribution
        point = predict(self._alpha(), self.rho, lambdas, noise_var=noises[:, None], prior=prior)
        return rows(rho_hat_5_44=self._alpha() - 1 / point.sigma_eff2)

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        pairs = zip(tables["main"], tables.pop("thresholds"), strict=True)
        return tables | {"main": [row | printed for row, printed in pairs]}
