"""The exponents of Table 5.2, from solved instances."""

from functools import cached_property
from typing import ClassVar

from sparse_cavity.files.tables import Row
from sparse_cavity.model.settings import Count, Density, Positive
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.controls import Ascending
from sparse_cavity.targets.exponents.collapse import Collapse
from sparse_cavity.targets.exponents.finite_size import Scaling
from sparse_cavity.targets.exponents.windows import Method
from sparse_cavity.targets.printed import printed_exponent
from sparse_cavity.theory.exponents import derived_exponent, effective_gamma

# Proposition 1 is checked in both phases, at a penalty and a noise that keep it away from α_c.
_PROPOSITION = {"ensemble": "fast_gaussian", "lambda1": 0.1, "noise_var": 0.01}
_PROPOSITION_ALPHAS = (0.3, 0.6)


class Exponents(Simulated):
    """Table 5.2 by simulation. Top: the MSE in each regime at large N, from fast transforms with a
    Gaussian matrix's singular values, beside the theory. In the first two, only the curves have
    λ → 0 exactly. Bottom: the slope between the two deepest points of each, beside the theory's
    for the same problems; the MSE against N at α_c, with real Gaussian matrices; and Elastic Net's
    curves just above α_c, which nearly collapse with 4/3, and not with the printed 1."""

    name = "exponents"
    extended = True
    smoke: ClassVar = {
        "size": 1024,
        "distances": [0.15, 0.25],
        "noise_vars": [0.03, 0.1],
        "lambdas": [0.1, 0.3],
        "offsets": [0.2, 0.3],
        "collapse_lambdas": [0.03, 0.1],
        "trials": 2,
        "dense_sizes": [20, 40],
        "dense_lambdas": [1e-3, 1e-2],
        "dense_trials": 6,
    }
    parts = (
        "windows",
        "points",
        "curves",
        "solves",
        "proposition",
        "collapse",
        "collapse_fit",
        "sizes",
        "scaling",
    )

    size: Count = 2**18
    rho: Density = 0.15
    ratio: Positive = 0.4
    prior: PriorSettings = PriorSettings(stratified=True)
    distances: Ascending[Positive] = (0.01, 0.04)
    noise_vars: Ascending[Positive] = (1e-4, 1e-3)
    lambdas: Ascending[Positive] = (1e-3, 1e-2, 1e-1)
    offsets: Ascending[Positive] = (0.01, 0.02, 0.04)
    collapse_lambdas: Ascending[Positive] = (1e-4, 3e-4, 2e-3, 1e-2)
    trials: Count = 12
    dense_sizes: Ascending[Count] = (100, 200, 400, 800)
    dense_lambdas: Ascending[Positive] = (1e-4, 3e-4)
    dense_trials: Count = 1000

    @property
    def _ratios(self) -> dict[str, float]:
        return {"basis_pursuit": 0.0, "elastic_net": self.ratio}

    @cached_property
    def _methods(self) -> list[Method]:
        shared = self.values_of("size", "rho", "prior", "distances", "noise_vars", "lambdas")
        return [Method(name, ratio=ratio, **shared) for name, ratio in self._ratios.items()]

    @cached_property
    def _scalings(self) -> list[Scaling]:
        lambdas = {"gaussian": self.dense_lambdas, "rademacher": self.dense_lambdas[:1]}
        return [
            Scaling(method, prior, self.rho, ratio, list(self.dense_sizes), list(lambdas[prior]))
            for prior in lambdas
            for method, ratio in self._ratios.items()
        ]

    @cached_property
    def _collapse(self) -> Collapse:
        fixed = self.values_of("size", "rho", "ratio", "prior") | {"ensemble": "fast_gaussian"}
        return Collapse(fixed, list(self.offsets), list(self.collapse_lambdas))

    def comparisons(self) -> dict[str, list[Sweep]]:
        fixed = self.values_of("size", "rho", "prior") | _PROPOSITION
        axes = Axis("alpha", _PROPOSITION_ALPHAS), Axis("ratio", list(self._ratios.values()))
        return {
            "solves": [sweep for method in self._methods for sweep in method.sweeps],
            "collapse": self._collapse.sweeps,
            "proposition": [Sweep(fixed, *axes, measures=("mse", "rho_hat"))],
        }

    def runs(self, common: Common) -> dict[str, Run]:
        runs = super().runs(common)
        for scaling in self._scalings:
            runs |= scaling.sweep.runs(self.own(common), self.dense_trials)
        return runs

    def theory(self) -> Tables:
        prior, windows = self.prior.distribution, []
        for method in self._methods:
            gamma = effective_gamma(prior, method.ratio)
            for row in method.predicted():
                printed = printed_exponent(method.name, row["regime"], prior.gamma)
                limits = {"derived": derived_exponent(row["regime"], gamma), "thesis": printed}
                windows.append(row | limits | {"gamma": prior.gamma})
        curves = [row for method in self._methods for row in method.curves()]
        return super().theory() | {"windows": windows, "curves": curves}

    def tables(self, theory: Tables, results: Results) -> Tables:
        slopes = (slope for method in self._methods for slope in method.slopes(results))
        windows = [
            {key: row[key] for key in ("method", "regime", "size")}
            | slope
            | row
            | {"trials": self.trials}
            for row, slope in zip(theory["windows"], slopes, strict=True)
        ]
        deepest: dict[tuple[object, object], Row] = {}
        for row in windows:
            deepest.setdefault((row["method"], row["regime"]), row)
        return super().tables(theory, results) | {
            "main": list(deepest.values()),
            "windows": windows,
            "points": [row for method in self._methods for row in method.points(results)],
            "collapse_fit": [self._collapse.fit(theory["collapse"], results)],
            "sizes": [row for scaling in self._scalings for row in scaling.points(results)],
            "scaling": [scaling.fit(results) for scaling in self._scalings],
        }
