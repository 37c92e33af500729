"""The mean error of the Elastic Net at finite N, where the transition is rounded.

An instance needs its own number of measurements Z(q) to bring its error down to q, so
P(error > q) = P(Z(q) > M). If the N → ∞ theory has the error q at α, then Z(q) is close to normal,
with the mean Nα + b(α) and the variance N·v(α) of `threshold_law`. Hence

    q_N(M) = E q(α),   where α solves  Nα + b(α) + z·√(N·v(α)) = M,  z ~ N(0, 1).

v grows below α_c. Near the centre that acts as a shift by d = −dv/dα measurements, which is 1.84
for Basis Pursuit with Gaussian nonzeros at ρ = 0.15. Nothing is fitted. The skewness of Z is left
out, and noise and λ are taken to leave its law as it is. Far below the transition the N → ∞ error
takes over.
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
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.closures import require_consistent
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.recovery import density_of, transition
from sparse_cavity.theory.threshold_law import threshold_law

# b and v are tabulated at these depths 1 − α/α_c, up to where this share of the signal is lost.
# Further down q(α) levels off, so Z(q) is ill defined, and the N → ∞ error is good as it is.
_DEPTHS, _MOST_LOST = np.array([1e-3, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5]), 0.8
_HANDOVER = (0.3, 0.6)  # the depths of M/N between which that error takes over
_REACH = 7.0  # standard deviations of z: beyond them lies 1e-12 of the mass
_PANELS = np.array([0, 0.02, 0.15, 0.5, 1])  # of z on either side of α_c, closing in on it
_ORDER = 8
_SWEEPS = 20  # of the iteration for α, each of which gains a factor of 2·width/(z·d)
_LEAST_ALPHA = 1e-3  # relative to α_c: the error there is all of the signal
_MOST_ALPHA = 0.999  # for the constraint with noise, which fails at M = N
# Where simulation bears the theory out.
_LEAST_SIZE, _LEAST_NONZEROS, _CLEARANCE = 100, 10, 6


@dataclass(frozen=True)
class FinitePrediction:
    """The error at finite N.

    Attributes
    ----------
    mse
        The mean over instances of ‖x̂ − x0‖²/N.
    valid
        Where simulations agree with `mse` to about 10%: N ≥ 100, K ≥ 10, the centre of the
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
    alpha, weights = np.empty((2, rows.size, 2 * (_PANELS.size - 1) * _ORDER + 1))
    # In single precision, ratios that differ only by rounding share their table of b and v.
    families = np.stack([counts / sizes, (lambda2s / lambda1s).astype(np.float32)])
    distinct, which = np.unique(families, axis=1, return_inverse=True)
    for at, (rho, ratio) in enumerate(distinct.T):
        chosen = which.ravel() == at
        columns = (vector[chosen, None] for vector in (sizes, rows, centre, width))
        alpha[chosen], weights[chosen] = _own_alphas(*columns, rho=rho, ratio=ratio, prior=prior)
    alpha = np.where(((noises > 0) & (sigma2s == 0))[:, None], alpha.clip(0, _MOST_ALPHA), alpha)
    errors = predict(alpha.T, counts / sizes, lambda1s, lambda2s, sigma2s, noises, prior).mse.T
    valid = (sizes >= _LEAST_SIZE) & (counts >= _LEAST_NONZEROS)
    valid &= (centre + _CLEARANCE * width <= sizes) & (rows <= centre + 0.5)
    return FinitePrediction(
        unflatten((weights * errors).sum(axis=1), shape), valid.reshape(shape)[()]
    )


def _own_alphas(
    size: Array, rows: Array, centre: Array, width: Array, *, rho: float, ratio: float, prior: Prior
) -> tuple[Array, Array]:
    """Nodes and weights for the α of an instance, a row for each M in `rows`."""
    alpha_c = boundary(rho, ratio, prior).alpha
    lost = predict(alpha_c * (1 - _DEPTHS), rho, 1, ratio, 0, 0, prior).mse / (
        rho * prior.moment(2)
    )
    depths = _DEPTHS[: max(np.count_nonzero(lost < _MOST_LOST), 1)]
    bias, below = threshold_law(alpha_c * (1 - depths), rho, ratio, prior)
    depths, surplus = np.append(0, depths), rows - centre
    drift = np.append(0, bias - (centre[0] - size[0] * alpha_c))
    deviations = np.sqrt(np.append(width[0] ** 2 / size[0], below.clip(0)))
    turn = np.clip(surplus / width, -_REACH, _REACH)
    edges = [turn - (turn + _REACH) * _PANELS[:0:-1], turn + (_REACH - turn) * _PANELS]
    z, weights = composite_rule(np.hstack(edges), _ORDER)
    depth = np.zeros_like(z)
    for _ in range(_SWEEPS):
        scatter = np.sqrt(size) * np.interp(depth, depths, deviations)
        depth = (z * scatter + np.interp(depth, depths, drift) - surplus) / (size * alpha_c)
    own, limit = alpha_c * np.maximum(1 - depth, _LEAST_ALPHA), rows / size
    handed_over = np.interp(1 - limit / alpha_c, _HANDOVER, (0, 1))
    weights *= (1 - handed_over) * density(z)
    return np.hstack([own, limit]), np.hstack([weights, handed_over])
