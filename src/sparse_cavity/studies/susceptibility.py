from typing import Any

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Positive, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.base import Common, Results, Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.sweeps import Sweeps
from sparse_cavity.theory.normal import density, tail
from sparse_cavity.theory.prediction import predict


class Susceptibility(Sweeps):
    """Chapter 4 and Remark 3. Left: λ1·χ̄, from the trace of Eq. 4.8 on solved instances, against
    the cavity prediction. Middle: the identity θ(1 − ρ̂/α) = ϑ for LASSO, with θ from the measured
    χ̄ and ρ̂ counted. Right: the cavity field around x0, and its predicted Gaussian."""

    plot = "susceptibility"
    parts = ("curves", "identity", "field", "field_fit")

    alphas: Several[Positive]
    lasso_lambda1: Positive
    elastic_net_lambda1: Positive
    ratio: Positive
    field_alpha: Positive

    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        penalties = [
            {"lambda1": self.lasso_lambda1, "ratio": 0.0},
            {"lambda1": self.elastic_net_lambda1, "ratio": self.ratio},
        ]
        return [(p, self.sweep_of("alpha", self.alphas, measure="chi", **p)) for p in penalties]

    def _field_run(self, common: Common) -> Run:
        sweep = self.sweep_of("alpha", self.field_alpha, lambda1=self.lasso_lambda1)
        ((experiment, trials),) = sweep.runs(common).values()
        return Run(experiment.model_copy(update={"kind": "vectors"}), trials)

    def runs(self, common: Common) -> dict[str, Run]:
        return super().runs(common) | {"field": self._field_run(common)}

    def theory(self) -> Tables:
        alpha = max(round(self.field_alpha * self.size), 1) / self.size
        point = predict(alpha, self.rho, self.lasso_lambda1, prior=self.prior.distribution)
        return super().theory() | {
            "field_fit": [{"alpha": alpha, "theory_sigma_xi": point.sigma_xi}]
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables = super().tables(theory, results)
        lasso = next(measured for name, measured in results.items() if name.startswith("0:"))
        alphas = [row["alpha"] for row in tables["main"] if not row["ratio"]]
        identity = (1 + lasso["chi"] / alphas) * (1 - lasso["rho_hat"] / alphas)
        tables["identity"] = [
            {"alpha": alpha} | summary("identity", values)
            for alpha, values in zip(alphas, identity.T, strict=True)
        ]
        (fit,) = tables["field_fit"]
        xi = (results["field"]["field"] - results["field"]["signal"])[:, 0]
        sigma_xi, deviations = fit["theory_sigma_xi"], np.sqrt(np.mean(xi**2, axis=1))
        counts, edges = np.histogram(xi, np.linspace(-4.5, 4.5, 46) * sigma_xi)
        centres = (edges[1:] + edges[:-1]) / 2
        tables["field"] = rows(
            xi=centres,
            density=counts / (xi.size * np.diff(edges)),
            theory_density=density(centres / sigma_xi) / sigma_xi,
        )
        scores = np.sort(xi / deviations[:, None], axis=None)
        distance = np.abs(tail(-scores) - (np.arange(scores.size) + 0.5) / scores.size).max()
        shape = {"kolmogorov_distance": distance, "values": scores.size}
        return tables | {"field_fit": [fit | summary("sigma_xi", deviations) | shape]}
