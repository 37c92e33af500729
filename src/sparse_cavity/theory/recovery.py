"""The chance of exact recovery at finite N, from y = Hx0 without noise.

The fewest measurements that recover an instance are distributed as the intrinsic volumes of the
penalty's descent cone, which are close to Gaussian. With Π the projection onto that cone, their
mean is E‖Π(z)‖² and their variance is Var‖Π(z)‖² − 2E‖Π(z)‖². Here ‖Π(z)‖² is the minimum
over τ of a sum of N independent terms, whose mean for ℓ1 is B2(τ).
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.model.arguments import (
    Array,
    Values,
    count,
    finite,
    flatten,
    non_negative,
    require,
    unflatten,
)
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike
from sparse_cavity.theory.boundary import critical_point, mean_shrinkage
from sparse_cavity.theory.general.cone import (
    Cone,
    cone_from,
    general_cone,
    kink_moments,
    smooth_moments,
)
from sparse_cavity.theory.population import population_of

_LEAST_VARIANCE = 1e-12  # a dense signal's transition is a step


class _Law(NamedTuple):
    """The fewest measurements that recover an instance: normal, but at least `least`."""

    centre: Values
    width: Values
    least: Values


def transition(
    size: ArrayLike,
    nonzeros: ArrayLike | Blocks,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
) -> tuple[Values, Values]:
    """The centre and the standard deviation of the transition, in measurements.

    The parameters are those of `recovery_probability`.
    """
    return _law(size, nonzeros, ratio, prior, penalty)[:2]


def recovery_probability(
    size: ArrayLike,
    nonzeros: ArrayLike | Blocks,
    measurements: ArrayLike,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
) -> Values:
    """The chance that noiseless Gaussian measurements recover x0: P(z < (M − centre)/width).

    Parameters
    ----------
    size : array_like
        N.
    nonzeros : array_like or Blocks
        K, or the densities of blocks of variables.
    measurements : array_like
        M.
    ratio, prior, penalty
        As for `boundary`.

    Returns
    -------
    float or ndarray
        Within 0.05 for N ≥ 200 and K ≥ 5, if the centre is three widths below N.
    """
    centre, width, least = _law(size, nonzeros, ratio, prior, penalty)
    rows: Array = count("measurements", measurements, least=0)
    chance = np.where(rows < least, 0.0, special.ndtr((rows - centre) / width))
    return np.where(rows >= np.asarray(size), 1.0, chance)[()]


def measurements_needed(
    size: ArrayLike,
    nonzeros: ArrayLike | Blocks,
    probability: ArrayLike = 0.99,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
) -> Values:
    """The fewest measurements whose `recovery_probability` is at least `probability`.

    Parameters
    ----------
    size, nonzeros, ratio, prior, penalty
        As for `recovery_probability`.
    probability : array_like, default 0.99
        Strictly between 0 and 1.

    Returns
    -------
    int or ndarray
        M, at most N.
    """
    chance = finite("probability", probability)
    require("probability", chance, (chance > 0) & (chance < 1), "between 0 and 1")
    centre, width, least = _law(size, nonzeros, ratio, prior, penalty)
    rows = np.ceil(centre + width * special.ndtri(chance))
    return np.clip(rows, least, np.asarray(size)).astype(int)[()]


def density_of(size: Array, nonzeros: ArrayLike | Blocks) -> Array | Blocks:
    """The theory's `rho` for the argument `nonzeros`, among a checked `size`."""
    if isinstance(nonzeros, Blocks):
        return nonzeros
    counts, sizes = np.broadcast_arrays(count("nonzeros", nonzeros), size)
    return require("nonzeros", counts, counts <= sizes, "at most size") / sizes


def _law(
    size: ArrayLike,
    nonzeros: ArrayLike | Blocks,
    ratio: ArrayLike,
    prior: PriorLike,
    penalty: Penalty,
) -> _Law:
    sizes = count("size", size)
    population = population_of(density_of(sizes, nonzeros), prior, penalty)
    shape, (sizes, rows, ratios) = flatten(sizes, population.rows, non_negative("ratio", ratio))
    if penalty.plain:
        cone = _elastic_net_cone(population.rho_at(rows), ratios, population.prior)
    else:
        cone = general_cone(population, rows, ratios)
    width = np.sqrt(np.maximum(sizes * (cone.variance - 2 * cone.alpha), _LEAST_VARIANCE))
    law = sizes * cone.alpha - cone.gain, width, np.round(sizes * cone.free)
    return _Law._make(unflatten(vector, shape) for vector in law)


def _elastic_net_cone(rho: Array, ratio: Array, prior: Prior) -> Cone:
    """The cone from the prior's exact moments, with |V′| = 1 + g|x0| on the nonzeros."""
    second = mean_shrinkage(ratio, prior)
    fourth = np.sum([comb(4, k) * ratio**k * prior.moment(k) for k in range(5)], axis=0)
    _, tau = critical_point(rho, second)
    moments = np.stack([kink_moments(tau, -1.0, 1.0), smooth_moments(tau, 1.0, second, fourth)], -1)
    return cone_from(tau, np.stack([1 - rho, rho], -1), moments, rho)
