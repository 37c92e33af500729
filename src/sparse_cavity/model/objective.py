"""The objective ‖y − Hx‖²/(2σ²) + λ1·U(x) + (λ2/2)‖x‖²: Eq. 5.64, for any penalty U."""

from dataclasses import dataclass
from math import inf

import numpy as np

from sparse_cavity.model.arguments import Array, Values, non_negative, single
from sparse_cavity.model.penalties import PLAIN_L1, Penalty, require_penalty
from sparse_cavity.model.penalties.base import LEAST_STEP


@dataclass(frozen=True)
class Objective:
    """The terms of the objective. Its methods concern V(x) = λ1·U(x) + λ2·x²/2, entry by entry.

    Parameters
    ----------
    lambda1, lambda2 : float
        The weights of U and of the ridge term. The bounds of U hold at `lambda1 = 0` too.
    sigma2 : float
        Divides the squared residual. 0 is the constraint y = Hx.
    penalty : Penalty
        U, by default ‖x‖₁.
    """

    lambda1: float
    lambda2: float = 0.0
    sigma2: float = 1.0
    penalty: Penalty = PLAIN_L1

    def __post_init__(self) -> None:
        for name in ("lambda1", "lambda2", "sigma2"):
            value = getattr(self, name)
            if type(value) is not float or not 0 <= value < inf:
                object.__setattr__(self, name, single(name, non_negative(name, value)))
        if self.penalty is not PLAIN_L1:
            require_penalty(self.penalty)

    def value(self, x: Array) -> Array:
        """V(x): infinite where x is out of bounds."""
        values = self.penalty.value(x)
        weighted = self.lambda1 * values if self.lambda1 else np.where(values < inf, 0.0, inf)
        return weighted + self.lambda2 * x**2 / 2

    def prox(self, w: Array, step: Values) -> Array:
        """The x that minimises (x − w)²/2 + step·V(x)."""
        shrink, inner_step = split_step(self.lambda1, self.lambda2, step)
        return self.penalty.prox(shrink * w if self.lambda2 else w, inner_step)

    def slope(self, w: Array, step: Values) -> Array:
        """The derivative of `prox` with respect to `w`."""
        shrink, inner_step = split_step(self.lambda1, self.lambda2, step)
        return shrink * self.penalty.slope(shrink * w, inner_step)

    def subdiff_distance(self, x: Array, gradient: Array) -> Array:
        """The distance from `gradient` to ∂V(x). At the minimiser it is zero for Hᵀ(y − Hx)/σ²."""
        return self.penalty.subdiff_distance(x, gradient - self.lambda2 * x, self.lambda1)


def split_step(lambda1: Values, lambda2: Values, step: Values) -> tuple[Values, Values]:
    """(c, t) such that the proximal map of V at `step` is that of U at c·w, with the step t."""
    shrink = 1 / (1 + lambda2 * step)
    return shrink, lambda1 * step * shrink + LEAST_STEP
