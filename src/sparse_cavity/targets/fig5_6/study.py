"""The MSE against λ without noise, and its slopes."""

from typing import Annotated, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Values
from sparse_cavity.model.settings import Count, NonNegative, Positive, Real, Several, SolverName
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.study import Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.printed import FIGURE_5_6_SLOPES, printed_alpha_c
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.exponents import derived_exponent, effective_gamma
from sparse_cavity.theory.prediction import predict_critical


class ErrorAgainstLambda(Simulated):
    """Figure 5.6. The MSE against λ without noise. Left: Basis Pursuit on both sides of α_c. The
    curves merge into the critical one as λ grows. The grey lines have the slopes of the thesis's
    caption, and the band is the window in which we fit slopes: we chose it to match that caption.
    Middle: Elastic Net. Right: the local slopes, which near their limits only at far smaller λ."""

    name = "fig5_6"
    smoke: ClassVar = {
        "size": 60,
        "nonzeros": 9,
        "offsets": [0, 0.4],
        "lambdas": [0.1, 0.3],
        "trials": 4,
    }
    parts = ("curves", "fits", "nearby", "guides")

    size: Count = 1000
    nonzeros: Count = 150
    offsets: Several[NonNegative] = (0, 0.05, 0.15, 0.4)
    nearby: Several[Annotated[Real, Field(gt=-1)]] = (-0.1, -0.03, -0.01, 0.01, 0.03)
    ratio: Positive = 0.4
    smallest_lambda: Positive = 1e-12
    window: tuple[Positive, Positive] = (0.01, 0.1)
    lambdas: Several[Positive] = (0.04, 0.1, 0.2, 0.5)
    trials: Count = 25
    solver: SolverName | None = None

    @property
    def rho(self) -> float:
        """K/N."""
        return self.nonzeros / self.size

    def _lines(self) -> Table:
        lines = [
            {"line": "basis_pursuit", "ratio": 0.0, "offset": offset} for offset in self.offsets
        ]
        return [*lines, {"line": "elastic_net", "ratio": self.ratio, "offset": 0.0}]

    def _alpha(self, line: Row) -> float:
        return boundary(self.rho, line["ratio"], self.prior.distribution).alpha + line["offset"]

    def comparisons(self) -> dict[str, list[Sweep]]:
        sweeps, signal = [], self.values_of("size", "nonzeros", "prior")
        for line in self._lines():
            alpha = round(self._alpha(line) * self.size) / self.size
            fixed = signal | {"alpha": alpha, "ratio": line["ratio"]}
            sweeps.append(
                Sweep(fixed, Axis("lambda1", self.lambdas), labels=line | {"alpha": alpha})
            )
        return {"main": sweeps}

    def theory(self) -> Tables:
        prior, lines = self.prior.distribution, self._lines()
        shortfall = printed_alpha_c(self.rho, self.ratio, prior) - self._alpha(lines[-1])
        lines.append({"line": "elastic_net_printed", "ratio": self.ratio, "offset": shortfall})
        # Beyond a few times the size of the nonzeros, x̂ = 0 and nothing changes.
        largest = max(
            3 * prior.moment(2) ** 0.5, *self.lambdas, *self.window, 10 * self.smallest_lambda
        )
        lambdas = np.geomspace(self.smallest_lambda, largest, 240)
        window = np.geomspace(*self.window, 21)
        curves: Table = []
        fits: Table = []
        for line in lines:
            ratio, offset = line["ratio"], line["offset"]
            mse, inside = (
                predict_critical(offset, self.rho, at, ratio * at, prior=prior).mse
                for at in (lambdas, window)
            )
            slope = np.gradient(np.log(mse), np.log(lambdas))
            curves += rows(**line, lambda1=lambdas, theory_mse=mse, slope=slope)
            critical = derived_exponent("lambda", effective_gamma(prior, ratio))
            fit = {"window_slope": log_slope(window, inside), "last_slope": slope[0]}
            limit = critical if offset == 0 else 2.0 * (offset > 0)
            fits.append(
                line
                | {"alpha": self._alpha(line)}
                | fit
                | {"limit": limit, "prior": str(self.prior)}
            )
        shifts = np.sort(self.nearby)[:, None]
        mse = self._basis_pursuit(shifts * boundary(self.rho).alpha, lambdas)
        return super().theory() | {
            "curves": curves,
            "fits": fits,
            "nearby": rows(shift=shifts, lambda1=lambdas, theory_mse=mse),
            "guides": self._guides(),
        }

    def _basis_pursuit(self, offset: ArrayLike, lambda1: ArrayLike) -> Values:
        return predict_critical(offset, self.rho, lambda1, prior=self.prior.distribution).mse

    def _guides(self) -> Table:
        """Lines with the caption's slopes: one above the critical curve, one below the lowest."""
        centre, steps = np.sqrt(np.prod(self.window)), np.array([1 / 10, 10])
        levels = self._basis_pursuit([0, max(self.offsets)], centre) * [1.8, 1 / 1.8]
        slopes = np.array(FIGURE_5_6_SLOPES)[:, None]
        return rows(slope=slopes, lambda1=centre * steps, mse=levels[:, None] * steps**slopes)
