"""The variables that the theory averages over: their prior, densities and penalty."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, fraction
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import L1, Penalty, require_penalty
from sparse_cavity.model.priors import Prior, PriorLike, as_prior


@dataclass(frozen=True)
class Population:
    """The variables, in blocks that each have their own density of nonzeros and penalty.

    Attributes
    ----------
    prior : Prior
        The law of the nonzeros, in every block.
    penalty : Penalty
        The same for all blocks, or with one set of parameters for each.
    shares : ndarray
        The fraction of the variables in each block.
    densities : ndarray
        A row for each entry of the argument `rho`, with one column or one for each block.
    rows : ndarray
        The numbers of those rows, in the shape of `rho`. They broadcast in its place.
    """

    prior: Prior
    penalty: Penalty
    shares: Array
    densities: Array
    rows: Array

    def densities_at(self, rows: Array) -> Array:
        """The density of each block (the columns) for each of the `rows`."""
        return np.broadcast_to(self.densities[rows.astype(int)], (rows.size, self.shares.size))

    def rho_at(self, rows: Array) -> Array:
        """The overall density for each of the `rows`."""
        return np.minimum(self.densities_at(rows) @ self.shares, 1.0)


def population_of(rho: ArrayLike | Blocks, prior: PriorLike, penalty: Penalty) -> Population:
    """Check the three arguments. Variables with the same weight and bounds become one block."""
    require_penalty(penalty)
    if isinstance(rho, Blocks):
        shares, densities = rho.shares, rho.densities
        if penalty.size not in (None, shares.size):
            raise ValueError(
                f"the penalty must have one weight and pair of bounds for each of the "
                f"{shares.size} blocks, got {penalty.size}"
            )
    else:
        shares, densities = np.ones(1), fraction("rho", rho)[..., None]
        if isinstance(penalty, L1) and penalty.size:
            blocks, penalty = blocks_of(np.ones(penalty.size), penalty)
            shares = blocks.shares
    table = densities.reshape(-1, densities.shape[-1])
    rows = np.arange(len(table), dtype=float).reshape(densities.shape[:-1])
    return Population(as_prior(prior), penalty, shares, table, rows)


def blocks_of(signal: Array, penalty: L1) -> tuple[Blocks, L1]:
    """Group the entries of `signal` by their weight and bounds: the blocks, and their penalty."""
    kinds, which = np.unique(penalty.arrays(signal.size), axis=1, return_inverse=True)
    counts = np.bincount(which.ravel())
    return Blocks(counts / signal.size, np.bincount(which.ravel(), signal != 0) / counts), L1(
        *kinds
    )
