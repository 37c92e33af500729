"""Ridge regression and least squares: the cavity equations with λ1 = 0 (Eqs. 5.4 and 5.5).

The proximal map is linear, with slope a = 1/(1 + κ) for κ = λ2σ_eff². So κ follows from the
closure alone, and q = (κ²ρ·E x0² + σ_ξ²)/(1 + κ)² is linear in σ_ξ².
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.closures import (
    INDEPENDENT_ENTRIES,
    LEAST_SHARE,
    Closure,
    require_consistent,
)
from sparse_cavity.theory.result import Prediction
from sparse_cavity.theory.roots import find_roots


def solve_ridge(
    alpha: Array,
    rho: Array,
    lambda2: Array,
    sigma2: Array,
    noise_var: Array,
    *,
    prior: Prior,
    closure: Closure,
) -> Array:
    """The rows of the `Prediction`, for vectors of parameters."""
    alpha = closure.capacity(alpha)
    kappa = _kappa(alpha, lambda2 * sigma2, closure)
    used = 1 / (alpha * (1 + kappa))
    spare = (alpha - 1 + alpha * kappa) * used
    factors = closure.factors(alpha, spare, used)
    # A square matrix leaves nothing spare, and may still be invertible.
    sigma_ratio = factors.stiffness * np.maximum(spare, LEAST_SHARE)
    if ((lambda2 == 0) & ((alpha < 1) | (sigma_ratio <= LEAST_SHARE**0.5))).any():
        raise ValueError("with lambda1 = lambda2 = 0 and alpha <= 1 the minimiser is not unique")
    require_consistent(alpha, sigma2, noise_var)
    with np.errstate(invalid="ignore", divide="ignore"):  # each is used only where it is defined
        sigma_eff2 = np.where(lambda2 > 0, kappa / lambda2, sigma2 / sigma_ratio)
        noise = factors.noise_gain * noise_var
        source = noise + kappa**2 * rho * prior.moment(2)
        stability = alpha - 1 - factors.excess_gain + alpha * kappa * (2 + kappa)
        mse = np.where(source > 0, alpha * source / stability, 0)
    sigma_xi = np.sqrt(noise + factors.error_gain * mse / alpha)
    dense = sigma_xi > 0
    chi, rho_hat = sigma_eff2 / (1 + kappa), np.where(dense, 1.0, rho)
    return Prediction(mse, rho_hat, 0.0, chi, sigma_xi, sigma_eff2, 1.0 * dense, 0.0).as_rows()


def _kappa(alpha: Array, mu: Array, closure: Closure) -> Array:
    """The root of μ/κ = stiffness·u for μ = λ2σ², sought above its value for μ = 0."""
    if closure is INDEPENDENT_ENTRIES:  # κ² + (1 − μ − 1/α)κ = μ, in the form that does not cancel
        linear = (alpha - 1) / alpha - mu
        total = np.sqrt(linear**2 + 4 * mu) + np.abs(linear)
        return np.divide(2 * mu, total, out=total / 2, where=linear > 0)
    least, penalised = np.maximum(1 - alpha, 0) / alpha, np.flatnonzero(mu > 0)

    def residual(log_rise: Array, index: Indices) -> Array:
        chosen, rise = penalised[index], np.exp(log_rise)
        alphas, kappa = alpha[chosen], least[chosen] + rise
        used = 1 / (alphas * (1 + kappa))
        spare = (np.maximum(alphas - 1, 0) + alphas * rise) * used
        return np.log(mu[chosen] / (kappa * spare * closure.factors(alphas, spare, used).stiffness))

    kappa = least.copy()
    kappa[penalised] += np.exp(find_roots(residual, np.log(mu[penalised]))[0])
    return kappa
