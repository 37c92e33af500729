from typing import Any

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import NonNegative, Positive, Several
from sparse_cavity.studies.base import Tables
from sparse_cavity.studies.sweep import Sweep
from sparse_cavity.studies.sweeps import ThesisSweeps
from sparse_cavity.theory.boundary import boundary


class ErrorAgainstAlpha(ThesisSweeps):
    """Figure 5.5. The MSE against α for Basis Pursuit and Elastic Net. Curves are the theory, and
    markers the mean over certified solutions with one standard error. Dotted lines mark each α_c.
    Right: the transition on a log scale, where finite N lifts the simulation above the theory."""

    plot = "fig5_5"
    parts = ("curves", "boundaries")

    lambda1: Positive
    ratios: Several[NonNegative]
    alphas: Several[Positive]
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0

    def sweeps(self) -> list[tuple[dict[str, Any], Sweep]]:
        group = {"parameter": "ratio", "values": self.ratios}
        weights = {"lambda1": self.lambda1, "sigma2": self.sigma2, "noise_var": self.noise_var}
        return [({}, self.sweep_of("alpha", self.alphas, group=group, **weights))]

    def theory(self) -> Tables:
        ratios = self.ratios
        critical = boundary(self.rho, ratios, self.prior.distribution)
        return super().theory() | {"boundaries": rows(ratio=ratios, alpha_c=critical.alpha)}
