"""Solve the Elastic Net's equations by nested root finding, which stays fast at the boundary.

For each σ_ξ one equation fixes τ. The variance equation then has a single root in σ_ξ.
"""

from collections.abc import Callable

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import b0
from sparse_cavity.theory.closures import Closure, require_consistent
from sparse_cavity.theory.elastic_net.coordinates import Coordinates
from sparse_cavity.theory.elastic_net.equations import State, Threshold
from sparse_cavity.theory.result import FIELDS, Prediction
from sparse_cavity.theory.roots import find_roots

_TINY = 1e-200  # keeps a logarithm finite beyond its root


def solve_elastic_net(points: Coordinates, lambda1: Array, prior: Prior, closure: Closure) -> Array:
    """The rows of the `Prediction` at `points`."""
    require_consistent(points.alpha, points.vartheta, points.noise_var)
    table = np.empty((len(FIELDS), lambda1.size))
    exact = (points.vartheta == 0) & (points.noise_var == 0) & (points.offset >= 0)
    if exact.any():
        chosen = points.take(np.flatnonzero(exact))
        tau = recovered_tau(chosen, closure)
        table[:, exact] = Prediction(0.0, chosen.rho, tau, 0.0, 0.0, 0.0, 0.0, 0.0).as_rows()
    if not exact.all():
        state = solve_state(points.take(np.flatnonzero(~exact)), prior, closure)
        table[:, ~exact] = _describe(state, lambda1[~exact]).as_rows()
    return table


def _describe(state: State, lambda1: Array) -> Prediction:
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


def solve_state(
    points: Coordinates,
    prior: Prior,
    closure: Closure,
    threshold_equation: Callable[[State], Array] = State.susceptibility_residual,
) -> State:
    """The solution with σ_ξ > 0, whose τ solves `threshold_equation`."""
    shift, slope = np.zeros_like(points.alpha), np.full_like(points.alpha, -1.0)

    def at_variance(log_sigma: Array, index: Indices) -> State:
        chosen, sigma_xi = points.take(index), np.exp(log_sigma)

        def residual(trial: Array, inner: Indices) -> Array:
            state = State(chosen.take(inner), prior, closure, sigma_xi[inner], trial)
            return threshold_equation(state)

        shift[index], slope[index] = find_roots(
            residual, shift[index], slope[index], unit=0.0, stride=1.0
        )
        return State(chosen, prior, closure, sigma_xi, shift[index])

    signal = np.sqrt(points.rho * prior.moment(2) / points.alpha) / 2
    distortion = np.where(points.offset > 0, np.minimum(points.vartheta, signal), signal)
    start = np.log(np.hypot(np.sqrt(points.noise_var), distortion))
    with np.errstate(all="ignore"):  # an overflow far from the root only shortens the next step
        log_sigma, _ = find_roots(lambda x, index: at_variance(x, index).variance_residual(), start)
        return at_variance(log_sigma, np.arange(start.size))


def recovered_tau(points: Coordinates, closure: Closure) -> Array:
    """τ in the limit ϑ → 0 above the boundary: the larger root of error_gain·B2 = α."""
    tau, above = points.tau_c.copy(), np.flatnonzero(points.offset > 0)
    chosen = points.take(above)

    def threshold(log_step: Array, index: Indices) -> Threshold:
        some = chosen.take(index)
        shift = np.where(some.tau_c > 0, np.log1p(np.exp(log_step)), log_step)
        return Threshold(some, shift)

    def residual(log_step: Array, index: Indices) -> Array:
        trial = threshold(log_step, index)
        alpha, offset = trial.points.alpha, trial.points.offset
        used = b0(trial.tau, trial.points.rho) / alpha
        factors = closure.factors(alpha, -trial.b0_excess() / alpha, used)
        allowed = offset - factors.excess_gain * (alpha - offset)
        return np.log(np.maximum(allowed, _TINY) / (factors.error_gain * trial.b2_rise))

    log_step, _ = find_roots(residual, np.log(chosen.offset) / 2, -2.0)
    tau[above] = threshold(log_step, np.arange(above.size)).tau
    return tau
