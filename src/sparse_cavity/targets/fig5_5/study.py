from typing import ClassVar

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Count, NonNegative, Positive, Several, SolverName
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.boundary import boundary


class ErrorAgainstAlpha(Simulated):
    """Figure 5.5. The MSE against α for Basis Pursuit and Elastic Net. Curves are the theory, and
    markers the mean over certified solutions with one standard error. Dotted lines mark each α_c.
    Right: the transition on a log scale, where finite N lifts the simulation above the theory."""

    name = "fig5_5"
    smoke: ClassVar = {
        "size": 100,
        "nonzeros": 15,
        "ratios": [0, 0.8],
        "alphas": [0.15, 0.25, 0.45, 0.9],
        "trials": 60,
    }
    parts = ("curves", "boundaries")

    size: Count = 200
    nonzeros: Count = 30
    lambda1: Positive = 1e-6
    ratios: Several[NonNegative] = (0, 0.4, 0.8)
    alphas: Several[Positive] = (
        *(0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.375, 0.4, 0.425),
        *(0.45, 0.475, 0.5, 0.525, 0.55, 0.575, 0.6, 0.65, 0.7),
    )
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0
    trials: Count = 100
    solver: SolverName | None = None

    def _sweep(self) -> Sweep:
        fixed = self.values_of("size", "nonzeros", "prior", "lambda1", "sigma2", "noise_var")
        return Sweep(fixed, Axis("alpha", self.alphas), Axis("ratio", self.ratios))

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self._sweep()]}

    def theory(self) -> Tables:
        critical = boundary(self.nonzeros / self.size, self.ratios, self.prior.distribution)
        return super().theory() | {
            "curves": self._sweep().curves(),
            "boundaries": rows(ratio=self.ratios, alpha_c=critical.alpha),
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, sweep = super().tables(theory, results), self._sweep()
        for point, row in zip(sweep.points, tables["main"], strict=True):
            # Empty under another solver.
            raw = sweep.outcomes(point, results).get("cvxopt_mse")
            row["cvxopt_mse"] = None if raw is None else float(raw.mean())
        return tables
