"""What every prior offers to sampling and to the theory."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cache

import numpy as np

from sparse_cavity.model.arguments import Array, Values, positive, single
from sparse_cavity.model.quadrature import composite_rule

# Nine standard deviations from a threshold, its effect on a Gaussian field is below 1e-18.
REACH = 9.0


class Prior(ABC):
    """The law of the nonzero entries of x0.

    The ℓ1 norm sees only |x0|, so the abstract methods describe the magnitude. The signs are
    random, unless a subclass overrides `sample`, `at_levels` and `atoms`.

    Attributes
    ----------
    scale : float
        The unit of x0.
    gamma : float
        The density grows like |x|^γ near zero. Infinite for a gap, and NaN if unknown.
    """

    scale: float
    gamma: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "scale", single("scale", positive("scale", self.scale)))

    @abstractmethod
    def quantile(self, level: Array) -> Array:
        """The quantile function of |x|, at each `level` between 0 and 1."""

    @abstractmethod
    def exact_moment(self, order: int) -> Fraction:
        """E|x|^order, to the extra digits that α − α_c needs next to the boundary."""

    @abstractmethod
    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """Nodes and weights for E f(|x|), a column for each threshold.

        f varies on the scale `width` within REACH widths of `threshold`. It has the form
        a + bx + cx² below that window and a + bx above it.
        """

    def moment(self, order: int) -> float:
        """E|x|^order."""
        return float(self.exact_moment(order))

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        """`size` independent draws, with their signs."""
        return self.at_levels(rng, rng.uniform(2.0**-53, 1, size))

    def stratified(self, rng: np.random.Generator, size: int) -> Array:
        """`size` draws at evenly spread quantiles, in random order. They scatter little."""
        return self.at_levels(rng, (rng.permutation(size) + 0.5) / size)

    def at_levels(self, rng: np.random.Generator, levels: Array) -> Array:
        """One signed value for each of the `levels`, which has this law if they are uniform."""
        return self.quantile(levels) * rng.choice([-1.0, 1.0], levels.size)

    def atoms(self) -> tuple[Array, Array]:
        """Ascending signed values and their masses, fine enough to stand for the whole law."""
        levels, masses = graded_levels()
        sizes = self.quantile(np.append(levels, 1 - levels[::-1]))
        masses = np.append(masses, masses[::-1]) / 2
        return merge_atoms(np.append(-sizes, sizes), np.append(masses, masses))


@cache
def graded_levels() -> tuple[Array, Array]:
    """A quadrature rule on (0, 1/2), for quantile functions that may be singular at an end.

    No panel holds more than 1/500 of the mass, or a tenth of the mass below it. That resolves
    a threshold up to about 30 widths from zero. The last 1e-14 is a single panel.
    """
    edges = np.concatenate([[0], np.geomspace(1e-14, 0.02, 298)[:-1], np.linspace(0.02, 0.5, 241)])
    return composite_rule(edges, order=6)


def merge_atoms(values: Array, masses: Array) -> tuple[Array, Array]:
    """The distinct `values` in ascending order, each with its share of the total mass."""
    distinct, which = np.unique(values, return_inverse=True)
    return distinct, np.bincount(which, masses) / masses.sum()


def outer_nodes(below: list[Values], above: list[Values]) -> tuple[Array, Array]:
    """Nodes and weights for the mass outside a window, from its moments of |x| of order 0, 1, ….

    Two nodes, one of them at zero, keep the three moments `below`. One keeps the two `above`.
    """
    (mass, first, second), (far_mass, far_first) = below, above
    low = second / np.where(first > 0, first, 1)
    low_mass = first / np.where(low > 0, low, 1)
    high = far_first / np.where(far_mass > 0, far_mass, 1)
    return np.stack([0 * low, low, high]), np.stack([mass - low_mass, low_mass, far_mass])
