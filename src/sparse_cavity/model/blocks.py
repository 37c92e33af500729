"""Groups of variables that differ in how many of them are nonzero."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, finite, positive, require


class Blocks:
    """Blocks of variables, given to the theory in place of `rho` or `nonzeros`.

    An `L1` penalty then has one weight and one pair of bounds for each block, or one for all.

    Parameters
    ----------
    shares : array_like
        The fraction of the N variables in each block. They sum to 1.
    densities : array_like
        The fraction of nonzeros within each block, along the last axis. Other axes broadcast
        with the theory's other arguments.

    Examples
    --------
    A tenth of the variables is believed to hold the support, and is penalised less:

    >>> known = Blocks(shares=[0.1, 0.9], densities=[0.8, 0.05])
    >>> critical = boundary(known, penalty=L1(weights=[0.2, 1]))
    """

    def __init__(self, shares: ArrayLike, densities: ArrayLike) -> None:
        self.shares, self.densities = positive("shares", shares), finite("densities", densities)
        within = (self.densities >= 0) & (self.densities <= 1)
        require("densities", self.densities, within, "between 0 and 1")
        if self.shares.ndim != 1 or self.densities.shape[-1:] != self.shares.shape:
            raise ValueError(
                "shares and densities must each have one entry for each block, got shapes "
                f"{self.shares.shape} and {self.densities.shape}"
            )
        if not np.isclose(self.shares.sum(), 1, rtol=1e-6):
            raise ValueError(f"shares must sum to 1, got {self.shares.sum():g}")
        self.shares = self.shares / self.shares.sum()
        if not np.all(self.rho > 0):
            raise ValueError("densities must be above 0 in at least one block")

    @property
    def rho(self) -> Array:
        """The overall fraction of nonzeros, Σ share·density."""
        return np.minimum(self.densities @ self.shares, 1.0)

    def __repr__(self) -> str:
        return f"Blocks(shares={self.shares}, densities={self.densities})"
