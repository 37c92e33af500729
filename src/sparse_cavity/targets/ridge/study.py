from typing import ClassVar

from sparse_cavity.files.tables import column
from sparse_cavity.model.settings import Count, NonNegative, Positive, Several
from sparse_cavity.studies.study import Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.theory.spectrum import ridge_from_spectrum


class Ridge(Simulated):
    """Section 5.1. The MSE of ridge regression three ways: the cavity method (curves), the
    Marchenko–Pastur law of the singular values (rings) and simulation (markers)."""

    name = "ridge"
    extended = True
    smoke: ClassVar = {
        "size": 40,
        "nonzeros": 6,
        "alphas": [0.5, 1.5],
        "lambda2s": [0.1],
        "trials": 4,
    }
    parts = ("curves",)

    size: Count = 200
    nonzeros: Count = 30
    alphas: Several[Positive] = (0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.6, 2)
    lambda2s: Several[Positive] = (0.01, 0.1, 1)
    noise_var: NonNegative = 0.01
    trials: Count = 200

    def _sweep(self) -> Sweep:
        fixed = self.values_of("size", "nonzeros", "prior", "noise_var") | {"lambda1": 0}
        return Sweep(fixed, Axis("alpha", self.alphas), Axis("lambda2", self.lambda2s))

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self._sweep()]}

    def theory(self) -> Tables:
        main, rho = self._sweep().predicted(), self.nonzeros / self.size
        alpha, lambda2 = column(main, "alpha"), column(main, "lambda2")
        mse = ridge_from_spectrum(alpha, rho, lambda2, 1, self.noise_var, self.prior.distribution)
        for row, value in zip(main, mse, strict=True):
            row["spectrum_mse"] = value
        return {"main": main, "curves": self._sweep().curves()}
