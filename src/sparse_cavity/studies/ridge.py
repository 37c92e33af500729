from typing import Any

from sparse_cavity.files.tables import column
from sparse_cavity.model.settings import NonNegative, Positive, Several
from sparse_cavity.studies.base import Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.sweeps import Sweeps
from sparse_cavity.theory.spectrum import ridge_from_spectrum


class Ridge(Sweeps):
    """Section 5.1. The MSE of ridge regression three ways: the cavity method (curves), the
    Marchenko–Pastur law of the singular values (rings) and simulation (markers)."""

    plot = "ridge"
    parts = ("curves",)

    alphas: Several[Positive]
    lambda2s: Several[Positive]
    noise_var: NonNegative

    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        group = {"parameter": "lambda2", "values": self.lambda2s}
        settings = {"lambda1": 0, "noise_var": self.noise_var, "group": group}
        return [({}, self.sweep_of("alpha", self.alphas, **settings))]

    def theory(self) -> Tables:
        tables = super().theory()
        points = tables["0:main"]
        alpha, lambda2 = column(points, "alpha"), column(points, "lambda2")
        mse = ridge_from_spectrum(
            alpha, self.rho, lambda2, 1, self.noise_var, self.prior.distribution
        )
        for row, value in zip(points, mse, strict=True):
            row["spectrum_mse"] = value
        return tables
