"""The ℓ1 norm with its corner rounded."""

from dataclasses import dataclass

import numpy as np

from sparse_cavity.model.arguments import Array, Values, positive, single
from sparse_cavity.model.penalties.base import Penalty


@dataclass(frozen=True)
class Huber(Penalty):
    """U(x) = x²/(2·width) for |x| ≤ width, and |x| − width/2 beyond.

    It has the second derivative that the cavity argument of chapter 4 needs, and tends to |x|
    as the width vanishes.

    Parameters
    ----------
    width : float
        Positive, in the units of x.
    """

    width: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", single("width", positive("width", self.width)))

    def value(self, x: Array) -> Array:
        """The parabola within the width, and the straight lines beyond."""
        inner = np.minimum(np.abs(x), self.width)
        return inner * (np.abs(x) - inner / 2) / self.width

    def prox(self, w: Array, step: Values) -> Array:
        """w·width/(width + step) up to |w| = width + step, and w ∓ step beyond."""
        edge = self.width + step
        return np.where(np.abs(w) <= edge, w * (self.width / edge), w - np.copysign(step, w))

    def slope(self, w: Array, step: Values) -> Array:
        """width/(width + step) up to |w| = width + step, and 1 beyond."""
        edge = self.width + step
        return np.where(np.abs(w) <= edge, self.width / edge, 1.0)

    def corners(self) -> tuple[Array, Array]:
        """The two ends of the parabola."""
        sides = np.array([-1.0, 1.0])
        return self.width * sides, sides

    def subdifferential(self, x: Array) -> tuple[Array, Array]:
        """The derivative x/width, clipped to ±1, twice."""
        derivative = np.clip(x / self.width, -1, 1)
        return derivative, derivative

    def subdiff_distance(self, x: Array, gradient: Array, weight: float) -> Array:
        """|gradient − weight·U′(x)|."""
        return np.abs(gradient - weight * self.subdifferential(x)[0])
