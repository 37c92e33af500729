"""The objective ‖y − Hx‖²/(2σ²) + λ1‖x‖₁ + (λ2/2)‖x‖², Eq. 5.64 of the thesis."""

from dataclasses import dataclass
from math import inf

from sparse_cavity.model.arguments import non_negative, single


@dataclass(frozen=True)
class Objective:
    """The weights of the objective. `sigma2 = 0` is the constraint y = Hx."""

    lambda1: float
    lambda2: float = 0.0
    sigma2: float = 1.0

    def __post_init__(self) -> None:
        for name in ("lambda1", "lambda2", "sigma2"):
            value = getattr(self, name)
            if type(value) is not float or not 0 <= value < inf:
                object.__setattr__(self, name, single(name, non_negative(name, value)))
