from typing import Any

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Positive, Several
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.base import Results, Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.sweeps import ThesisSweeps
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.exponents import scaling_curve
from sparse_cavity.theory.prediction import predict, predict_critical


class NoiseTradeOff(ThesisSweeps):
    """Figure 5.7. The MSE of LASSO against λ at α_c for several noise levels, with stars at the
    minima. Right: the best λ against the noise variance, and the slope fitted at the smallest."""

    plot = "fig5_7"
    parts = ("curves", "minima", "optima", "fit")

    noise_vars: Several[Positive]
    smallest_noise_var: Positive
    lambdas: Several[Positive]

    def _alpha(self) -> float:
        return round(boundary(self.rho).alpha * self.size) / self.size

    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        group = {"parameter": "noise_var", "values": self.noise_vars}
        settings = {"alpha": self._alpha(), "group": group, "measure": ("mse", "rho_hat")}
        return [({"alpha": self._alpha()}, self.sweep_of("lambda1", self.lambdas, **settings))]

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
