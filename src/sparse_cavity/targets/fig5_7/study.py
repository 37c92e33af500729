"""The MSE against λ with noise, and its minima."""

from functools import cached_property
from itertools import islice
from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, Positive, Several, SolverName
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.statistics import log_slope, summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.exponents import scaling_curve
from sparse_cavity.theory.prediction import predict, predict_critical
from sparse_cavity.theory.tuning import tune

# The simulated λ around each minimum, over λ_opt. The curves are flat to the left and steep to the
# right, so the steps differ.
_FACTORS = (1 / 8, 1, 2.5)
# The slope is fitted on this many of the smallest noise levels, a third of them all.
_FITTED = 15


class NoiseTradeOff(Simulated):
    """Figure 5.7. The MSE of LASSO against λ for several noise levels, at α_c (left) and above it
    (middle). Arrows point at the theory's minima, and the filled markers are simulated at and
    on both sides of them. Right: the best λ at α_c against the noise variance, with the slope
    fitted at the smallest."""

    name = "fig5_7"
    smoke: ClassVar = {
        "size": 60,
        "nonzeros": 9,
        "noise_vars": [0.01],
        "lambdas": [0.1, 0.3],
        "trials": 4,
    }
    parts = ("curves", "minima", "optima", "fit", "above", "around")

    size: Count = 1000
    nonzeros: Count = 150
    noise_vars: Several[Positive] = (3e-2, 1e-2, 1e-3, 1e-4)
    smallest_noise_var: Positive = 1e-12
    lambdas: Several[Positive] = (0.03, 0.06, 0.12, 0.3)
    offset: Positive = 0.15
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
        main = Sweep(fixed, *axes, measures=("mse", "rho_hat"), labels=alpha)
        return {"main": [main], "around": self._around}

    @cached_property
    def _around(self) -> list[Sweep]:
        """Three values of λ around each minimum, at α_c and above it."""
        sweeps, prior = [], self.prior.distribution
        for offset in (0, self.offset):
            alpha = round((self._alpha() + offset) * self.size) / self.size
            best = tune(alpha, self.rho, np.array(self.noise_vars), prior=prior).lambda1
            for noise, weight in zip(self.noise_vars, np.atleast_1d(best), strict=True):
                at = {"alpha": alpha, "noise_var": noise}
                # Three digits, so that rounding in the theory never changes what is solved.
                axis = Axis("lambda1", [float(f"{weight * factor:.3g}") for factor in _FACTORS])
                fixed = self.values_of("size", "nonzeros", "prior") | at
                sweeps.append(Sweep(fixed, axis, labels={"offset": offset} | at))
        return sweeps

    def runs(self, common: Common) -> dict[str, Run]:
        # The thesis has no such points, so they need not take its slow route to the same answers.
        quick = common._replace(solver="auto")
        runs = super().runs(common)
        for sweep in self._around:
            runs |= sweep.runs(quick, self.trials)
        return runs

    def theory(self) -> Tables:
        prior, noises = self.prior.distribution, np.array(self.noise_vars)
        best, least = scaling_curve("lambda_opt", noises, self.rho, 0.0, prior)
        ends = min(best.min() / 30, *self.lambdas), max(2 * best.max(), 1, *self.lambdas)
        lambdas = np.geomspace(*ends, 200)
        mse = predict_critical(0, self.rho, lambdas, noise_var=noises[:, None], prior=prior).mse
        largest = max(noises.max(), 10 * self.smallest_noise_var)
        range_of_noise = np.geomspace(self.smallest_noise_var, largest, 45)
        optima, errors = scaling_curve("lambda_opt", range_of_noise, self.rho, 0.0, prior)
        noise, weight = range_of_noise[:_FITTED], optima[:_FITTED]
        slope, local = log_slope(noise, weight), np.diff(np.log(weight)) / np.diff(np.log(noise))
        field = noise + errors[:_FITTED] / boundary(self.rho).alpha  # σ_ξ², by Eq. 4.43
        fit = {"slope": slope, "gamma": prior.gamma, "literal_slope": log_slope(field, weight)}
        fit |= {"drift": np.ptp(local), "decades": np.log10(noise[-1] / noise[0])}
        return super().theory() | {
            "curves": rows(noise_var=noises[:, None], lambda1=lambdas, theory_mse=mse),
            "minima": rows(noise_var=noises, lambda_opt=best, theory_mse=least),
            "optima": rows(
                noise_var=range_of_noise,
                lambda_opt=optima,
                fitted=optima[0] * (range_of_noise / range_of_noise[0]) ** slope,
            ),
            "fit": [fit],
            "above": self._above(lambdas),
            "thresholds": self._thresholds(),
        }

    def _above(self, lambdas: Array) -> Table:
        """The curves above α_c, at the α that is simulated."""
        alpha, noises = self._around[-1].labels["alpha"], np.array(self.noise_vars)[:, None]
        mse = predict(alpha, self.rho, lambdas, noise_var=noises, prior=self.prior.distribution).mse
        return rows(alpha=alpha, noise_var=noises, lambda1=lambdas, theory_mse=mse)

    def _thresholds(self) -> list[dict[str, float]]:
        """ρ̂ = α − ϑ/θ at each simulated point: Eq. 5.44 as printed."""
        noises, lambdas = np.array(self.noise_vars), np.unique(self.lambdas)
        prior = self.prior.distribution
        point = predict(self._alpha(), self.rho, lambdas, noise_var=noises[:, None], prior=prior)
        return rows(rho_hat_5_44=self._alpha() - 1 / point.sigma_eff2)

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        around = iter(tables["around"])
        for sweep in self._around:
            errors = [sweep.outcomes(point, results)["mse"] for point in sweep.points]
            three = list(islice(around, len(_FACTORS)))
            for side, row, error in zip(("left", "best", "right"), three, errors, strict=True):
                # Differences on the same instances, since their own scatter is far larger.
                row |= {"side": side, "theory_rise": row["theory_mse"] / three[1]["theory_mse"] - 1}
                row |= summary("rise", (error - errors[1]) / errors[1].mean())
        pairs = zip(tables["main"], tables.pop("thresholds"), strict=True)
        return tables | {"main": [row | printed for row, printed in pairs]}
