"""Bounded nonzeros with any behaviour near zero."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from sparse_cavity.model.arguments import Array, finite, single
from sparse_cavity.model.priors.continuous import ContinuousPrior

_DECAY = 40  # a density that has fallen by this many e-folds is below rounding


@dataclass(frozen=True)
class PowerLaw(ContinuousPrior):
    """Nonzeros with density ∝ |x|^gamma on [−scale, scale], for any gamma > −1.

    Parameters
    ----------
    gamma : float
        The exponent, which sets the universality class.
    scale : float, default 1
        The greatest |x|.
    """

    gamma: float = field()
    scale: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "gamma", single("gamma", finite("gamma", self.gamma)))
        if self.gamma <= -1:
            raise ValueError(f"gamma must be above -1, got {self.gamma:g}")

    def quantile(self, level: Array) -> Array:
        """scale·level^(1/(γ + 1))."""
        return self.scale * level ** (1 / (self.gamma + 1))

    def exact_moment(self, order: int) -> Fraction:
        """scale^order·(γ + 1)/(γ + 1 + order)."""
        power = Fraction(self.gamma) + 1
        return Fraction(self.scale) ** order * power / (power + order)

    def _smooth_density(self, x: Array) -> Array:
        return np.asarray(self.gamma + 1)

    def _moments_below(self, order: int, edge: Array) -> Array:
        power = self.gamma + 1 + order
        return (self.gamma + 1) / power * edge**power

    def _moments_above(self, order: int, edge: Array) -> Array:
        power = self.gamma + 1 + order
        return -(self.gamma + 1) / power * np.expm1(power * np.log(edge))

    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        high = np.minimum(high, 1)
        if self.gamma > _DECAY:  # nearly all the mass is then at the window's upper end
            low = np.maximum(low, high * np.exp(-_DECAY / self.gamma))
        return np.minimum(low, 1), high


@dataclass(frozen=True)
class Uniform(PowerLaw):
    """Nonzeros uniform on [−scale, scale].

    Parameters
    ----------
    scale : float, default 1
        The greatest |x|.
    """

    gamma: float = field(default=0.0, init=False, repr=False)
