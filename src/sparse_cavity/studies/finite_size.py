from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparse_cavity.files.tables import Row, Table, column
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.statistics import interval, log_slope, resample
from sparse_cavity.studies.base import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.thresholds import Search, measured_rows, search_runs
from sparse_cavity.theory.boundary import boundary


class FiniteSize(Simulated):
    """The transition at finite N. Its centre extrapolates in 1/N to α_c, its width falls as 1/√N,
    the curves collapse in (α − α_c)√N, and the excess MSE seen in Figure 5.5 goes to zero.
    Intervals are 95%, from resampling whole trials."""

    plot = "finite_size"
    parts = ("fits", "chances", "excess")

    trials: Annotated[Count, Field(ge=2)]
    sizes: Several[Count]
    rho: Density
    ratios: Several[NonNegative]
    excess_alpha: Positive
    excess_lambda1: Positive

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.sizes) < 2:
            raise ValueError("sizes needs at least two values to extrapolate from")
        self._excess()
        return self

    def _searches(self, ratios: tuple[float, ...] | None = None) -> list[Search]:
        return [
            Search.at_density(size, self.rho, ratio=ratio)
            for ratio in ratios or self.ratios
            for size in sorted(self.sizes)
        ]

    def _excess(self) -> Sweep:
        shared = {key: getattr(self, key) for key in ("rho", "prior", "trials", "solver")}
        point = {"alpha": self.excess_alpha, "lambda1": self.excess_lambda1}
        axis = {"parameter": "size", "values": self.sizes}
        return Sweep.model_validate(shared | point | {"sweep": axis})

    def runs(self, common: Common) -> dict[str, Run]:
        return search_runs(self._searches(), self, common) | self._excess().runs(common)

    def theory(self) -> Tables:
        return self._excess().theory() | {"centres": [s.theory(self) for s in self._searches()]}

    def tables(self, theory: Tables, results: Results) -> Tables:
        main = measured_rows(self._searches(), theory["centres"], results)
        chances: Table = []
        for search, row in zip(self._searches(), main, strict=True):
            row |= interval("alpha_c", row["alpha_c"], resample([search.alphas(results)])[0])
            for point in search.chances(self, results, search.near_transition(results)):
                scaled = (point["alpha"] - row["theory_alpha_c"]) * np.sqrt(search.size)
                chances.append(point | {"scaled_alpha": scaled})
        excess = self._excess().tables(theory, results)["main"]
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
