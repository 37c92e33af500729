"""Priors with a density, and their quadrature around a threshold."""

from abc import abstractmethod
from functools import cache

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import REACH, Prior, outer_nodes

_NODES = 40  # they integrate a Gaussian across a window of 21 widths to about 1e-12
_CLEARANCE = 3  # widths from the singularity at zero, beyond which Gauss–Legendre converges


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
    def _moments_below(self, order: int, edge: Array) -> Array:
        """E[|x|^order; |x| < edge]."""

    @abstractmethod
    def _moments_above(self, order: int, edge: Array) -> Array:
        """E[|x|^order; |x| > edge]."""

    @abstractmethod
    def _clip(self, low: Array, high: Array) -> tuple[Array, Array]:
        """The part of a window that holds its mass."""

    def rule(self, threshold: Array, width: Array) -> tuple[Array, Array]:
        """A Gauss rule across the window, and `outer_nodes` for the rest."""
        # A window that would start close to the singularity at zero starts on it.
        start = np.where(threshold > (REACH + _CLEARANCE) * width, threshold - REACH * width, 0)
        low, high = self._clip(start / self.scale, (threshold + REACH * width) / self.scale)
        length = high - low
        nodes, weights = np.empty((2, _NODES, length.size))
        for chosen, power in ((low == 0, self.gamma), (low != 0, 0.0)):
            if chosen.any():
                unit, unit_weights = _unit_rule(power)
                nodes[:, chosen] = inside = low[chosen] + length[chosen] * unit
                rest = inside ** (self.gamma - power)
                weights[:, chosen] = length[chosen] ** (power + 1) * unit_weights * rest
        outer, outer_weights = outer_nodes(
            [self._moments_below(order, low) for order in range(3)],
            [self._moments_above(order, high) for order in range(2)],
        )
        weights *= self._smooth_density(nodes)
        return self.scale * np.vstack([nodes, outer]), np.vstack([weights, outer_weights])
