"""Ridge regression from the cavity method, the singular values and simulation."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from sparse_cavity.files.tables import column
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.gaussian_fit import histogram, shape
from sparse_cavity.theory.spectrum import ridge_from_spectrum


class Ridge(Simulated):
    """Section 5.1. The MSE of ridge regression three ways: the cavity method (curves), the
    Marchenko–Pastur law of the singular values (rings) and simulation (markers). Right: Remark 2.
    Under y = Hx without noise, the estimate scatters around α·x0 as a Gaussian."""

    name = "ridge"
    extended = True
    smoke: ClassVar = {
        "size": 40,
        "nonzeros": 6,
        "alphas": [0.5, 1.5],
        "lambda2s": [0.1],
        "trials": 4,
    }
    parts = ("curves", "scatter", "scatter_fit")

    size: Annotated[Count, Field(ge=2)] = 200
    nonzeros: Count = 30
    alphas: Several[Positive] = (0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.6, 2)
    lambda2s: Several[Positive] = (0.01, 0.1, 1)
    noise_var: NonNegative = 0.01
    scatter_alpha: Density = 0.3
    trials: Count = 200

    def _sweep(self) -> Sweep:
        fixed = self.values_of("size", "nonzeros", "prior", "noise_var") | {"lambda1": 0}
        return Sweep(fixed, Axis("alpha", self.alphas), Axis("lambda2", self.lambda2s))

    def comparisons(self) -> dict[str, list[Sweep]]:
        return {"main": [self._sweep()]}

    def _projection(self) -> Problem:
        """The least ℓ2 norm under y = Hx, which projects x0 on the rows of H."""
        rows = max(min(round(self.scatter_alpha * self.size), self.size - 1), 1)
        signal = self.values_of("size", "nonzeros", "prior")
        return Problem.of(**signal, measurements=rows, lambda1=0, lambda2=1, sigma2=0)

    def runs(self, common: Common) -> dict[str, Run]:
        scatter = Minimisers.of([self._projection()], vectors=True, **self.own(common)._asdict())
        return super().runs(common) | {"scatter": Run(scatter, self.trials)}

    def theory(self) -> Tables:
        main, rho = self._sweep().predicted(), self.nonzeros / self.size
        alpha, lambda2 = column(main, "alpha"), column(main, "lambda2")
        mse = ridge_from_spectrum(alpha, rho, lambda2, 1, self.noise_var, self.prior.distribution)
        for row, value in zip(main, mse, strict=True):
            row["spectrum_mse"] = value
        return {"main": main, "curves": self._sweep().curves()}

    def tables(self, theory: Tables, results: Results) -> Tables:
        signal, estimate = (results["scatter"][name][:, 0] for name in ("signal", "estimate"))
        alpha, power = self._projection().alpha, np.mean(signal**2, axis=1)
        # In units of each instance's own √(ρ·E x0²), whose scatter would hide that of H.
        scatter = (estimate - alpha * signal) / np.sqrt(power)[:, None]
        fit = {"theory_mean": alpha, "theory_variance": alpha * (1 - alpha)}
        fit |= summary("mean", np.mean(estimate * signal, axis=1) / power)
        fit |= summary("variance", np.mean(scatter**2, axis=1))
        return super().tables(theory, results) | {
            "scatter": histogram("deviation", scatter, fit["theory_variance"] ** 0.5),
            "scatter_fit": [fit | shape(scatter)],
        }
