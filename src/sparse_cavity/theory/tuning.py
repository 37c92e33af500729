"""The weights of the penalty with the smallest predicted MSE.

The minimum over λ can be too shallow to find by comparing errors. So Proposition 1 for the Elastic
Net is solved with ∂q/∂τ = 0 in place of the susceptibility equation, which then gives λ. Other
penalties and spectra have no such condition, and compare errors on ever finer grids.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, Values, flatten, non_negative, positive, unflatten
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike
from sparse_cavity.theory.closures import INDEPENDENT_ENTRIES, Closure, SingularValues, closure_for
from sparse_cavity.theory.elastic_net.coordinates import locate
from sparse_cavity.theory.elastic_net.equations import State
from sparse_cavity.theory.elastic_net.fixed_point import solve_state
from sparse_cavity.theory.population import Population, population_of
from sparse_cavity.theory.prediction import predict_for
from sparse_cavity.theory.result import Prediction

# λ2/λ1 = unit·sinh(position)/rms(x0) is linear near zero, and logarithmic up to the ridge limit.
_RATIO_UNIT, _MOST_RATIO = 1e-2, 1e4
# The sizes of successive grids. Each spans two steps of the last.
_FINE_RATIO_GRIDS, _RATIO_GRIDS, _WEIGHT_GRIDS = (41, 41, 41), (11, 7, 7, 7), (21, 9, 9, 9)
# λ1σ²·U′ is sought from this share of the noise, where the error has levelled off, to this
# multiple of the signal, where nothing is left of it.
_LEAST_FORCE, _MOST_FORCE = 1e-4, 1e3
_NOISELESS = 0.1  # without noise, this share of the signal sets the lower end instead


@dataclass(frozen=True)
class Tuning(Prediction):
    """The `Prediction` at the best weights, which are `lambda1` and `lambda2`."""

    lambda1: Values
    lambda2: Values


def tune(
    alpha: ArrayLike,
    rho: ArrayLike | Blocks,
    noise_var: ArrayLike,
    ratio: ArrayLike | None = 0.0,
    sigma2: ArrayLike = 1.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
    singular_values: SingularValues = None,
) -> Tuning:
    """The λ1 that minimises the MSE of `predict`. The numbers broadcast against each other.

    Parameters
    ----------
    alpha, rho, noise_var, prior, penalty, singular_values
        As for `predict`.
    ratio : array_like or None, default 0
        λ2/λ1. With None it is tuned as well, up to 10⁴/rms(x0).
    sigma2 : array_like, default 1
        Positive. The best weights are inversely proportional to it.

    Returns
    -------
    Tuning
        Where the error levels off as λ1 → 0 without a minimum, a λ1 on that plateau.

    Raises
    ------
    ValueError
        If without noise the error falls to zero with λ1, so that no λ1 > 0 is best.
    """
    population, closure = population_of(rho, prior, penalty), closure_for(singular_values)
    shape, (alphas, rows, noises, ratios, sigma2s) = flatten(
        positive("alpha", alpha),
        population.rows,
        non_negative("noise_var", noise_var),
        non_negative("ratio", 0.0 if ratio is None else ratio),
        positive("sigma2", sigma2),
    )
    analytic = penalty.plain and closure is INDEPENDENT_ENTRIES
    best_at = _by_optimality if analytic else _by_comparison
    if ratio is None:
        unit = _RATIO_UNIT / np.sqrt(population.prior.moment(2))

        def least_error(positions: Array) -> Array:
            columns = alphas[:, None], rows[:, None], noises[:, None], unit * np.sinh(positions)
            return best_at(population, closure, *flatten(*columns)[1])[1].reshape(positions.shape)

        limit = np.full_like(alphas, np.arcsinh(_MOST_RATIO / _RATIO_UNIT))
        grids = _FINE_RATIO_GRIDS if analytic else _RATIO_GRIDS
        ratios = unit * np.sinh(_zoom(least_error, 0 * limit, limit, grids)[0])
    lambda1 = best_at(population, closure, alphas, rows, noises, ratios)[0] / sigma2s
    weights = {"lambda1": lambda1, "lambda2": ratios * lambda1}
    best = predict_for(
        population, closure, alphas, lambda1, ratios * lambda1, sigma2s, noises, rows=rows
    )
    return Tuning(**{name: unflatten(row, shape) for name, row in (vars(best) | weights).items()})


def best_vartheta(
    alpha: Array,
    rho: Array,
    noise_var: Array,
    ratio: Array,
    prior: Prior,
    *,
    from_boundary: bool = False,
) -> tuple[Array, Array]:
    """The best ϑ = λ1σ² of the Elastic Net in Proposition 1, and the MSE there."""
    one, closure = np.ones_like(alpha), INDEPENDENT_ENTRIES
    vectors = alpha, rho, one, ratio, 0 * one, noise_var
    points = locate(*vectors, prior=prior, closure=closure, from_boundary=from_boundary)
    _require_error((points.noise_var == 0) & (points.offset >= 0))
    state = solve_state(points, prior, closure, State.optimality_residual)
    slack = points.alpha * state.kappa - state.support_excess()
    return state.theta * slack / (points.alpha * (1 + state.kappa)), state.mse()


def _require_error(recovered: Array) -> None:
    if recovered.any():
        raise ValueError(
            "with noise_var = 0 and alpha above the boundary the error falls to zero with lambda1: "
            "use the constraint, sigma2 = 0"
        )


def _by_optimality(
    population: Population, _: Closure, alpha: Array, rows: Array, noise_var: Array, ratio: Array
) -> tuple[Array, Array]:
    return best_vartheta(alpha, population.rho_at(rows), noise_var, ratio, population.prior)


def _by_comparison(
    population: Population, closure: Closure, *vectors: Array
) -> tuple[Array, Array]:
    alpha, rows, noise_var, ratio = (vector[:, None] for vector in vectors)

    def error(log_weight: Array) -> Array:
        weights = np.exp(log_weight), ratio * np.exp(log_weight)
        return predict_for(population, closure, alpha, *weights, 1.0, noise_var, rows=rows).mse

    signal = np.sqrt(population.prior.moment(2))
    noise = np.where(noise_var > 0, np.sqrt(noise_var), _NOISELESS * signal)
    gradient = _typical_gradient(population, signal) + ratio * signal
    # A quadratic penalty is best at a force of noise²/signal, and ℓ1 at one of noise.
    force = noise * np.minimum(noise / signal, 1) * closure.harmonic_mean
    low = np.log(_LEAST_FORCE * force / gradient)
    high = np.log(_MOST_FORCE * signal * np.maximum(noise / signal, 1) ** 2 / gradient)
    if not noise_var.all():
        # An error that vanishes with λ falls at least as fast as λ does.
        least, tenfold = error(low + np.log([1, 10])).T
        _require_error((vectors[2] == 0) & (least <= tenfold / 10))
    log_weight, mse = _zoom(error, low[:, 0], high[:, 0], _WEIGHT_GRIDS, polish=True)
    return np.exp(log_weight), mse


def _typical_gradient(population: Population, size: float) -> float:
    """|U′| at ±size, which sets the unit of λ1. It is 1 where U is flat or infinite."""
    x = np.outer([-size, size], np.ones(population.shares.size))
    slopes = np.abs(population.penalty.subdifferential(x))
    return float(slopes[np.isfinite(slopes)].max(initial=0)) or 1.0


def _zoom(
    error: Callable[[Array], Array],
    low: Array,
    high: Array,
    grids: tuple[int, ...],
    *,
    polish: bool = False,
) -> tuple[Array, Array]:
    """For each row, the position of the least error on ever finer grids, and that error.

    With `polish`, the position is the vertex of the parabola through the last three points.
    """
    centre, radius, each = (low + high) / 2, (high - low) / 2, np.arange(low.size)
    for count in grids:
        positions = centre[:, None] + radius[:, None] * np.linspace(-1, 1, count)
        positions = positions.clip(low[:, None], high[:, None])
        errors = error(positions)
        best = errors.argmin(axis=1)
        centre, radius = positions[each, best], radius * 2 / (count - 1)
    if polish:
        before, least, after = (errors[each, (best + k).clip(0, count - 1)] for k in (-1, 0, 1))
        curved = (before > least) & (after > least)
        bend = np.where(curved, before + after - 2 * least, np.inf)
        centre = centre + radius * (before - after) / (2 * bend)
    return centre, errors[each, best]
