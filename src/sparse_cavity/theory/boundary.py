"""The phase boundary. For Basis Pursuit and Elastic Net it is B2(τ) = B0(τ) = α.

B2 = 2(1−ρ)[(1+τ²)Φ(τ) − τφ(τ)] + ρ(1 + τ²·shrinkage),   B0 = 2(1−ρ)Φ(τ) + ρ

with shrinkage = E(1 + g|x0|)² and g = λ2/λ1. This is Eq. 5.72 with its cross term doubled.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.model.arguments import (
    Array,
    Indices,
    Values,
    flatten,
    non_negative,
    unflatten,
)
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike
from sparse_cavity.theory.general.cone import general_cone
from sparse_cavity.theory.normal import tail, tail_moment
from sparse_cavity.theory.population import population_of
from sparse_cavity.theory.roots import find_roots

_EXACT_DIGITS = 40  # α − α_c is at least 1e-17 of α or so, which leaves twenty


@dataclass(frozen=True)
class Boundary:
    """The critical point.

    Attributes
    ----------
    alpha
        α_c: above it the signal is recovered exactly.
    tau
        τ_c, the threshold in units of the effective noise.
    """

    alpha: Values
    tau: Values


def boundary(
    rho: ArrayLike | Blocks,
    ratio: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
) -> Boundary:
    """The least α at which minimising V = U + g·x²/2 subject to y = Hx recovers x0, as N → ∞.

    α_c = min over τ of E dist(z, τ·∂V(x0))², for a standard normal z. It is the same for every
    spectrum of H.

    Parameters
    ----------
    rho : array_like or Blocks
        K/N, or the densities of blocks of variables.
    ratio : array_like, default 0
        g = λ2/λ1.
    prior : Prior or frozen scipy.stats distribution, default Gaussian()
        The law of the nonzeros.
    penalty : Penalty, default L1()
        U.

    Returns
    -------
    Boundary

    Raises
    ------
    ValueError
        If there is no boundary: U has no kink where x0 lies, or x0 is out of its bounds.
    """
    population = population_of(rho, prior, penalty)
    shape, (rows, ratios) = flatten(population.rows, non_negative("ratio", ratio))
    if penalty.plain:
        shrinkage = mean_shrinkage(ratios, population.prior)
        alpha, tau = critical_point(population.rho_at(rows), shrinkage)
    else:
        alpha, tau, *_ = general_cone(population, rows, ratios)
    return Boundary(unflatten(alpha, shape), unflatten(tau, shape))


def mean_shrinkage(ratio: Values, prior: Prior) -> Values:
    """E(1 + g|x0|)² for g = `ratio`."""
    return 1 + 2 * ratio * prior.moment(1) + ratio**2 * prior.moment(2)


def b0(tau: Array, rho: Values) -> Array:
    """B0(τ): the fraction of x̂ that is nonzero, as σ_ξ → 0."""
    return 2 * (1 - rho) * tail(tau) + rho


def b2(tau: Array, rho: Values, shrinkage: Values) -> Array:
    """B2(τ): the limit of q/σ_ξ² as σ_ξ → 0."""
    return 2 * (1 - rho) * tail_moment(2, tau) + rho * (1 + tau**2 * shrinkage)


def b2_curvature(tau: Array, rho: Values, shrinkage: Values) -> Array:
    """d²B2/dτ²."""
    return 4 * (1 - rho) * tail(tau) + 2 * rho * shrinkage


def critical_point(rho: Array, shrinkage: Array) -> tuple[Array, Array]:
    """(α_c, τ_c). B2 = α has a double root there, so this solves dB2/dτ = 0."""
    sparse = rho < 1
    level = np.log(rho[sparse] * shrinkage[sparse] / (2 * (1 - rho[sparse])))

    def descent(log_tau: Array, index: Indices) -> Array:
        tau = np.exp(log_tau)
        scaled_moment = (2 * np.pi) ** -0.5 - tau * special.erfcx(tau / np.sqrt(2)) / 2
        return np.log(scaled_moment) - tau**2 / 2 - log_tau - level[index]

    tau = np.zeros_like(rho)
    tau[sparse] = np.exp(find_roots(descent, np.minimum(-level - 1, 0.0), stride=0.5)[0])
    return b2(tau, rho, shrinkage), tau


@lru_cache(maxsize=1024)
def exact_offset(
    alpha: float, rho: float, lambda1: float, lambda2: float, tau: float, prior: Prior
) -> float:
    """α − α_c to full relative precision. B2 is stationary at τ_c, so a float τ_c is enough."""
    import mpmath  # only points next to the boundary pay for this import

    ratio = Fraction(lambda2) / Fraction(lambda1)
    exact = 1 + 2 * ratio * prior.exact_moment(1) + ratio**2 * prior.exact_moment(2)
    with mpmath.workdps(_EXACT_DIGITS):
        t, r = mpmath.mpf(tau), mpmath.mpf(rho)
        shrinkage = mpmath.mpf(exact.numerator) / exact.denominator
        nulls = (1 + t**2) * mpmath.ncdf(-t) - t * mpmath.npdf(t)
        return float(alpha - 2 * (1 - r) * nulls - r * (1 + t**2 * shrinkage))
