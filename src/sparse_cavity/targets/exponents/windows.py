"""Local slopes of the MSE at large N, in the four regimes of Table 5.2.

The simulation and the theory are reduced to a slope by the same function, from the same problems.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.bootstrap import bootstrapped
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Results
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.exponents import REGIMES, Regime, scaling_curve
from sparse_cavity.theory.prediction import predict_critical
from sparse_cavity.theory.tuning import tune

# Below α_c, λ1 is this share of the threshold θ that it has as λ1 → 0. The solver's work goes as
# θ/λ1, and the effect on the slope as (λ1/θ)². The column `ideal` shows how small that is.
_VANISHING = 0.03
# With noise, λ1 is these multiples of the theory's best. A parabola through the three errors
# gives the simulation's own best λ1, and the limit λ1 → 0.
_AROUND_BEST = (0.8, 1.4, 2.0)
_DIGITS = 3  # of a λ1 that the theory suggests, so that its last digits solve nothing again


class Step(NamedTuple):
    """One value of α_c − α, σ_ζ² or λ1, and the problems that are solved there."""

    control: float
    sweep: Sweep

    def place(self, regime: Regime, mse: Array) -> tuple[float, float]:
        """The regime's variable and its MSE, from the `mse` of each problem."""
        if regime in ("alpha", "lambda"):
            return self.control, mse[0]
        quadratic, linear, at_zero = np.polyfit(self.sweep.axis.values, mse, 2)
        if regime == "noise":
            return self.control, at_zero
        if not linear < 0 < quadratic:  # no minimum is resolved at a positive λ1
            return np.nan, np.nan
        best = -linear / (2 * quadratic)
        return best, at_zero + linear * best / 2

    def errors(self, results: Results) -> Array:
        """The MSE, with a row for each trial and a column for each problem."""
        return np.transpose([self.sweep.outcomes(at, results)["mse"] for at in self.sweep.points])


@dataclass(frozen=True)
class Method:
    """Basis Pursuit or Elastic Net near its α_c. The controls ascend from the deepest."""

    name: str
    size: int
    rho: float
    ratio: float
    prior: PriorSettings
    distances: list[float]
    noise_vars: list[float]
    lambdas: list[float]

    @cached_property
    def steps(self) -> dict[Regime, list[Step]]:
        """For each regime. The two with noise share their solves."""
        rho, ratio, prior = self.rho, self.ratio, self.prior.distribution
        alpha_c = boundary(rho, ratio, prior).alpha
        if max(self.distances) >= alpha_c:
            raise ValueError(f"distances must be below α_c, which is {alpha_c:.4g}")
        below, noisy = [], []
        for distance in self.distances:
            alpha = np.floor((alpha_c - distance) * self.size) / self.size
            theta = predict_critical(alpha - alpha_c, rho, 1, ratio, 0, 0, prior).sigma_eff2
            below.append(Step(alpha_c - alpha, self._sweep([_VANISHING * theta], alpha=alpha)))
        for noise_var in self.noise_vars:
            around = tune(alpha_c, rho, noise_var, ratio, 1, prior).lambda1 * np.array(_AROUND_BEST)
            noisy.append(Step(noise_var, self._sweep(around, alpha=alpha_c, noise_var=noise_var)))
        critical = [Step(at, self._sweep([at], alpha=alpha_c, exact=True)) for at in self.lambdas]
        return {"alpha": below, "noise": noisy, "lambda": critical, "lambda_opt": noisy}

    def _sweep(
        self, lambdas: Any, *, alpha: float, noise_var: float = 0, exact: bool = False
    ) -> Sweep:
        values = lambdas if exact else [float(f"{value:.{_DIGITS}g}") for value in lambdas]
        labels = {"method": self.name, "alpha": round(alpha * self.size) / self.size}
        fixed = {"size": self.size, "rho": self.rho, "ratio": self.ratio, "prior": self.prior}
        fixed |= {"ensemble": "fast_gaussian", "alpha": alpha, "noise_var": noise_var}
        return Sweep(fixed, Axis("lambda1", values), labels=labels | {"noise_var": noise_var})

    @property
    def sweeps(self) -> list[Sweep]:
        """Each sweep once."""
        return [step.sweep for regime in REGIMES[:3] for step in self.steps[regime]]

    def _limit(self, regime: Regime, controls: Any) -> tuple[Array, Array]:
        """The theory with λ1 → 0 and the best λ1 taken exactly."""
        prior = self.prior.distribution
        return scaling_curve(regime, np.asarray(controls), self.rho, self.ratio, prior)

    def curves(self) -> Table:
        """The theory of each regime, from a little below its steps to a little above."""
        table = []
        for regime, steps in self.steps.items():
            controls = np.geomspace(steps[0].control / 2, steps[-1].control * 1.2, 40)
            x, mse = self._limit(regime, controls)
            table += rows(method=self.name, regime=regime, x=x, theory_mse=mse)
        return table

    def predicted(self) -> Table:
        """The theory's slope between each two neighbouring steps, deepest first."""
        table = []
        for regime, steps in self.steps.items():
            for pair in pairwise(steps):
                errors = [[row["theory_mse"] for row in step.sweep.predicted()] for step in pair]
                x, mse = self._limit(regime, [step.control for step in pair])
                table.append(
                    {"method": self.name, "regime": regime, "size": self.size}
                    | {"theory": _slope(regime, pair, errors), "window_low": x[0]}
                    | {"window_high": x[1], "ideal": _log_slope(x, mse), "least_mse": mse[0]}
                )
        return table

    def slopes(self, results: Results) -> list[Row]:
        """The simulated slope for each row of `predicted`."""
        return [
            bootstrapped(
                "simulated",
                lambda *errors, regime=regime, pair=pair: _slope(
                    regime, pair, [each.mean(axis=0) for each in errors]
                ),
                *(step.errors(results) for step in pair),
            )
            for regime, steps in self.steps.items()
            for pair in pairwise(steps)
        ]

    def points(self, results: Results) -> Table:
        """The simulated MSE against each regime's variable `x`."""
        return [
            {"method": self.name, "regime": regime} | _point(regime, step, step.errors(results))
            for regime, steps in self.steps.items()
            for step in steps
        ]


def _point(regime: Regime, step: Step, errors: Array) -> Row:
    x = bootstrapped("x", lambda some: step.place(regime, some.mean(axis=0))[0], errors)
    return x | bootstrapped("mse", lambda some: step.place(regime, some.mean(axis=0))[1], errors)


def _slope(regime: Regime, pair: tuple[Step, Step], errors: Any) -> float:
    places = [step.place(regime, mse) for step, mse in zip(pair, errors, strict=True)]
    return _log_slope(*np.transpose(places))


def _log_slope(x: Array, y: Array) -> float:
    return float(np.log(y[1] / y[0]) / np.log(x[1] / x[0])) if min(y) > 0 else np.nan
