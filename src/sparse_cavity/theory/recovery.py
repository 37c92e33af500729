"""The chance of exact recovery at finite N, from y = Hx0 without noise.

The fewest measurements that recover an instance are distributed as the intrinsic volumes of the
penalty's descent cone, which are close to Gaussian. With Π the projection onto that cone, their
mean is E‖Π(z)‖² and their variance is Var‖Π(z)‖² − 2E‖Π(z)‖². Here ‖Π(z)‖² is the minimum
over τ of a sum of N independent terms with mean B2(τ).
"""

from math import comb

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
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, PriorLike, as_prior
from sparse_cavity.theory.boundary import b2_curvature, critical_point, mean_shrinkage
from sparse_cavity.theory.normal import tail_moment


def transition(
    size: ArrayLike,
    nonzeros: ArrayLike,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> tuple[Values, Values]:
    """The centre and the standard deviation of the transition, in measurements."""
    prior = as_prior(prior)
    shape, (sizes, counts, ratios) = flatten(
        count("size", size), count("nonzeros", nonzeros), non_negative("ratio", ratio)
    )
    require("nonzeros", counts, counts <= sizes, "at most size")
    rho, shrinkage = counts / sizes, mean_shrinkage(ratios, prior)
    alpha, tau = critical_point(rho, shrinkage)
    first, second, fourth = (2 * tail_moment(order, tau) for order in (1, 2, 4))
    spread = sum(comb(4, k) * ratios**k * prior.moment(k) for k in range(5)) - shrinkage**2
    variance = (1 - rho) * (fourth - second**2)
    variance += rho * (2 + 4 * tau**2 * shrinkage + tau**4 * spread)
    # Each instance has its own best τ, which lowers the mean by about one measurement.
    slope_variance = 4 * ((1 - rho) * (second - first**2) + rho * (shrinkage + tau**2 * spread))
    gain = slope_variance / (2 * b2_curvature(tau, rho, shrinkage))
    width = np.sqrt(np.maximum(sizes * (variance - 2 * alpha), 1e-12))
    return unflatten(sizes * alpha - gain, shape), unflatten(width, shape)


def recovery_probability(
    size: ArrayLike,
    nonzeros: ArrayLike,
    measurements: ArrayLike,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Values:
    """The chance that M Gaussian `measurements` recover K `nonzeros` among N = `size` entries."""
    centre, width = transition(size, nonzeros, ratio, prior)
    rows: Array = count("measurements", measurements, least=0)
    chance = np.where(rows < np.asarray(nonzeros), 0.0, special.ndtr((rows - centre) / width))
    return np.where(rows >= np.asarray(size), 1.0, chance)[()]


def measurements_needed(
    size: ArrayLike,
    nonzeros: ArrayLike,
    probability: ArrayLike = 0.99,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Values:
    """The fewest measurements whose `recovery_probability` is at least `probability`."""
    chance = finite("probability", probability)
    require("probability", chance, (chance > 0) & (chance < 1), "between 0 and 1")
    centre, width = transition(size, nonzeros, ratio, prior)
    rows = np.ceil(centre + width * special.ndtri(chance))
    return np.clip(rows, np.asarray(nonzeros), np.asarray(size)).astype(int)[()]
