"""One fully specified problem: a point of a sweep."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sparse_cavity.model.ensembles import INDEPENDENT_ENTRIES
from sparse_cavity.model.settings import (
    Count,
    EnsembleSettings,
    NonNegative,
    Positive,
    PriorSettings,
    Settings,
)
from sparse_cavity.simulation.experiment import Point


class Parameters(Settings):
    size: Count | None = None
    nonzeros: Count | None = None
    rho: Annotated[Positive, Field(le=1)] | None = None
    alpha: Positive | None = None
    prior: PriorSettings = PriorSettings()
    ensemble: EnsembleSettings = EnsembleSettings()
    lambda1: NonNegative | None = None
    lambda2: NonNegative | None = None
    ratio: NonNegative | None = None
    sigma2: NonNegative = 1.0
    noise_var: NonNegative = 0.0


class Case(Parameters):
    size: Count
    alpha: Positive
    lambda1: NonNegative

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.nonzeros is None) == (self.rho is None):
            raise ValueError("give either nonzeros or rho")
        if self.lambda2 is not None and self.ratio is not None:
            raise ValueError("give lambda2 or ratio, not both")
        if not 1 <= self.count <= self.size:
            raise ValueError(f"nonzeros ({self.count}) must be from 1 to size ({self.size})")
        if not self.rows:
            raise ValueError(f"alpha = {self.alpha:g} leaves no measurements at size {self.size}")
        if self.rows > self.size and self.ensemble.name not in INDEPENDENT_ENTRIES:
            raise ValueError(f"alpha cannot exceed 1 for the {self.ensemble.name} ensemble")
        if self.rows >= self.size and self.noise_var and not self.sigma2:
            raise ValueError("with noise and alpha >= 1, sigma2 must be positive")
        if self.rows <= self.size and not (self.lambda1 or self.ridge):
            raise ValueError("with alpha <= 1, lambda1 or lambda2 must be positive")
        return self

    @property
    def count(self) -> int:
        return self.nonzeros or round((self.rho or 0) * self.size)

    @property
    def rows(self) -> int:
        return round(self.alpha * self.size)

    @property
    def ridge(self) -> float:
        return self.lambda2 or (self.ratio or 0.0) * self.lambda1

    @property
    def point(self) -> Point:
        return Point(
            measurements=self.rows,
            lambda1=self.lambda1,
            lambda2=self.ridge,
            sigma2=self.sigma2,
            noise_var=self.noise_var,
        )

    def real_values(self) -> dict[str, float]:
        """The numbers as simulated: α and ρ are ratios of whole numbers."""
        return {
            "size": self.size,
            "nonzeros": self.count,
            "rho": self.count / self.size,
            "alpha": self.rows / self.size,
            "lambda1": self.lambda1,
            "lambda2": self.ridge,
            "ratio": self.ratio or (self.ridge / self.lambda1 if self.lambda1 else 0.0),
            "sigma2": self.sigma2,
            "noise_var": self.noise_var,
        }
