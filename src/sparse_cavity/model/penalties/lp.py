"""The ℓp penalties between ℓ1 and ridge."""

from dataclasses import dataclass

import numpy as np

from sparse_cavity.model.arguments import Array, Values, finite, single
from sparse_cavity.model.penalties.base import Penalty

_TINY = float(np.finfo(float).tiny)
_NEWTON_STEPS = 60  # p = 1 + 1e-9 takes about 20
_SETTLED = 1e-9  # Newton's method squares this step, which leaves rounding


@dataclass(frozen=True)
class Lp(Penalty):
    """U(x) = Σ|x|^p. It is smooth, so the estimate has no exact zeros.

    Parameters
    ----------
    p : float
        Above 1 and at most 2.
    """

    p: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "p", single("p", finite("p", self.p)))
        if not 1 < self.p <= 2:
            hint = " (not convex)" if self.p < 1 else " (use L1)" if self.p == 1 else ""
            raise ValueError(f"p must be above 1 and at most 2, got {self.p:g}{hint}")

    def value(self, x: Array) -> Array:
        """|x|^p."""
        return np.abs(x) ** self.p

    def prox(self, w: Array, step: Values) -> Array:
        """The root of x + p·step·x^(p−1) = |w|, with the sign of w."""
        return w * self._fraction_kept(w, step)

    def slope(self, w: Array, step: Values) -> Array:
        """1/(1 + step·U″(x)), which is r/(r + (p − 1)(1 − r)) for r = x/w."""
        kept = self._fraction_kept(w, step)
        return kept / (kept + (self.p - 1) * (1 - kept))

    def _fraction_kept(self, w: Array, step: Values) -> Array:
        """r = x/w, which solves r + c·r^(p−1) = 1 with c = p·step·|w|^(p−2)."""
        power, size = self.p - 1, np.maximum(np.abs(w), _TINY)
        if power == 1:
            return np.ones_like(size) / (1 + 2 * step)
        if power == 0.5:
            return size / (0.75 * step + np.sqrt((0.75 * step) ** 2 + size)) ** 2
        # The equation's logarithm is convex in ln r, so Newton's method falls straight to the root.
        log_c = np.log(self.p * np.maximum(step, _TINY)) + (power - 1) * np.log(size)
        log_r = np.minimum(0.0, -log_c / power)
        for _ in range(_NEWTON_STEPS):
            kept, lost = np.exp(log_r), np.exp(log_c + power * log_r)
            change = np.log(kept + lost) * (kept + lost) / (kept + power * lost)
            log_r = log_r - change
            if not (np.abs(change) > _SETTLED * (1 - log_r)).any():
                break
        return np.exp(log_r)

    def corners(self) -> tuple[Array, Array]:
        """The origin, where the curvature of U diverges."""
        return np.zeros(1), np.zeros(1)

    def subdifferential(self, x: Array) -> tuple[Array, Array]:
        """The derivative p·|x|^(p−1)·sign(x), twice."""
        derivative = self.p * np.sign(x) * np.abs(x) ** (self.p - 1)
        return derivative, derivative

    def subdiff_distance(self, x: Array, gradient: Array, weight: float) -> Array:
        """|gradient − weight·U′(x)|. For p near 1, a zero may be a number that underflowed."""
        underflow = np.where(np.abs(x) < _TINY, weight * self.p * _TINY ** (self.p - 1), 0.0)
        return np.maximum(np.abs(gradient - weight * self.subdifferential(x)[0]) - underflow, 0.0)
