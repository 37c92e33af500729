"""What Proposition 1 predicts for LASSO, Elastic Net, ridge and the constraint y = Hx."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import (
    Array,
    Values,
    finite,
    flatten,
    fraction,
    non_negative,
    positive,
    unflatten,
)
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.theory.boundary import b0
from sparse_cavity.theory.equations import Points, State
from sparse_cavity.theory.fixed_point import locate, recovered_tau, solve_state

_BLOCK = 2048  # points solved together: few enough for their quadrature to stay in cache


@dataclass(frozen=True)
class Prediction:
    mse: Values
    """E (x̂ − x0)² over all N entries."""
    rho_hat: Values
    """The fraction of x̂ that is nonzero."""
    tau: Values
    """The threshold λ1σ_eff² in units of σ_ξ."""
    chi: Values
    """The mean local susceptibility χ̄."""
    sigma_xi: Values
    """The standard deviation of the cavity field around x0."""
    sigma_eff2: Values
    false_positive_rate: Values
    """P(x̂ ≠ 0 | x0 = 0)."""
    false_negative_rate: Values
    """P(x̂ = 0 | x0 ≠ 0)."""


_FIELDS = [field.name for field in fields(Prediction)]


def predict(
    alpha: ArrayLike,
    rho: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Prediction:
    """The minimiser's statistics for α = M/N and ρ = K/N as N → ∞. Arguments broadcast.

    Under the constraint (`sigma2=0`) and above α_c, x̂ is x0: `rho_hat` is ρ, and `tau` is its
    limit as σ² → 0.
    """
    alphas, lambda1s = positive("alpha", alpha), non_negative("lambda1", lambda1)
    return _predict(alphas, rho, lambda1s, lambda2, sigma2, noise_var, prior, from_boundary=False)


def predict_critical(
    offset: ArrayLike,
    rho: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> Prediction:
    """`predict` at α = α_c + `offset`, for offsets of zero or too small for a float α to hold."""
    offsets, lambda1s = finite("offset", offset), positive("lambda1", lambda1)
    return _predict(offsets, rho, lambda1s, lambda2, sigma2, noise_var, prior, from_boundary=True)


def _predict(
    alpha: Array,
    rho: ArrayLike,
    lambda1: Array,
    lambda2: ArrayLike,
    sigma2: ArrayLike,
    noise_var: ArrayLike,
    prior: Prior,
    *,
    from_boundary: bool,
) -> Prediction:
    prior = as_prior(prior)
    shape, vectors = flatten(
        alpha,
        fraction("rho", rho),
        lambda1,
        non_negative("lambda2", lambda2),
        non_negative("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    table, weight = np.empty((len(_FIELDS), vectors[0].size)), vectors[2]
    if (smooth := weight == 0).any():
        table[:, smooth] = _ridge(*(vector[smooth] for vector in vectors), prior=prior)
    sparse = np.flatnonzero(~smooth)
    for start in range(0, sparse.size, _BLOCK):
        block = sparse[start : start + _BLOCK]
        points = locate(*(v[block] for v in vectors), prior=prior, from_boundary=from_boundary)
        _require_consistent(points.alpha, points.vartheta, points.noise_var)
        exact = (points.vartheta == 0) & (points.noise_var == 0) & (points.offset >= 0)
        if exact.any():
            table[:, block[exact]] = _recovered(points.take(np.flatnonzero(exact)))
        if not exact.all():
            state = solve_state(points.take(np.flatnonzero(~exact)), prior)
            table[:, block[~exact]] = _columns(describe(state, weight[block[~exact]]))
    return Prediction(*(unflatten(row, shape) for row in table))


def describe(state: State, lambda1: Array) -> Prediction:
    rho_hat, sigma_eff2 = state.rho_hat(), state.theta / lambda1
    return Prediction(
        mse=state.mse(),
        rho_hat=rho_hat,
        tau=state.tau,
        chi=rho_hat * sigma_eff2 / (1 + state.kappa),
        sigma_xi=state.sigma_xi,
        sigma_eff2=sigma_eff2,
        false_positive_rate=b0(state.tau, 0.0),
        false_negative_rate=np.clip(state.signal.lost, 0, 1),
    )


def _columns(prediction: Prediction) -> Array:
    return np.stack(np.broadcast_arrays(*(getattr(prediction, name) for name in _FIELDS)))


def _recovered(points: Points) -> Array:
    return _columns(Prediction(0.0, points.rho, recovered_tau(points), 0.0, 0.0, 0.0, 0.0, 0.0))


def _require_consistent(alpha: Array, softness: Array, noise_var: Array) -> None:
    if ((softness == 0) & (noise_var > 0) & (alpha >= 1)).any():
        raise ValueError(
            "with noise and alpha >= 1 the constraint y = Hx (sigma2 = 0) is inconsistent, "
            "or has unbounded error: use sigma2 > 0"
        )


def _ridge(*vectors: Array, prior: Prior) -> Array:
    """λ1 = 0: κ = λ2σ_eff² solves κ² + (1 − μ − 1/α)κ = μ, with μ = λ2σ² (Eqs. 5.4 and 5.5)."""
    alpha, rho, _, lambda2, sigma2, noise_var = vectors
    if ((lambda2 == 0) & (alpha <= 1)).any():
        raise ValueError("with lambda1 = lambda2 = 0 and alpha <= 1 the minimiser is not unique")
    _require_consistent(alpha, sigma2, noise_var)
    mu = lambda2 * sigma2
    linear = (alpha - 1) / alpha - mu
    root = np.sqrt(linear**2 + 4 * mu)
    with np.errstate(invalid="ignore", divide="ignore"):  # each is used only where it is defined
        sigma_eff2 = np.where(
            linear > 0, 2 * sigma2 / (root + linear), (root - linear) / (2 * lambda2)
        )
        kappa = lambda2 * sigma_eff2
        source = noise_var + kappa**2 * rho * prior.moment(2)
        mse = np.where(source > 0, alpha * source / (alpha - 1 + alpha * kappa * (2 + kappa)), 0)
    sigma_xi = np.sqrt(noise_var + mse / alpha)
    dense = sigma_xi > 0
    chi, rho_hat = sigma_eff2 / (1 + kappa), np.where(dense, 1.0, rho)
    return _columns(Prediction(mse, rho_hat, 0.0, chi, sigma_xi, sigma_eff2, 1.0 * dense, 0.0))
