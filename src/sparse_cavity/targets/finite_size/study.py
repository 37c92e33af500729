"""The centre and the width of the transition, extrapolated in N."""

from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from sparse_cavity.files.tables import Row, Table, column
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.statistics import interval, log_slope, resample
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary


class FiniteSize(Simulated):
    """The transition at finite N. Its centre extrapolates in 1/N to α_c, its width falls as 1/√N,
    the curves collapse in (α − α_c)√N, and the excess MSE seen in Figure 5.5 goes to zero.
    Intervals are 95%, from resampling whole trials."""

    name = "finite_size"
    extended = True
    smoke: ClassVar = {"sizes": [40, 80], "ratios": [0], "trials": 6}
    parts = ("fits", "chances", "excess")

    sizes: Several[Count] = (100, 200, 400, 800, 1600)
    rho: Density = 0.15
    ratios: Several[NonNegative] = (0, 0.4, 0.8)
    excess_alpha: Positive = 0.4
    excess_lambda1: Positive = 1e-6
    trials: Annotated[Count, Field(ge=2)] = 150

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.sizes) < 2:
            raise ValueError("sizes needs at least two values to extrapolate from")
        return self

    def _searches(self, ratios: tuple[float, ...] | None = None) -> list[Search]:
        return [
            Search.of(size, rho=self.rho, ratio=ratio, prior=self.prior)
            for ratio in ratios or self.ratios
            for size in sorted(self.sizes)
        ]

    def comparisons(self) -> dict[str, list[Search] | list[Sweep]]:
        fixed = self.values_of("rho", "prior")
        fixed |= {"alpha": self.excess_alpha, "lambda1": self.excess_lambda1}
        return {"main": self._searches(), "excess": [Sweep(fixed, Axis("size", self.sizes))]}

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        main, excess = tables["main"], tables["excess"]
        chances: Table = []
        for search, row in zip(self._searches(), main, strict=True):
            row |= interval("alpha_c", row["alpha_c"], resample([search.alphas(results)])[0])
            for point in search.chances(results):
                scaled = (point["alpha"] - row["theory_alpha_c"]) * np.sqrt(row["size"])
                chances.append(point | {"scaled_alpha": scaled})
        for row in excess:
            row["excess"] = row["mse"] - row["theory_mse"]
        fits = [self._fit(ratio, main, results) for ratio in self.ratios]
        return {"main": main, "fits": fits, "chances": chances, "excess": excess}

    def _fit(self, ratio: float, main: Table, results: Results) -> Row:
        """α_c(N) = α_c + shift/N, weighted by √N as the widths are, and the slope of the width."""
        points = [row for row in main if row["ratio"] == ratio]
        sizes, limit = column(points, "size"), boundary(self.rho, ratio, self.prior.distribution)
        means, widths = resample([search.alphas(results) for search in self._searches((ratio,))])
        # K is a whole number, so each size has its own ρ. This takes that difference out.
        rounding = (column(points, "theory_alpha_c") - limit.alpha)[:, None]
        centres = np.column_stack([column(points, "alpha_c"), means]) - rounding
        shift, alpha_c = np.polyfit(1 / sizes, centres, 1, w=np.sqrt(sizes))
        # Whole numbers of measurements cannot show a width much below one of them.
        widths = np.maximum(
            np.column_stack([column(points, "width"), widths]), 0.3 / sizes[:, None]
        )
        slope = log_slope(sizes, widths)
        return (
            {"ratio": ratio, "theory_alpha_c": limit.alpha, "shift": shift[0]}
            | interval("alpha_c", alpha_c[0], alpha_c[1:])
            | interval("width_slope", slope[0], slope[1:])
        )
