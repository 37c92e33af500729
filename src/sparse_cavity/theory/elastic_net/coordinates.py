"""The reduced coordinates of fixed points about their phase boundary."""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import critical_point, exact_offset, mean_shrinkage
from sparse_cavity.theory.closures import Closure

# Closer than this to α_c, in relative terms, a float64 difference has fewer than eleven digits.
_NEAR = 1e-5


class Coordinates(NamedTuple):
    """Where many fixed points lie relative to the boundary, as vectors.

    λ1, λ2 and σ² enter only through g and ϑ. Exact recovery ends at the critical point
    offset = ϑ = σ_ζ² = 0, and the rest says which critical point that is.
    """

    offset: Array
    """α − α_c, to full relative precision."""
    vartheta: Array
    """ϑ = λ1σ²."""
    noise_var: Array
    alpha: Array
    """The closure's capacity."""
    rho: Array
    ratio: Array
    """g = λ2/λ1."""
    shrinkage: Array
    """E(1 + g|x0|)²."""
    tau_c: Array

    def take(self, index: Indices) -> "Coordinates":
        """The points in the ascending `index`."""
        if index.size == self.alpha.size:
            return self
        return Coordinates._make(field[index] for field in self)

    @property
    def anchor(self) -> Array:
        """The unit of τ: τ_c, or 1 for a dense signal."""
        return np.where(self.tau_c > 0, self.tau_c, 1.0)


def locate(
    alpha: Array,
    rho: Array,
    lambda1: Array,
    lambda2: Array,
    sigma2: Array,
    noise_var: Array,
    *,
    prior: Prior,
    closure: Closure,
    from_boundary: bool = False,
) -> Coordinates:
    """Place each point relative to its boundary. With `from_boundary`, `alpha` holds α − α_c."""
    ratio = lambda2 / lambda1
    shrinkage = mean_shrinkage(ratio, prior)
    alpha_c, tau_c = critical_point(rho, shrinkage)
    if from_boundary:
        capacity = closure.capacity(alpha_c + alpha)
        offset = np.where(capacity < alpha_c + alpha, capacity - alpha_c, alpha)
        if (capacity <= 0).any():
            raise ValueError("offset must be above -alpha_c")
    else:
        capacity = closure.capacity(alpha)
        offset = capacity - alpha_c
        for at in np.flatnonzero(np.abs(offset) < _NEAR * capacity):
            offset[at] = exact_offset(
                capacity[at], rho[at], lambda1[at], lambda2[at], tau_c[at], prior
            )
    return Coordinates(offset, lambda1 * sigma2, noise_var, capacity, rho, ratio, shrinkage, tau_c)
