"""Each instance's own transition, beside the printed and the corrected boundary."""

from typing import ClassVar

from sparse_cavity.model.settings import (
    Count,
    NonNegative,
    Several,
)
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.targets.printed import printed_alpha_c


class ElasticNetBoundary(Simulated):
    """The share of instances recovered exactly, against α. It passes one half at the corrected
    boundary (solid), not at the boundary that Eq. 5.72 gives as printed (dashed)."""

    name = "elastic_net_boundary"
    smoke: ClassVar = {"size": 60, "nonzeros": 9, "ratios": [0, 0.8], "trials": 4}
    parts = ("chances",)

    size: Count = 1000
    nonzeros: Count = 150
    ratios: Several[NonNegative] = (0, 0.4, 0.8)
    trials: Count = 40

    def comparisons(self) -> dict[str, list[Search]]:
        signal = self.values_of("size", "nonzeros", "prior")
        return {"main": [Search.of(**signal, ratio=ratio) for ratio in self.ratios]}

    def theory(self) -> Tables:
        tables, prior = super().theory(), self.prior.distribution
        for row in tables["main"]:
            row["printed_alpha_c"] = printed_alpha_c(row["rho"], row["ratio"], prior)
        return tables

    def tables(self, theory: Tables, results: Results) -> Tables:
        main, chances = super().tables(theory, results)["main"], []
        for search, row in zip(self.comparisons()["main"], main, strict=True):
            for form in ("printed", "theory"):
                count = round(row[f"{form}_alpha_c"] * self.size)
                row[f"recovered_at_{form}"] = int((search.measurements(results) <= count).sum())
            chances += search.chances(results)
        return {"main": main, "chances": chances}
