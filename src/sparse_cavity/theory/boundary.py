"""The phase boundary B2(τ) = B0(τ) = α of Basis Pursuit and Elastic Net.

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
    fraction,
    non_negative,
    unflatten,
)
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.theory.normal import tail, tail_moment
from sparse_cavity.theory.roots import find_roots


@dataclass(frozen=True)
class Boundary:
    alpha: Values
    """α_c: above it the signal is recovered exactly."""
    tau: Values
    """τ_c, the threshold in units of the effective noise."""


def boundary(
    rho: ArrayLike, ratio: ArrayLike = 0.0, prior: PriorLike = STANDARD_GAUSSIAN
) -> Boundary:
    """The critical point for a fraction `rho` of nonzeros and `ratio` = λ2/λ1."""
    prior = as_prior(prior)
    shape, (rhos, ratios) = flatten(fraction("rho", rho), non_negative("ratio", ratio))
    alpha, tau = critical_point(rhos, mean_shrinkage(ratios, prior))
    return Boundary(unflatten(alpha, shape), unflatten(tau, shape))


def mean_shrinkage(ratio: Values, prior: Prior) -> Values:
    return 1 + 2 * ratio * prior.moment(1) + ratio**2 * prior.moment(2)


def b0(tau: Array, rho: Values) -> Array:
    return 2 * (1 - rho) * tail(tau) + rho


def b2(tau: Array, rho: Values, shrinkage: Values) -> Array:
    return 2 * (1 - rho) * tail_moment(2, tau) + rho * (1 + tau**2 * shrinkage)


def b2_curvature(tau: Array, rho: Values, shrinkage: Values) -> Array:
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
    with mpmath.workdps(40):
        t, r = mpmath.mpf(tau), mpmath.mpf(rho)
        shrinkage = mpmath.mpf(exact.numerator) / exact.denominator
        nulls = (1 + t**2) * mpmath.ncdf(-t) - t * mpmath.npdf(t)
        return float(alpha - 2 * (1 - r) * nulls - r * (1 + t**2 * shrinkage))
