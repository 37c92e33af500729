"""The cavity equations at inverse temperature β (Eqs. 3.23 to 3.26), with noise added.

For U = λ1|x| + λ2x²/2 the single-site distribution is two half-Gaussians joined at zero, so its
thermal moments are closed forms. The quenched averages are by quadrature.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.model.arguments import (
    Array,
    Values,
    flatten,
    fraction,
    non_negative,
    positive,
    unflatten,
)
from sparse_cavity.model.priors import REACH, STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.self_consistency import solve_pair

# Levels of the prior's quantiles, closing in on both ends.
_ENDS = np.geomspace(1e-9, 0.1, 9)
_LEVELS, _MASSES = composite_rule(np.r_[0, _ENDS, 0.3, 0.5, 0.7, 1 - _ENDS[::-1], 1], order=8)
_TURN = np.array([-40, -4, 4, 40])  # thermal widths from a threshold, where the moments turn
_OVERFLOW = 25  # erfcx(−x/√2) is 2·exp(x²/2) beyond this, and overflows soon after
_EXPONENTIAL = 100  # this far into its tail a half-Gaussian's closed forms cancel


@dataclass(frozen=True)
class ThermalPrediction:
    """Averages over the Gibbs distribution, with u = x − x0.

    Attributes
    ----------
    q
        The squared error of the thermal mean, [⟨u⟩²].
    delta_q
        The thermal variance ΔQ. β·ΔQ tends to χ̄ as β grows.
    """

    q: Values
    delta_q: Values


def predict_thermal(
    beta: ArrayLike,
    alpha: ArrayLike,
    rho: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> ThermalPrediction:
    """Averages over the Gibbs distribution exp(−β × objective), for the Elastic Net.

    The equations are those of Proposition 1, with q the error of the thermal mean and β·ΔQ in
    place of χ̄.

    Parameters
    ----------
    beta : array_like
        The inverse temperature.
    alpha, rho, lambda1, lambda2, sigma2, noise_var, prior
        As for `predict`, with σ² > 0. The numbers broadcast.

    Returns
    -------
    ThermalPrediction
        Good to about 1e-4.
    """
    prior = as_prior(prior)
    shape, vectors = flatten(
        positive("beta", beta),
        positive("alpha", alpha),
        fraction("rho", rho),
        non_negative("lambda1", lambda1),
        non_negative("lambda2", lambda2),
        positive("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    results = np.array([_solve(*point, prior=prior) for point in zip(*vectors, strict=True)])
    return ThermalPrediction(*(unflatten(column, shape) for column in results.reshape(-1, 2).T))


def _solve(*point: float, prior: Prior) -> tuple[float, float]:
    beta, alpha, rho, lambda1, lambda2, sigma2, noise_var = point
    signal = np.append(0, prior.quantile(_LEVELS))[:, None]
    masses = np.append(1 - rho, rho * _MASSES)
    limits = np.full_like(signal, REACH) * np.linspace(-1, 1, 7)

    def update(q: float, response: float) -> tuple[float, float]:
        sigma_xi, sigma_eff2 = np.sqrt(noise_var + q / alpha), sigma2 + response / alpha
        threshold, shrink = lambda1 * sigma_eff2, 1 / (1 + lambda2 * sigma_eff2)
        width = np.sqrt(shrink * sigma_eff2 / beta)
        # Panels close in on the thresholds, where the moments turn sharply at low temperature.
        turn = threshold + width / shrink * _TURN
        kinks = np.clip((np.append(turn, -turn) - signal) / sigma_xi, -REACH, REACH)
        z, weights = composite_rule(np.sort(np.hstack([limits, kinks])))
        weights *= masses[:, None] * density(z)
        field = shrink * (signal + sigma_xi * z)
        mean, variance = _thermal_moments(field, shrink * threshold, width)
        return np.sum(weights * (mean - signal) ** 2), beta * np.sum(weights * variance)

    cold = predict(alpha, rho, lambda1, lambda2, sigma2, noise_var, prior)
    q, response = solve_pair(update, (cold.mse + 1e-12, cold.chi + 1e-12), tolerance=1e-10)
    return q, response / beta


def _thermal_moments(field: Array, threshold: float, width: float) -> tuple[Array, Array]:
    """The mean and variance under exp(−[(x − field)²/2 + threshold·|x|]/width²)."""
    centres = np.stack([field - threshold, -field - threshold]) / width
    scaled_mass = special.erfcx(-np.minimum(centres, _OVERFLOW) / np.sqrt(2))
    log_mass = np.log(scaled_mass) + (np.maximum(centres, _OVERFLOW) ** 2 - _OVERFLOW**2) / 2
    share = special.expit(log_mass - log_mass[::-1])
    hazard = np.sqrt(2 / np.pi) / scaled_mass
    steep, inverse = centres < -_EXPONENTIAL, 1 / np.maximum(-centres, _EXPONENTIAL)
    mean = np.where(steep, inverse * (1 - 2 * inverse**2), centres + hazard)
    variance = np.where(steep, inverse**2 * (1 - 6 * inverse**2), 1 - hazard * mean)
    total = (share * variance).sum(axis=0) + share.prod(axis=0) * mean.sum(axis=0) ** 2
    return width * (share[0] * mean[0] - share[1] * mean[1]), width**2 * total
