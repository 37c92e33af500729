"""Distributions of the nonzero entries of the signal.

A prior gives the quantiles and moments of |x|. Sampling and theory both follow from those.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import factorial, inf, prod

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array, Values, finite, positive, single

# Nine standard deviations from a threshold, its effect on a Gaussian field is below 1e-18.
REACH = 9.0
_NODES = 40
_ROOT_TWO_OVER_PI = Fraction("0.7978845608028653558798921198687637369517")


class Prior(ABC):
    scale: float
    gamma: float
    """The density grows like |x|^γ near zero. Infinite for a prior with a gap."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "scale", single("scale", positive("scale", self.scale)))

    @abstractmethod
    def quantile(self, level: Array) -> Array:
        """The quantile function of |x|."""

    @abstractmethod
    def exact_moment(self, order: int) -> Fraction:
        """E|x|^order, to the extra digits that α − α_c needs next to the boundary."""

    @abstractmethod
    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """Nodes and weights for E f(|x|), a column for each threshold.

        f varies on the scale `width` within REACH widths of `threshold`. It has the form
        a + bx² below that window and a + bx above it.
        """

    def moment(self, order: int) -> float:
        return float(self.exact_moment(order))

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        return self.quantile(rng.uniform(2.0**-53, 1, size)) * rng.choice([-1.0, 1.0], size)


def require_prior(prior: object) -> None:
    if not isinstance(prior, Prior):
        raise ValueError(f"prior must be a prior such as Gaussian(), got {prior!r}")


def lumps(
    below: Values, below_square: Values, above: Values, above_sum: Values
) -> tuple[Array, Array]:
    """One node for the mass under a window, which keeps E x², and one over it, keeping E|x|."""
    weights = np.stack([below, above])
    low, high = np.stack([below_square, above_sum]) / np.where(weights > 0, weights, 1)
    return np.stack([np.sqrt(low), high]), weights


@cache
def _unit_rule(power: float) -> tuple[Array, Array]:
    """Gauss nodes and weights, as columns, for the weight u^power on [0, 1]."""
    nodes, weights = special.roots_sh_jacobi(_NODES, power + 1, power + 1)
    return nodes[:, None], weights[:, None]


class ContinuousPrior(Prior):
    """A prior whose density is |x|^γ times a smooth function. Hooks are in units of `scale`."""

    @abstractmethod
    def _smooth_density(self, x: Array) -> Array:
        """The density of |x|, divided by |x|^γ."""

    @abstractmethod
    def _moments_below(self, order: int, edge: Array) -> Array: ...

    @abstractmethod
    def _moments_above(self, order: int, edge: Array) -> Array: ...

    @abstractmethod
    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        """The part of a window that holds its mass."""

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        # A window that would start close to the singularity at zero starts on it.
        start = np.where(threshold > (REACH + 3) * width, threshold - REACH * width, 0)
        low, high = self._clip(start / self.scale, (threshold + REACH * width) / self.scale)
        length = high - low
        nodes, weights = np.empty((2, _NODES, length.size))
        for chosen, power in ((low == 0, self.gamma), (low != 0, 0.0)):
            if chosen.any():
                unit, unit_weights = _unit_rule(power)
                nodes[:, chosen] = inside = low[chosen] + length[chosen] * unit
                rest = inside ** (self.gamma - power)
                weights[:, chosen] = length[chosen] ** (power + 1) * unit_weights * rest
        outer, outer_weights = lumps(
            self._moments_below(0, low),
            self._moments_below(2, low),
            self._moments_above(0, high),
            self._moments_above(1, high),
        )
        weights *= self._smooth_density(nodes)
        return self.scale * np.vstack([nodes, outer]), np.vstack([weights, outer_weights])


@dataclass(frozen=True)
class Gaussian(ContinuousPrior):
    """Normal nonzeros with standard deviation `scale`."""

    scale: float = 1.0
    gamma: float = field(default=0.0, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        return self.scale * np.sqrt(2) * special.erfinv(level)

    def exact_moment(self, order: int) -> Fraction:
        odd = _ROOT_TWO_OVER_PI if order % 2 else 1
        return Fraction(self.scale) ** order * prod(range(order - 1, 0, -2)) * odd

    def _smooth_density(self, x: Array) -> Array:
        return np.sqrt(2 / np.pi) * np.exp(-(x**2) / 2)

    def _moments_below(self, order: int, edge: Array) -> Array:
        return Gaussian().moment(order) * special.gammainc((order + 1) / 2, edge**2 / 2)

    def _moments_above(self, order: int, edge: Array) -> Array:
        return Gaussian().moment(order) * special.gammaincc((order + 1) / 2, edge**2 / 2)

    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        return low, np.minimum(high, low + REACH)


@dataclass(frozen=True)
class Laplace(ContinuousPrior):
    """Nonzeros with density ∝ exp(−|x|/scale)."""

    scale: float = 1.0
    gamma: float = field(default=0.0, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        return -self.scale * np.log1p(-level)

    def exact_moment(self, order: int) -> Fraction:
        return Fraction(self.scale) ** order * factorial(order)

    def _smooth_density(self, x: Array) -> Array:
        return np.exp(-x)

    def _moments_below(self, order: int, edge: Array) -> Array:
        return factorial(order) * special.gammainc(order + 1, edge)

    def _moments_above(self, order: int, edge: Array) -> Array:
        return factorial(order) * special.gammaincc(order + 1, edge)

    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        return low, np.minimum(high, low + REACH**2 / 2)


@dataclass(frozen=True)
class PowerLaw(ContinuousPrior):
    """Nonzeros with density ∝ |x|^gamma on [−scale, scale], for any gamma > −1."""

    gamma: float = field()
    scale: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "gamma", single("gamma", finite("gamma", self.gamma)))
        if self.gamma <= -1:
            raise ValueError(f"gamma must be above -1, got {self.gamma:g}")

    def quantile(self, level: Array) -> Array:
        return self.scale * level ** (1 / (self.gamma + 1))

    def exact_moment(self, order: int) -> Fraction:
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
        if self.gamma > 40:  # nearly all the mass is then at the window's upper end
            low = np.maximum(low, high * np.exp(-40 / self.gamma))
        return np.minimum(low, 1), high


@dataclass(frozen=True)
class Uniform(PowerLaw):
    """Nonzeros uniform on [−scale, scale]."""

    gamma: float = field(default=0.0, init=False, repr=False)


@dataclass(frozen=True)
class Rademacher(Prior):
    """Nonzeros ±scale: the simplest prior with a gap."""

    scale: float = 1.0
    gamma: float = field(default=inf, init=False, repr=False)

    def quantile(self, level: Array) -> Array:
        return np.full_like(level, self.scale)

    def exact_moment(self, order: int) -> Fraction:
        return Fraction(self.scale) ** order

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        ones = np.ones((1, threshold.size))
        return self.scale * ones, ones


STANDARD_GAUSSIAN = Gaussian()
