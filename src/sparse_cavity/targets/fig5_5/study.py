"""The MSE against α: simulated, at N → ∞ and at finite N."""

from typing import ClassVar

import numpy as np

from sparse_cavity.files.tables import Table, column, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, NonNegative, Positive, Several, SolverName
from sparse_cavity.studies.study import Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.grid import alphas_around
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.finite_size import predict_finite
from sparse_cavity.theory.recovery import transition

_CURVE_POINTS = 150
_FINITE = ("finite_mse", "finite_applies", "widths")


class ErrorAgainstAlpha(Simulated):
    """Figure 5.5. The MSE against α for Basis Pursuit and Elastic Net. Markers are the mean over
    certified solutions, with one standard error. Thin curves are the thesis's theory for N → ∞,
    which vanishes at each α_c (dotted). Thick curves average it over the transitions of single
    instances at this N, and are pale where that is not known to hold. Right: a log scale."""

    name = "fig5_5"
    smoke: ClassVar = {
        "size": 100,
        "nonzeros": 15,
        "ratios": [0, 0.8],
        "alphas": [0.15, 0.25, 0.45, 0.9],
        "trials": 60,
    }
    parts = ("curves", "boundaries", "finite")

    size: Count = 200
    nonzeros: Count = 30
    lambda1: Positive = 1e-6
    ratios: Several[NonNegative] = (0, 0.4, 0.8)
    alphas: Several[Positive] | None = None
    """None stands for a grid that is finest around the transitions."""
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0
    trials: Count = 100
    solver: SolverName | None = None

    def _critical(self) -> Array:
        return np.asarray(
            boundary(min(self.nonzeros / self.size, 1), self.ratios, self.prior.distribution).alpha
        )

    def _sweep(self) -> Sweep:
        fixed = self.values_of("size", "nonzeros", "prior", "lambda1", "sigma2", "noise_var")
        alphas = self.alphas or alphas_around(self._critical(), self.size)
        return Sweep(fixed, Axis("alpha", alphas), Axis("ratio", self.ratios))

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self._sweep()]}

    def theory(self) -> Tables:
        tables = super().theory()
        alpha, ratio = (column(tables["main"], name) for name in ("alpha", "ratio"))
        counts = np.round(alpha * self.size)
        for row, finite in zip(tables["main"], self._finite(counts, ratio), strict=True):
            row |= {name: finite[name] for name in _FINITE}
        between: Array = np.unique(np.round(np.linspace(counts.min(), counts.max(), _CURVE_POINTS)))
        return tables | {
            "curves": self._sweep().curves(),
            "boundaries": rows(ratio=self.ratios, alpha_c=self._critical()),
            "finite": self._finite(between, np.array(self.ratios)[:, None]),
        }

    def _finite(self, counts: Array, ratio: Array) -> Table:
        """The theory at this N, and how many widths of the transition M lies above its centre."""
        signal, prior = (self.size, self.nonzeros), self.prior.distribution
        weights = self.lambda1, ratio * self.lambda1, self.sigma2
        finite = predict_finite(*signal, counts, *weights, self.noise_var, prior=prior)
        centre, width = transition(*signal, ratio, prior)
        return rows(
            ratio=ratio,
            alpha=counts / self.size,
            finite_mse=finite.mse,
            finite_applies=finite.valid,
            widths=(counts - centre) / width,
        )

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, sweep = super().tables(theory, results), self._sweep()
        for point, row in zip(sweep.points, tables["main"], strict=True):
            # Empty under another solver.
            raw = sweep.outcomes(point, results).get("cvxopt_mse")
            row["cvxopt_mse"] = None if raw is None else float(raw.mean())
            for name in _FINITE:  # to the end, so that the columns before them keep their places
                row[name] = row.pop(name)
        return tables
