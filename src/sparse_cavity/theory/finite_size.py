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
_ORDER = 8
_SWEEPS = 20  # of the iteration for α, each of which gains a factor of 2·width/(z·d)
_LEAST_ALPHA = 1e-3  # relative to α_c: the error there is all of the signal
_MOST_ALPHA = 0.999  # for the constraint with noise, which fails at M = N
# Where simulation bears the theory out.
_LEAST_SIZE, _LEAST_NONZEROS, _CLEARANCE = 100, 25, 6


@dataclass(frozen=True)
class FinitePrediction:
    """The error at finite N.

    Attributes
    ----------
    mse
        The mean over instances of ‖x̂ − x0‖²/N.
    valid
        Where simulations agree with `mse` to about 10%: N ≥ 100, K ≥ 25, the centre of the
        transition six widths below N, and M up to that centre.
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
    shape, (rows, sizes, counts, *rest) = flatten(
        positive("measurements", measurements),
        sizes,
        count("nonzeros", nonzeros),
        positive("lambda1", lambda1),
        non_negative("lambda2", lambda2),
        non_negative("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    lambda1s, lambda2s, sigma2s, noises = rest
    require_consistent(rows / sizes, sigma2s, noises)
    centre, width = transition(sizes, counts, lambda2s / lambda1s, prior)
    alpha, weights = np.empty((2, rows.size, 2 * (_PANELS.size - 1) * _ORDER))
    # In single precision, ratios that differ only by rounding share their table of v.
    families = np.stack([counts / sizes, (lambda2s / lambda1s).astype(np.float32)])
    distinct, which = np.unique(families, axis=1, return_inverse=True)
    for at, (rho, ratio) in enumerate(distinct.T):
        chosen = which.ravel() == at
        columns = (vector[chosen, None] for vector in (sizes, rows - centre, width))
        alpha[chosen], weights[chosen] = _own_alphas(*columns, rho=rho, ratio=ratio, prior=prior)
    alpha = np.where(((noises > 0) & (sigma2s == 0))[:, None], alpha.clip(0, _MOST_ALPHA), alpha)
    errors = predict(alpha.T, counts / sizes, lambda1s, lambda2s, sigma2s, noises, prior).mse.T
    valid = (sizes >= _LEAST_SIZE) & (counts >= _LEAST_NONZEROS)
    valid &= (centre + _CLEARANCE * width <= sizes) & (rows <= centre + 0.5)
    return FinitePrediction(
        unflatten((weights * errors).sum(axis=1), shape), valid.reshape(shape)[()]
    )


def _own_alphas(
    size: Array, surplus: Array, width: Array, *, rho: float, ratio: float, prior: Prior
) -> tuple[Array, Array]:
    """Nodes and weights for the α of an instance, a row for each `surplus` of M over the centre."""
    alpha_c = boundary(rho, ratio, prior).alpha
    below = threshold_variance(alpha_c * (1 - _DEPTHS), rho, ratio, prior)
    deviations = np.sqrt(np.append(width[0] ** 2 / size[0], below.clip(0)))
    turn = np.clip(surplus / width, -_REACH, _REACH)
    edges = [turn - (turn + _REACH) * _PANELS[:0:-1], turn + (_REACH - turn) * _PANELS]
    z, weights = composite_rule(np.hstack(edges), _ORDER)
    depth = np.zeros_like(z)
    for _ in range(_SWEEPS):
        scatter = np.sqrt(size) * np.interp(depth, np.append(0, _DEPTHS), deviations)
        depth = (z * scatter - surplus) / (size * alpha_c)
    return alpha_c * np.maximum(1 - depth, _LEAST_ALPHA), weights * density(z)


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

    def means(values: Array) -> Values:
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
