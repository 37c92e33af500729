"""Finite-size scaling at α_c, with real Gaussian matrices and without the fixed point's curves.

If the MSE goes as λ^p for N → ∞ and as 1/N for λ → 0, then any quantile of N·MSE over the
instances is a function of N·λ^p alone. That limit is approached slowly: up to N = 800 the best p is
near 1.1 for Basis Pursuit too, so it is recorded and decides nothing.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sparse_cavity.files.tables import Row, Table
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.bootstrap import bootstrapped
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.simulation.statistics import log_slope, summary
from sparse_cavity.studies.study import Results
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.exponents.collapse import collapsing_power
from sparse_cavity.theory.boundary import boundary

# The mean MSE depends on λ only above λ ~ N^(−3/4), where at these N the local slope is still near
# 1.1. A low quantile belongs to recovered instances, and follows λ all the way to zero.
_QUANTILE = 0.1


@dataclass(frozen=True)
class Scaling:
    """One method and one prior at their α_c, for ascending `sizes` and `lambdas`."""

    method: str
    prior: str
    rho: float
    ratio: float
    sizes: list[int]
    lambdas: list[float]

    @cached_property
    def sweep(self) -> Sweep:
        """A line of λ1 for each N."""
        prior = PriorSettings(name=self.prior)
        alpha = boundary(self.rho, self.ratio, prior.distribution).alpha
        fixed = {"rho": self.rho, "alpha": alpha, "ratio": self.ratio, "prior": prior}
        return Sweep(fixed, Axis("lambda1", self.lambdas), Axis("size", self.sizes))

    def _errors(self, results: Results) -> Array:
        """The MSE by trial, N and λ1."""
        errors = [self.sweep.outcomes(point, results)["mse"] for point in self.sweep.points]
        return np.transpose(errors).reshape(-1, len(self.sizes), len(self.lambdas))

    def points(self, results: Results) -> Table:
        """The mean and the lowest decile of the MSE, for each N and λ1."""
        table = []
        for point in self.sweep.points:
            found = self.sweep.outcomes(point, results)
            table.append(
                {"method": self.method, "prior": self.prior}
                | point.labels
                | summary("mse", found["mse"])
                | bootstrapped("decile", lambda mse: np.quantile(mse, _QUANTILE), found["mse"])
                | {"trials": found["mse"].size, "certificate": float(found["certificate"].max())}
            )
        return table

    def fit(self, results: Results) -> Row:
        """The mean MSE's slope against N at the least λ1, and the p that collapses the curves."""
        errors, sizes = self._errors(results), np.array(self.sizes)
        row = {"method": self.method, "prior": self.prior, "trials": len(errors)}
        row |= bootstrapped("slope", lambda mse: log_slope(sizes, mse[..., 0].mean(axis=0)), errors)
        if len(self.lambdas) == 1:
            return row | {"collapse": np.nan, "collapse_se": np.nan}
        return row | bootstrapped("collapse", self._collapse, errors)

    def _collapse(self, errors: Array) -> float:
        low = np.quantile(errors, _QUANTILE, axis=0)
        return collapsing_power(low, np.array(self.lambdas), 1 / np.array(self.sizes))
