"""Ridge regression from the singular values of H (Eq. 5.8), without the cavity method."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import (
    Values,
    flatten,
    fraction,
    non_negative,
    positive,
    unflatten,
)
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, PriorLike, as_prior
from sparse_cavity.model.quadrature import composite_rule

# Panels close in on the lower edge of the spectrum, which touches zero at α = 1.
_ANGLES, _WEIGHTS = composite_rule(np.append(0, np.geomspace(1e-12, np.pi, 42)))


def ridge_from_spectrum(
    alpha: ArrayLike,
    rho: ArrayLike,
    lambda2: ArrayLike,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Values:
    """The MSE of ridge, E (μ²ρ·E x0² + σ_ζ²·ℓ)/(ℓ + μ)² with μ = λ2σ².

    ℓ runs over the Marchenko–Pastur law of HᵀH. This shares no code with the cavity equations,
    and serves as a check on them. For other spectra use `predict` with `lambda1=0`.

    Parameters
    ----------
    alpha, rho, lambda2, sigma2, noise_var, prior
        As for `predict`, with λ2 > 0. The numbers broadcast.

    Returns
    -------
    float or ndarray
    """
    prior = as_prior(prior)
    shape, vectors = flatten(
        positive("alpha", alpha),
        fraction("rho", rho) * prior.moment(2),
        positive("lambda2", lambda2) * non_negative("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    alphas, power, mu, noise = (vector[:, None] for vector in vectors)
    low, span = (1 - alphas**-0.5) ** 2, 4 * alphas**-0.5
    eigenvalue = low + span * np.sin(_ANGLES / 2) ** 2
    mass = _WEIGHTS * (2 / np.pi) * np.sin(_ANGLES) ** 2 / eigenvalue
    error = (mu**2 * power + noise * eigenvalue) / (eigenvalue + mu) ** 2
    unseen = np.maximum(1 - alphas, 0) * power
    return unflatten(unseen[:, 0] + (mass * error).sum(axis=1), shape)
