"""Solve Proposition 1 by nested root finding, which stays fast at the boundary.

For each σ_ξ one equation fixes τ. The variance equation then has a single root in σ_ξ.
"""

from collections.abc import Callable

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import critical_point, exact_offset, mean_shrinkage
from sparse_cavity.theory.equations import Points, State, Threshold
from sparse_cavity.theory.roots import find_roots


def locate(
    alpha: Array,
    rho: Array,
    lambda1: Array,
    lambda2: Array,
    sigma2: Array,
    noise_var: Array,
    *,
    prior: Prior,
    from_boundary: bool = False,
) -> Points:
    """Place each point relative to its boundary. With `from_boundary`, `alpha` holds α − α_c."""
    ratio = lambda2 / lambda1
    shrinkage = mean_shrinkage(ratio, prior)
    alpha_c, tau_c = critical_point(rho, shrinkage)
    if from_boundary:
        alpha, offset = alpha_c + alpha, alpha
        if (alpha <= 0).any():
            raise ValueError("offset must be above -alpha_c")
    else:
        offset = alpha - alpha_c
        for at in np.flatnonzero(np.abs(offset) < 1e-5 * alpha):
            offset[at] = exact_offset(
                alpha[at], rho[at], lambda1[at], lambda2[at], tau_c[at], prior
            )
    return Points(alpha, rho, ratio, lambda1 * sigma2, noise_var, shrinkage, offset, tau_c)


def solve_state(
    points: Points,
    prior: Prior,
    threshold_equation: Callable[[State], Array] = State.susceptibility_residual,
) -> State:
    """The solution with σ_ξ > 0, whose τ solves `threshold_equation`."""
    shift, slope = np.zeros_like(points.alpha), np.full_like(points.alpha, -1.0)

    def settle(log_sigma: Array, index: Indices) -> State:
        chosen, sigma_xi = points.take(index), np.exp(log_sigma)

        def residual(trial: Array, inner: Indices) -> Array:
            return threshold_equation(State(chosen.take(inner), prior, sigma_xi[inner], trial))

        shift[index], slope[index] = find_roots(
            residual, shift[index], slope[index], unit=0.0, stride=1.0
        )
        return State(chosen, prior, sigma_xi, shift[index])

    signal = np.sqrt(points.rho * prior.moment(2) / points.alpha) / 2
    distortion = np.where(points.offset > 0, np.minimum(points.vartheta, signal), signal)
    start = np.log(np.hypot(np.sqrt(points.noise_var), distortion))
    with np.errstate(all="ignore"):  # an overflow far from the root only shortens the next step
        log_sigma, _ = find_roots(lambda x, index: settle(x, index).variance_residual(), start)
        return settle(log_sigma, np.arange(start.size))


def recovered_tau(points: Points) -> Array:
    """τ in the limit ϑ → 0 above the boundary: the larger root of B2 = α."""
    tau, above = points.tau_c.copy(), np.flatnonzero(points.offset > 0)
    chosen = points.take(above)

    def threshold(log_step: Array, index: Indices) -> Threshold:
        some = chosen.take(index)
        shift = np.where(some.tau_c > 0, np.log1p(np.exp(log_step)), log_step)
        return Threshold(some, shift)

    def residual(log_step: Array, index: Indices) -> Array:
        return np.log(chosen.offset[index] / threshold(log_step, index).b2_rise)

    log_step, _ = find_roots(residual, np.log(chosen.offset) / 2, -2.0)
    tau[above] = threshold(log_step, np.arange(above.size)).tau
    return tau
