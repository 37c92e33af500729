"""What every penalty offers, and how all of it follows from the proximal map."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from sparse_cavity.model.arguments import Array, Indices, Values
from sparse_cavity.model.penalties.graph import find_corners, find_subdifferential

# A step this small only projects onto the bounds. Unlike zero, a proximal map may divide by it.
LEAST_STEP = 1e-150
# Relative. It leaves a difference quotient eight digits, and seldom straddles a kink.
_DIFFERENCE = 1e-7
# How far the probe of `subdiff_distance` moves x, relative to its largest entry. Rounding then
# stays a million times under the certificate's tolerance.
_PROBE = 1e-4


class Penalty(ABC):
    """A convex function U, summed over the variables: subclass it with `value` and `prox`.

    Both act entry by entry on NumPy arrays. The other methods follow from them numerically, and
    may be overridden with closed forms. U is the same for every variable. A penalty that is not
    convex is refused.

    Attributes
    ----------
    plain : bool
        Whether U is |x| itself, with no weights and no bounds.
    size : int or None
        The number of variables, for an `L1` with parameters for each. Otherwise None.

    Examples
    --------
    >>> class Hinge(Penalty):
    ...     def value(self, x):
    ...         return np.maximum(x, 0)
    ...
    ...     def prox(self, w, step):
    ...         return w - np.clip(w, 0, step)
    """

    plain: bool = False
    size: int | None = None

    @abstractmethod
    def value(self, x: Array) -> Array:
        """U(x) for each entry of `x`: infinite where x is out of bounds."""

    @abstractmethod
    def prox(self, w: Array, step: Values) -> Array:
        """The proximal map: the x that minimises (x − w)²/2 + step·U(x), for each entry.

        Parameters
        ----------
        w : ndarray
            The points to map.
        step : float or ndarray
            Positive. An array broadcasts against `w`.
        """

    def slope(self, w: Array, step: Values) -> Array:
        """The derivative of `prox` with respect to `w`, between 0 and 1."""
        shift = _DIFFERENCE * np.abs(w) + LEAST_STEP
        above, below = w + shift, w - shift
        return np.clip((self.prox(above, step) - self.prox(below, step)) / (above - below), 0, 1)

    def corners(self) -> tuple[Array, Array]:
        """The points (x, g) at which the graph of ∂U is not smooth, along the first axis.

        Whatever the step, the kinks of the proximal map lie at w = x + step·g.
        """
        return find_corners(self.prox)

    def subdifferential(self, x: Array) -> tuple[Array, Array]:
        """The least and the greatest subgradient of U at each `x`, infinite on a bound."""
        return find_subdifferential(self.prox, x)

    def subdiff_distance(self, x: Array, gradient: Array, weight: float) -> Array:
        """The distance from `gradient` to weight·∂U(x), for each entry.

        It is zero exactly where x = prox(x + t·gradient, t·weight), and is the limit of that
        equation's misfit over t as t → 0. With `weight` = 0 only the bounds are left.
        """
        force = max(np.abs(gradient).max(), weight, LEAST_STEP)
        t = _PROBE * max(np.abs(x).max(), LEAST_STEP**0.5) / force
        return np.abs(self.prox(x + t * gradient, max(t * weight, LEAST_STEP)) - x) / t

    def take(self, variables: Indices) -> Self:
        """The penalty on the chosen `variables` alone."""
        return self

    def require_size(self, size: int) -> None:
        """Raise a ValueError unless the penalty suits a problem with `size` unknowns."""
        if self.size not in (None, size):
            raise ValueError(
                f"the penalty has weights or bounds for {self.size} variables, but there are {size}"
            )

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
