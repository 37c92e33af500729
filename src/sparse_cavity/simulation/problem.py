"""The one description of a random problem: what is drawn, and what is minimised."""

from typing import Any, Self

from pydantic import model_validator

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.settings import Count, NonNegative, Settings
from sparse_cavity.simulation.settings import EnsembleSettings, PenaltySettings, PriorSettings


class Problem(Settings):
    """y = Hx0 + ζ, and the estimate argmin ‖y − Hx‖²/(2σ²) + λ1·U(x) + (λ2/2)‖x‖².

    Attributes
    ----------
    size, nonzeros, measurements
        N, K and M.
    prior, ensemble, noise_var
        The laws of the nonzeros of x0 and of H, and the variance of ζ.
    penalty, lambda1, lambda2, sigma2
        U, and the weights of the objective. `sigma2 = 0` is the constraint y = Hx.
    """

    size: Count
    nonzeros: Count
    measurements: Count
    prior: PriorSettings = PriorSettings()
    ensemble: EnsembleSettings = EnsembleSettings()
    noise_var: NonNegative = 0.0
    penalty: PenaltySettings = PenaltySettings()
    lambda1: NonNegative
    lambda2: NonNegative = 0.0
    sigma2: NonNegative = 1.0

    @classmethod
    def of(
        cls,
        rho: float | None = None,
        alpha: float | None = None,
        ratio: float | None = None,
        **fields: Any,
    ) -> Self:
        """The problem with K = `rho`·N and M = `alpha`·N, rounded, and λ2 = `ratio`·λ1.

        Any of the three may be left out, and its own field be given in `fields`.
        """
        if (rho is None) == ("nonzeros" not in fields):
            raise ValueError("give either nonzeros or rho")
        if ratio is not None and "lambda2" in fields:
            raise ValueError("give lambda2 or ratio, not both")
        size = fields["size"]
        for name, share, field in (("rho", rho, "nonzeros"), ("alpha", alpha, "measurements")):
            if share is not None:
                fields[field] = round(share * size)
                if fields[field] < 1:
                    raise ValueError(f"{name} = {share:g} leaves no {field} at size {size}")
        if ratio is not None:
            fields["lambda2"] = ratio * fields["lambda1"]
        return cls(**fields)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.nonzeros > self.size:
            raise ValueError(f"nonzeros ({self.nonzeros}) cannot exceed size ({self.size})")
        self.ensemble.require_shape(self.measurements, self.size)
        self.penalty.function.require_size(self.size)
        if self.alpha >= 1 and self.noise_var and not self.sigma2:
            raise ValueError("with noise and alpha >= 1, sigma2 must be positive")
        bounded = self.penalty.lower is not None or self.penalty.upper is not None
        if self.alpha <= 1 and not (self.lambda1 or self.lambda2 or bounded):
            raise ValueError("with alpha <= 1, lambda1 or lambda2 must be positive")
        return self

    @property
    def alpha(self) -> float:
        """M/N."""
        return self.measurements / self.size

    @property
    def rho(self) -> float:
        """K/N."""
        return self.nonzeros / self.size

    @property
    def ratio(self) -> float:
        """λ2/λ1, without the division's rounding error. Zero for ridge."""
        return float(f"{self.lambda2 / self.lambda1:.15g}") if self.lambda1 else 0.0

    @property
    def objective(self) -> Objective:
        """What the solver minimises, if nothing is known of the support."""
        return Objective(self.lambda1, self.lambda2, self.sigma2, self.penalty.function)

    def objective_on(self, signal: Array) -> Objective:
        """What the solver minimises on the instance with this signal."""
        return Objective(self.lambda1, self.lambda2, self.sigma2, self.penalty.on(signal))

    def __str__(self) -> str:
        names = "measurements", "lambda1", "lambda2", "sigma2", "noise_var"
        return " ".join(f"{name}={getattr(self, name)}" for name in names)
