"""The ℓ1 norm, with weights and bounds."""

from math import inf

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, Indices, Values, non_negative, real_array, require
from sparse_cavity.model.penalties.base import Penalty


class L1(Penalty):
    """U(x) = Σ weights·|x|, with lower ≤ x ≤ upper. The bounds hold at λ1 = 0 too.

    Parameters
    ----------
    weights : float or array_like, default 1
        Zero or positive. A weight of zero leaves its variable unpenalised.
    lower, upper : float or array_like, optional
        The bounds, which may be infinite. `lower=0` asks for a nonnegative x.

    Notes
    -----
    Each parameter is one number for all variables, or one for each. The theory also takes one
    for each of its `Blocks`.
    """

    def __init__(
        self,
        weights: ArrayLike = 1.0,
        lower: ArrayLike | None = None,
        upper: ArrayLike | None = None,
    ) -> None:
        given = {
            "weights": non_negative("weights", weights),
            "lower": real_array("lower", -inf if lower is None else lower),
            "upper": real_array("upper", inf if upper is None else upper),
        }
        require("lower", given["lower"], given["lower"] < inf, "a number or -inf")
        require("upper", given["upper"], given["upper"] > -inf, "a number or inf")
        for name, array in given.items():
            if array.ndim > 1 or not array.size:
                raise ValueError(
                    f"{name} must be a number, or one for each variable, got shape {array.shape}"
                )
        sizes = {name: array.size for name, array in given.items() if array.ndim}
        if len(set(sizes.values())) > 1:
            lengths = ", ".join(f"{size} for {name}" for name, size in sizes.items())
            raise ValueError(f"weights and bounds must have the same length, got {lengths}")
        self.weights, self.lower, self.upper = (array.copy() for array in given.values())
        self.size = max(sizes.values(), default=None)
        self._require_feasible()
        self.bounded = bool((self.lower > -inf).any() or (self.upper < inf).any())
        self.plain = not self.bounded and bool((self.weights == 1).all())

    def _require_feasible(self) -> None:
        lower, upper = (np.ravel(bound) for bound in np.broadcast_arrays(self.lower, self.upper))
        if (crossed := np.flatnonzero(lower > upper)).size:
            at = crossed[0]
            where = f" for the variable at index {at}" if lower.size > 1 else ""
            raise ValueError(
                f"the bounds are infeasible: lower = {lower[at]:g} is above "
                f"upper = {upper[at]:g}{where}"
            )

    def arrays(self, size: int) -> tuple[Array, Array, Array]:
        """New vectors of the weights, lower bounds and upper bounds of `size` variables."""
        self.require_size(size)
        return np.full(size, self.weights), np.full(size, self.lower), np.full(size, self.upper)

    def value(self, x: Array) -> Array:
        """weights·|x| within the bounds, and infinite outside."""
        return np.where((x < self.lower) | (x > self.upper), inf, self.weights * np.abs(x))

    def prox(self, w: Array, step: Values) -> Array:
        """Soft thresholding at step·weights, clipped to the bounds."""
        threshold = step * self.weights
        x = w - np.clip(w, -threshold, threshold)
        return np.clip(x, self.lower, self.upper) if self.bounded else x

    def slope(self, w: Array, step: Values) -> Array:
        """1 where the proximal map is off zero and off the bounds, else 0."""
        moving = np.abs(w) >= step * self.weights
        if self.bounded:
            x = self.prox(w, step)
            moving = moving & (x > self.lower) & (x < self.upper)
        return moving.astype(float)

    def corners(self) -> tuple[Array, Array]:
        """The start and the end of the map's rise below zero, then of that above zero."""
        weights, lower, upper = np.broadcast_arrays(self.weights, self.lower, self.upper)
        rest = np.clip(0.0, lower, upper)
        return np.stack([lower, rest, rest, upper]), np.stack([-weights] * 2 + [weights] * 2)

    def subdifferential(self, x: Array) -> tuple[Array, Array]:
        """±weights off zero and all between at zero, extended to infinity on a bound."""
        least = np.where(x <= self.lower, -inf, np.where(x > 0, self.weights, -self.weights))
        return least, np.where(x >= self.upper, inf, np.where(x < 0, -self.weights, self.weights))

    def subdiff_distance(self, x: Array, gradient: Array, weight: float) -> Array:
        """The distance from `gradient` to weight·∂U(x): infinite where x is out of bounds."""
        force = weight * self.weights
        short, over = np.where(x > 0, force, -force), np.where(x < 0, -force, force)
        short, over = short - gradient, gradient - over
        if self.bounded:
            short = np.where(x > self.lower, short, np.where(x == self.lower, 0.0, inf))
            over = np.where(x < self.upper, over, np.where(x == self.upper, 0.0, inf))
        return np.maximum(np.maximum(short, over), 0.0)

    def take(self, variables: Indices) -> "L1":
        """The penalty on the chosen `variables` alone."""
        if self.size is None:
            return self
        return L1(*(array[variables] for array in self.arrays(self.size)))

    def __repr__(self) -> str:
        parts = [
            f"{name}={f'<{array.size} values>' if array.ndim else f'{array:g}'}"
            for name, default in (("weights", 1), ("lower", -inf), ("upper", inf))
            if ((array := getattr(self, name)) != default).any()
        ]
        return f"L1({', '.join(parts)})"


PLAIN_L1 = L1()
