"""The one check on every answer. It sees only H, y, the penalty and the pair (x, z).

x is a minimiser if and only if there is a z with

    feasibility:   Hx + σ²z = y
    stationarity:  Hᵀz − λ2·x ∈ λ1·∂‖x‖₁

For σ² > 0 the two together are the usual KKT conditions. Kept apart, they also cover the
constraint σ² = 0, and they stay sharp where dividing y − Hx by a tiny λ1σ² leaves only rounding.
"""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.problem import EPSILON, Data

TOLERANCE = 1e-6
_ROUNDING = 8 * EPSILON


class Certificate(NamedTuple):
    residual: float
    """The largest violation of stationarity, relative to λ1 (for ridge, to λ2‖x‖∞)."""
    stationary: bool
    """Each violation is within TOLERANCE, or within rounding where that is more."""
    feasible: bool
    """Feasibility holds to rounding."""
    misfit: Array
    """y − Hx − σ²z."""
    gradient: Array
    """Hᵀz."""

    @property
    def passed(self) -> bool:
        return self.stationary and self.feasible

    def failure(self) -> ConvergenceError:
        fault = "Hx + σ²z misses y" if self.stationary else f"KKT residual {self.residual:.1e}"
        return ConvergenceError(
            f"no certified minimiser was found ({fault}): H is too ill-conditioned for float64 "
            "at so small a penalty"
        )


def certify(data: Data, objective: Objective, x: Array, dual: Array) -> Certificate:
    weights = objective.lambda1, objective.lambda2, objective.sigma2
    return Certificate(*_check(data.H, data.y, data.norms, data.peak, *weights, x, dual))


@compiled
def _check(
    H: Array,
    y: Array,
    norms: Array,
    peak: float,
    lambda1: float,
    lambda2: float,
    sigma2: float,
    x: Array,
    dual: Array,
) -> tuple[float, bool, bool, Array, Array]:
    misfit, gradient = np.empty(y.size), np.zeros(x.size)
    misfit_square = dual_square = y_square = terms = largest = 0.0
    for i in range(y.size):
        fit, multiplier = 0.0, dual[i]
        for j in range(x.size):
            fit += H[i, j] * x[j]
            gradient[j] += H[i, j] * multiplier
        misfit[i] = y[i] - fit - sigma2 * multiplier
        misfit_square += misfit[i] ** 2
        dual_square += multiplier**2
        y_square += y[i] ** 2
    for j in range(x.size):
        terms, largest = terms + norms[j] * abs(x[j]), max(largest, abs(x[j]))
    rounding = _ROUNDING * (np.sqrt(y_square) + terms)

    scale = lambda1 if lambda1 > 0 else lambda2 * largest
    allowed, dual_rounding = TOLERANCE * scale, _ROUNDING * np.sqrt(dual_square)
    if scale == 0:  # plain least squares has no scale of its own, so only rounding is allowed
        scale, dual_rounding = (
            (peak / sigma2, rounding / sigma2) if sigma2 * peak > 0 else (1.0, 0.0)
        )
    worst, stationary = 0.0, True
    for j in range(x.size):
        if x[j] == 0:
            violation = abs(gradient[j]) - lambda1
        else:
            violation = abs(gradient[j] - lambda2 * x[j] - np.copysign(lambda1, x[j]))
        worst = max(worst, violation)
        stationary &= violation <= max(allowed, dual_rounding * norms[j])
    return worst / scale, stationary, np.sqrt(misfit_square) <= rounding < np.inf, misfit, gradient
