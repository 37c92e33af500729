from sparse_cavity.model.settings import NonNegative, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.base import Common, Results, Sized, Tables
from sparse_cavity.studies.printed import printed_alpha_c
from sparse_cavity.studies.thresholds import Search, measured_rows, search_runs


class ElasticNetBoundary(Sized):
    """The share of instances recovered exactly, against α. It passes one half at the corrected
    boundary (solid), not at the boundary that Eq. 5.72 gives as printed (dashed)."""

    plot = "elastic_net_boundary"
    parts = ("chances",)

    ratios: Several[NonNegative]

    def _searches(self) -> list[Search]:
        return [Search(self.size, self.nonzeros, ratio) for ratio in self.ratios]

    def runs(self, common: Common) -> dict[str, Run]:
        return search_runs(self._searches(), self, common)

    def theory(self) -> Tables:
        prior = self.prior.distribution
        table = [
            search.theory(self)
            | {"printed_alpha_c": printed_alpha_c(self.rho, search.ratio, prior)}
            for search in self._searches()
        ]
        return {"main": table}

    def tables(self, theory: Tables, results: Results) -> Tables:
        main, chances = measured_rows(self._searches(), theory["main"], results), []
        for search, row in zip(self._searches(), main, strict=True):
            for form in ("printed", "theory"):
                rows = round(row[f"{form}_alpha_c"] * self.size)
                row[f"recovered_at_{form}"] = int((search.measurements(results) <= rows).sum())
            chances += search.chances(self, results, search.near_transition(results))
        return {"main": main, "chances": chances}
