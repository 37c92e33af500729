"""The penalty with the smallest predicted MSE.

The minimum over λ can be too shallow to find by comparing errors. Instead the fixed point is
solved with ∂q/∂τ = 0 in place of the susceptibility equation, which then gives λ.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import (
    Array,
    Values,
    flatten,
    fraction,
    non_negative,
    positive,
    unflatten,
)
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.theory.equations import Points, State
from sparse_cavity.theory.fixed_point import locate, solve_state
from sparse_cavity.theory.prediction import Prediction, predict


@dataclass(frozen=True)
class Tuning(Prediction):
    """The prediction at the best penalty."""

    lambda1: Values
    lambda2: Values


def tune(
    alpha: ArrayLike,
    rho: ArrayLike,
    noise_var: ArrayLike,
    ratio: ArrayLike | None = 0.0,
    sigma2: ArrayLike = 1.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Tuning:
    """The best λ1 at a given `ratio` = λ2/λ1, or the best λ1 and λ2 if `ratio` is None.

    Without noise and above α_c the error falls to zero with λ, so there is no best λ > 0.
    """
    prior = as_prior(prior)
    shape, (alphas, rhos, noises, ratios, sigma2s) = flatten(
        positive("alpha", alpha),
        fraction("rho", rho),
        non_negative("noise_var", noise_var),
        non_negative("ratio", 0.0 if ratio is None else ratio),
        positive("sigma2", sigma2),
    )
    if ratio is None:
        ratios = _best_ratio(alphas, rhos, noises, prior)
    lambda1 = best_vartheta(points_at(alphas, rhos, noises, ratios, prior), prior)[0] / sigma2s
    best = vars(predict(alphas, rhos, lambda1, ratios * lambda1, sigma2s, noises, prior))
    best |= {"lambda1": lambda1, "lambda2": ratios * lambda1}
    return Tuning(**{name: unflatten(vector, shape) for name, vector in best.items()})


def points_at(
    alpha: Array,
    rho: Array,
    noise_var: Array,
    ratio: Array,
    prior: Prior,
    *,
    from_boundary: bool = False,
) -> Points:
    one = np.ones_like(alpha)
    return locate(
        alpha, rho, one, ratio, 0 * one, noise_var, prior=prior, from_boundary=from_boundary
    )


def best_vartheta(points: Points, prior: Prior) -> tuple[Array, Array]:
    """The best ϑ = λ1σ², and the MSE there."""
    if ((points.noise_var == 0) & (points.offset >= 0)).any():
        raise ValueError(
            "with noise_var = 0 and alpha above the boundary the error falls to zero with lambda1: "
            "use the constraint, sigma2 = 0"
        )
    state = solve_state(points, prior, State.optimality_residual)
    slack = points.alpha * state.kappa - state.support_excess()
    return state.theta * slack / (points.alpha * (1 + state.kappa)), state.mse()


def _best_ratio(alpha: Array, rho: Array, noise_var: Array, prior: Prior) -> Array:
    """Zoom in on g = λ2/λ1, spread over [0, 10⁴/rms(x0)] by the map g ∝ sinh(position)."""
    unit = 1e-2 / np.sqrt(prior.moment(2))
    limit = np.arcsinh(1e6)
    centre, radius = np.full_like(alpha, limit / 2), limit / 2
    for _ in range(3):
        positions = np.clip(centre[:, None] + radius * np.linspace(-1, 1, 41), 0, limit)
        shape, (alphas, rhos, noises, ratios) = flatten(
            alpha[:, None], rho[:, None], noise_var[:, None], unit * np.sinh(positions)
        )
        _, mse = best_vartheta(points_at(alphas, rhos, noises, ratios, prior), prior)
        centre = positions[np.arange(alpha.size), mse.reshape(shape).argmin(axis=1)]
        radius /= 20
    return unit * np.sinh(centre)
