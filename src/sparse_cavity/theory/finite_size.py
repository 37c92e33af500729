"""The mean error of the Elastic Net at finite N, where the transition is rounded.

An instance needs its own number of measurements Z(q) to bring its error down to q, so
P(error > q) = P(Z(q) > M). If the N → ∞ theory has the error q at α, then Z(q) is close to normal,
with the mean Nα − gain and the variance N·v(α). At α_c that is the law of `recovery`. Hence

    q_N(M) = E q(α),   where α solves  Nα − gain + z·√(N·v(α)) = M,  z ~ N(0, 1).

v grows below α_c. Near the centre that acts as a shift by d = −dv/dα measurements, which is 1.84
for Basis Pursuit with Gaussian nonzeros at ρ = 0.15. Nothing is fitted.

v comes from the cavity equations of one instance. With u = (x̂ − x0)/σ_ξ they are Σu² = Z and
Σu·ξ/σ_ξ = Z, at a fixed error Z·σ_ξ². Linearised, Z is a sum of N independent terms. As at the
boundary, 2·E Z of its variance belongs to the Gaussian surrogate and not to the instance. That
step is exact at α_c and an assumption below it, and the skewness of Z is left out.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import (
    Array,
    Values,
    count,
    flatten,
    non_negative,
    positive,
    unflatten,
)
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Positive, Prior, PriorLike, as_prior
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.closures import require_consistent
from sparse_cavity.theory.general.cells import Cells
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.recovery import density_of, transition

_DEPTHS = np.array(
    [1e-3, 0.01, 0.03, 0.06, *np.arange(1, 10) / 10]
)  # 1 − α/α_c, where v is tabulated
_REACH = 7.0  # standard deviations of z and of ξ: beyond them lies 1e-12 of the mass
_PANELS = np.array([0, 0.02, 0.15, 0.5, 1])  # of z on either side of α_c, closing in on it
_SWEEPS = 20  # of the iteration for α, each of which gains a factor of 2·width/(z·d)
_LEAST_DEPTH, _MOST_ALPHA = 1e-3, 0.999  # keep α above 0, and a noisy constraint below M = N
# Where simulation bears the theory out.
_LEAST_SIZE, _LEAST_NONZEROS, _CLEARANCE = 100, 10, 3


@dataclass(frozen=True)
class FinitePrediction:
    """The error at finite N.

    Attributes
    ----------
    mse
        The mean over instances of ‖x̂ − x0‖²/N.
    valid
        Where simulations agreed with `mse` to 10%.
    """

    mse: Values
    valid: Values


def predict_finite(
    size: ArrayLike,
    nonzeros: ArrayLike,
    measurements: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
) -> FinitePrediction:
    """The Elastic Net's mean error for M × N Gaussian matrices. The numbers broadcast.

    It is the error of `predict`, averaged over the scatter of each instance's own transition,
    and tends to that as N grows.

    Parameters
    ----------
    size, nonzeros, measurements : array_like
        N, K and M.
    lambda1, lambda2, sigma2, noise_var, prior
        As for `predict`, with λ1 > 0.

    Returns
    -------
    FinitePrediction
    """
    prior, sizes = as_prior(prior), count("size", size)
    density_of(sizes, nonzeros)
    shape, (rows, *settings) = flatten(
        positive("measurements", measurements),
        sizes,
        count("nonzeros", nonzeros),
        positive("lambda1", lambda1),
        non_negative("lambda2", lambda2),
        non_negative("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    require_consistent(rows / settings[0], *settings[-2:])
    mse, valid = np.empty_like(rows), np.empty(rows.size, dtype=bool)
    distinct, which = np.unique(settings, axis=1, return_inverse=True)
    for at, setting in enumerate(distinct.T):
        chosen = which.ravel() == at
        mse[chosen], valid[chosen] = _curve(rows[chosen], *setting, prior=prior)
    return FinitePrediction(unflatten(mse, shape), valid.reshape(shape)[()])


def _curve(rows: Array, *setting: float, prior: Prior) -> tuple[Array, Values]:
    size, nonzeros, lambda1, lambda2, sigma2, noise_var = setting
    rho, ratio = nonzeros / size, lambda2 / lambda1
    centre, width = transition(size, nonzeros, ratio, prior)
    alpha_c = boundary(rho, ratio, prior).alpha
    below = threshold_variance(alpha_c * (1 - _DEPTHS), rho, ratio, prior)
    depths, widths = np.append(0, _DEPTHS), np.append(width, np.sqrt(size * below.clip(0)))

    surplus = (rows - centre)[:, None]
    turn = np.clip(surplus / width, -_REACH, _REACH)
    edges = [turn - (turn + _REACH) * _PANELS[:0:-1], turn + (_REACH - turn) * _PANELS]
    z, weights = composite_rule(np.hstack(edges), order=8)
    depth = np.zeros_like(z)
    for _ in range(_SWEEPS):
        depth = (z * np.interp(depth, depths, widths) - surplus) / (size * alpha_c)
    alpha = alpha_c * np.maximum(1 - depth, _LEAST_DEPTH)
    if noise_var and not sigma2:
        alpha = np.minimum(alpha, _MOST_ALPHA)
    mse = predict(alpha, rho, lambda1, lambda2, sigma2, noise_var, prior).mse
    valid = size >= _LEAST_SIZE and nonzeros >= _LEAST_NONZEROS
    valid = valid and centre + _CLEARANCE * width <= size
    return (weights * density(z) * mse).sum(axis=1), valid & (rows <= centre + 0.5)


def threshold_variance(alpha: Array, rho: float, ratio: float, prior: Prior) -> Array:
    """v(α) below α_c: the variance, over N, of the M at which an instance has the error q(α)."""
    point = predict(alpha, rho, 1.0, ratio, 0.0, 0.0, prior)
    turns = np.stack([point.sigma_eff2, np.zeros_like(alpha)])
    owner, sizes, masses = Cells(*Positive(prior).atoms()).rule(turns, point.sigma_xi, 1.0)
    # Sums run over each point's nonzeros (the even groups), and over its zeros (the odd ones).
    each = np.arange(alpha.size)
    group, owner = np.append(2 * owner, 2 * each + 1), np.append(owner, each)
    t = (np.append(sizes, 0 * alpha) / point.sigma_xi[owner])[:, None]
    tau, kappa = point.tau[owner, None], ratio * point.sigma_eff2[owner, None]
    grid = np.broadcast_to(np.linspace(-_REACH, _REACH, 5), (owner.size, 5))
    kinks = np.hstack([-tau - t, tau - t]).clip(-_REACH, _REACH)
    z, weights = composite_rule(np.sort(np.hstack([grid, kinks])))
    weights *= density(z) * np.append(masses, np.ones_like(alpha))[:, None]
    shares = np.array([rho, 1 - rho])

    def means(values: Array) -> Array:
        return np.bincount(group, (weights * values).sum(axis=1)).reshape(-1, 2)

    x = (t + z - np.clip(t + z, -tau, tau)) / (1 + kappa)
    u, slope = x - t, (x != 0) / (1 + kappa)
    # The derivatives of u with respect to ln σ_ξ and ln σ_eff², and from them the two equations'.
    changes = slope * z - u, -slope * (tau * np.sign(x) + kappa * x)
    (a_noise, a_step), (b_noise, b_step) = (
        [means(factor * change) @ shares for change in changes] for factor in (2 * u, z)
    )
    # Eliminate σ_eff², and use δ ln σ_ξ = −δZ/(2Z).
    scale = b_step * (1 + a_noise / (2 * alpha)) - a_step * (1 + b_noise / (2 * alpha))
    term = (b_step / scale)[owner, None] * u**2 - (a_step / scale)[owner, None] * z * u
    return (means(term**2) - means(term) ** 2) @ shares - 2 * alpha
