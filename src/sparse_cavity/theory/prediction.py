"""What the cavity method predicts for the minimiser, as N → ∞."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, finite, flatten, non_negative, positive, unflatten
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, PriorLike
from sparse_cavity.theory.closures import Closure, SingularValues, closure_for
from sparse_cavity.theory.elastic_net.coordinates import locate
from sparse_cavity.theory.elastic_net.fixed_point import solve_elastic_net
from sparse_cavity.theory.general.fixed_point import solve_general
from sparse_cavity.theory.population import Population, population_of
from sparse_cavity.theory.result import FIELDS, Prediction
from sparse_cavity.theory.ridge import solve_ridge

_BATCH = 2048  # points solved together: few enough for their quadrature to stay in cache


def predict(
    alpha: ArrayLike,
    rho: ArrayLike | Blocks,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
    singular_values: SingularValues = None,
) -> Prediction:
    """The statistics of x̂ = argmin ‖y − Hx‖²/(2σ²) + λ1·U(x) + (λ2/2)‖x‖², as N → ∞.

    Each variable solves its own problem, x̂ = prox(x0 + ξ; σ_eff²) with ξ ~ N(0, σ_ξ²). For
    independent entries σ_ξ² = σ_ζ² + q/α and σ_eff² = σ² + χ̄/α (Proposition 1). The numbers
    broadcast against each other.

    Parameters
    ----------
    alpha : array_like
        M/N.
    rho : array_like or Blocks
        K/N, or the densities of blocks of variables.
    lambda1, lambda2 : array_like
        The weights of U and of the ridge term.
    sigma2 : array_like, default 1
        Divides the squared residual. 0 is the constraint y = Hx.
    noise_var : array_like, default 0
        The variance σ_ζ² of the noise on y.
    prior : Prior or frozen scipy.stats distribution, default Gaussian()
        The law of the nonzeros.
    penalty : Penalty, default L1()
        U.
    singular_values : array_like or RowCorrelated, optional
        The shape of the min(M, N) nonzero singular values of H, each with an equal share. They
        are rescaled so that the columns have unit mean square norm: `[1]` is orthogonal rows.
        The right singular vectors must be generic. By default H has independent entries.

    Returns
    -------
    Prediction
        Under the noiseless constraint and above α_c, x̂ is x0: `rho_hat` is ρ, and `tau` is its
        limit as σ² → 0.

    Raises
    ------
    ValueError
        If the minimiser is not unique, or the constraint cannot be met.
    ConvergenceError
        If the answer is beyond the reach of float64.
    """
    return predict_for(
        population_of(rho, prior, penalty),
        closure_for(singular_values),
        positive("alpha", alpha),
        non_negative("lambda1", lambda1),
        lambda2,
        sigma2,
        noise_var,
    )


def predict_critical(
    offset: ArrayLike,
    rho: ArrayLike,
    lambda1: ArrayLike,
    lambda2: ArrayLike = 0.0,
    sigma2: ArrayLike = 1.0,
    noise_var: ArrayLike = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    singular_values: SingularValues = None,
) -> Prediction:
    """`predict` for the Elastic Net at α = α_c + `offset`.

    Parameters
    ----------
    offset : array_like
        α − α_c. It may be zero, or too small for a float α to hold.
    rho, lambda1, lambda2, sigma2, noise_var, prior, singular_values
        As for `predict`, with λ1 > 0. α_c is that of λ2/λ1, whatever the spectrum.

    Returns
    -------
    Prediction
    """
    return predict_for(
        population_of(rho, prior, PLAIN_L1),
        closure_for(singular_values),
        finite("offset", offset),
        positive("lambda1", lambda1),
        lambda2,
        sigma2,
        noise_var,
        from_boundary=True,
    )


def predict_for(
    population: Population,
    closure: Closure,
    alpha: Array,
    lambda1: Array,
    lambda2: ArrayLike,
    sigma2: ArrayLike,
    noise_var: ArrayLike,
    *,
    rows: Array | None = None,
    from_boundary: bool = False,
) -> Prediction:
    """`predict` for a checked population, or for the chosen `rows` of its densities."""
    shape, vectors = flatten(
        alpha,
        population.rows if rows is None else rows,
        lambda1,
        non_negative("lambda2", lambda2),
        non_negative("sigma2", sigma2),
        non_negative("noise_var", noise_var),
    )
    if population.penalty.plain:
        vectors[1] = population.rho_at(vectors[1])
        table = _elastic_net(vectors, population, closure, from_boundary)
    else:
        table = solve_general(*vectors, population=population, closure=closure)
    return Prediction(*(unflatten(row, shape) for row in table))


def _elastic_net(
    vectors: list[Array], population: Population, closure: Closure, from_boundary: bool
) -> Array:
    prior, lambda1 = population.prior, vectors[2]
    table, smooth = np.empty((len(FIELDS), lambda1.size)), lambda1 == 0
    if smooth.any():
        alpha, rho, _, *rest = (vector[smooth] for vector in vectors)
        table[:, smooth] = solve_ridge(alpha, rho, *rest, prior=prior, closure=closure)
    sparse = np.flatnonzero(~smooth)
    for start in range(0, sparse.size, _BATCH):
        batch = sparse[start : start + _BATCH]
        chosen = (vector[batch] for vector in vectors)
        points = locate(*chosen, prior=prior, closure=closure, from_boundary=from_boundary)
        table[:, batch] = solve_elastic_net(points, lambda1[batch], prior, closure)
    return table
