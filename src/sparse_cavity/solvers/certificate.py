"""The one check on every answer. It sees only H, y, the objective and the pair (x, z).

x is a minimiser if and only if there is a z with

    feasibility:   Hx + σ²z = y
    stationarity:  Hᵀz − λ2·x ∈ λ1·∂U(x)

For σ² > 0 the two together are the usual KKT conditions. Kept apart, they also cover the
constraint σ² = 0, and they stay sharp where dividing y − Hx by a tiny λ1σ² leaves only rounding.

Violations of stationarity are measured against the force of the penalty: the largest λ1·|U′(x_j)|
over the variables that are free to move, which for ‖x‖₁ is λ1. Without one, they are measured
against λ2‖x‖∞, and without that too, only rounding is allowed.
"""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array, Mask
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, Penalty
from sparse_cavity.solvers.compiler import borrowing, compiled
from sparse_cavity.solvers.problem import EPSILON, Data

TOLERANCE = 1e-6
"""The largest violation of stationarity that passes, relative to the force of the penalty."""
_ROUNDING = 8 * EPSILON
_WIDE = 2  # N/M from which most columns are in no support of a path
_PLAIN = (np.empty(0),) * 3

Limits = tuple[Array, Array, Array]  # the weights, lower and upper bounds; empty for ‖x‖₁ itself
Sizes = tuple[float, float, float, float]  # ‖y‖, ‖Hᵀy‖∞, λ2 and σ²
Norms = tuple[Array, Array]  # of the columns, and `Design.magnitudes`
Grades = tuple[float, float, float]  # the first three fields of a Certificate


class Certificate(NamedTuple):
    """How far a pair (x, z) is from the optimality conditions."""

    residual: float
    """The largest violation of stationarity, relative to the force of the penalty."""
    imbalance: float
    """The largest violation over its allowance: TOLERANCE, or rounding where that is more."""
    infeasibility: float
    """The norm of the misfit over its allowance, which is rounding."""
    misfit: Array
    """y − Hx − σ²z."""
    gradient: Array
    """Hᵀz."""

    @property
    def stationary(self) -> bool:
        """Whether each violation is within its allowance."""
        return self.imbalance <= 1

    @property
    def feasible(self) -> bool:
        """Whether feasibility holds to rounding."""
        return self.infeasibility <= 1

    @property
    def passed(self) -> bool:
        """Whether x is certified."""
        return self.imbalance <= 1 and self.infeasibility <= 1

    @property
    def fault(self) -> str:
        """Which condition failed, in words."""
        if not np.isfinite(self.misfit).all():
            return "the iterate is not finite"
        return "Hx + σ²z misses y" if self.stationary else f"KKT residual {self.residual:.1e}"

    def failure(self) -> ConvergenceError:
        """The error for an exact method that ends here."""
        return ConvergenceError(
            f"no certified minimiser was found ({self.fault}): H is too ill-conditioned for "
            "float64 at so small a penalty"
        )


def certify(data: Data, objective: Objective, x: Array, dual: Array) -> Certificate:
    """Check x and z = `dual` against the optimality conditions, by one product with H and Hᵀ."""
    penalty, design = objective.penalty, data.design
    lambda1, lambda2, sigma2 = objective.lambda1, objective.lambda2, objective.sigma2
    sizes = data.y_norm, data.peak, lambda2, sigma2
    if type(penalty) is L1:
        limits = _limits(penalty, data.size)
        if design.dense is not None:
            return Certificate(
                *_check_dense(data.H, data.y, data.norms, sizes, lambda1, limits, x, dual)
            )
    misfit, gradient = data.y - design @ x - sigma2 * dual, dual @ design
    norms = data.norms, design.magnitudes
    if type(penalty) is L1:
        grades = _grade_l1(gradient, lambda1, limits, x, dual, misfit, norms, sizes)
    else:
        violations = objective.subdiff_distance(x, gradient)
        force = _force(penalty, lambda1, x, gradient - lambda2 * x)
        grades = _grade_any(violations, force, x, dual, misfit, norms, sizes)
    return Certificate(*grades, misfit, gradient)


def certify_path(
    data: Data, lambda1: Array, lambda2: Array, sigma2: float, penalty: L1, X: Array, gram: Array
) -> tuple[Array, Mask]:
    """`residual` and `passed` for each row of X, with z = (y − Hx)/σ², given `gram` = HᵀH.

    Hᵀz = (Hᵀy − HᵀHx)/σ² needs no pass over a tall H, and rounds no worse than y − Hx does.
    """
    if data.size > _WIDE * data.rows:
        used = np.flatnonzero(X.any(axis=0))
        fits = X[:, used] @ gram[used]
    else:
        fits = X @ gram
    sizes, limits = (data.y_norm, data.peak, sigma2), _limits(penalty, data.size)
    return _check_rows(X, fits, data.correlation, data.norms, sizes, lambda1, lambda2, limits)


def _limits(penalty: L1, size: int) -> Limits:
    return _PLAIN if penalty.plain else penalty.arrays(size)


def _force(penalty: Penalty, lambda1: float, x: Array, gradient: Array) -> float:
    """The largest λ1·|U′| over the variables that are off the kinks, read off the proximal map."""
    largest = np.abs(gradient).max()
    if not (lambda1 and 0 < largest < np.inf):
        return 0.0
    step = (np.abs(x).max() or 1.0) / largest
    w = x + step * gradient
    forces = np.abs(w - penalty.prox(w, step * lambda1)) / step
    return float(forces[penalty.slope(w, step * lambda1) > 0].max(initial=0))


@borrowing
def _l1_violations(
    x: Array, gradient: Array, lambda1: float, lambda2: float, limits: Limits, violations: Array
) -> float:
    """Write `Objective.subdiff_distance` for the L1 family to `violations`. Returns the force."""
    weights, lower, upper = limits
    if not weights.size:
        for j in range(x.size):
            distance = abs(gradient[j] - lambda2 * x[j] - np.copysign(lambda1, x[j]))
            violations[j] = abs(gradient[j]) - lambda1 if x[j] == 0 else distance
        return lambda1
    heaviest, lightest = 0.0, np.inf
    for j in range(x.size):
        kink, rest = lambda1 * weights[j], gradient[j] - lambda2 * x[j]
        short = (kink if x[j] > 0 else -kink) - rest if x[j] > lower[j] else 0.0
        over = rest - (-kink if x[j] < 0 else kink) if x[j] < upper[j] else 0.0
        violations[j] = max(short, over) if lower[j] <= x[j] <= upper[j] else np.inf
        if kink > 0:
            lightest = min(lightest, kink)
            if x[j] != 0 and lower[j] < x[j] < upper[j]:
                heaviest = max(heaviest, kink)
    return max(heaviest, lightest) if lightest < np.inf else 0.0


@borrowing
def _grade(
    violations: Array,
    force: float,
    x: Array,
    dual: Array,
    misfit: Array,
    norms: Norms,
    sizes: Sizes,
) -> Grades:
    """Hold the violations and the misfit to their allowances. NaN fails."""
    (y_norm, peak, lambda2, sigma2), (lengths, magnitudes) = sizes, norms
    misfit_square = dual_square = terms = largest = total = worst = 0.0
    for i in range(dual.size):
        dual_square += dual[i] ** 2
    for i in range(misfit.size):
        misfit_square += misfit[i] ** 2
    for j in range(x.size):
        terms, largest = terms + magnitudes[j] * abs(x[j]), max(largest, abs(x[j]))
        total, worst = total + violations[j], max(worst, violations[j])
    rounding = _ROUNDING * (y_norm + terms)
    if not abs(total) + rounding + dual_square + misfit_square < np.inf:
        return np.inf, np.inf, np.inf

    scale = force if force > 0 else lambda2 * largest
    allowed, dual_rounding = TOLERANCE * scale, _ROUNDING * np.sqrt(dual_square)
    dual_error = 0.0
    if scale == 0:  # plain least squares has no scale of its own, so only rounding is allowed
        scale = peak / sigma2 if sigma2 * peak > 0 else 1.0
        dual_error = rounding / sigma2 if sigma2 > 0 else 0.0
    imbalance = worst / allowed if worst > 0 else 0.0
    if imbalance > 1:  # rounding may allow more, column by column
        imbalance = 0.0
        for j in range(x.size):
            if violations[j] > 0:
                noise = max(dual_rounding * magnitudes[j], dual_error * lengths[j])
                imbalance = max(imbalance, violations[j] / max(allowed, noise))
    return worst / scale, imbalance, np.sqrt(misfit_square) / rounding if misfit_square else 0.0


@compiled
def _grade_any(
    violations: Array,
    force: float,
    x: Array,
    dual: Array,
    misfit: Array,
    norms: Norms,
    sizes: Sizes,
) -> Grades:
    return _grade(violations, force, x, dual, misfit, norms, sizes)


@compiled
def _grade_l1(
    gradient: Array,
    lambda1: float,
    limits: Limits,
    x: Array,
    dual: Array,
    misfit: Array,
    norms: Norms,
    sizes: Sizes,
) -> Grades:
    violations = np.empty(x.size)
    force = _l1_violations(x, gradient, lambda1, sizes[2], limits, violations)
    return _grade(violations, force, x, dual, misfit, norms, sizes)


@compiled
def _check_dense(
    H: Array,
    y: Array,
    norms: Array,
    sizes: Sizes,
    lambda1: float,
    limits: Limits,
    x: Array,
    dual: Array,
) -> tuple[float, float, float, Array, Array]:
    """The whole certificate in one call, with both products from one pass over H."""
    misfit, gradient, sigma2 = np.empty(y.size), np.zeros(x.size), sizes[3]
    for i in range(y.size):
        fit, multiplier = 0.0, dual[i]
        for j in range(x.size):
            fit += H[i, j] * x[j]
            gradient[j] += H[i, j] * multiplier
        misfit[i] = y[i] - fit - sigma2 * multiplier
    grades = _grade_l1(gradient, lambda1, limits, x, dual, misfit, (norms, norms), sizes)
    return grades[0], grades[1], grades[2], misfit, gradient


@compiled
def _check_rows(
    X: Array,
    fits: Array,
    correlation: Array,
    norms: Array,
    sizes: tuple[float, float, float],
    lambda1: Array,
    lambda2: Array,
    limits: Limits,
) -> tuple[Array, Mask]:
    """Stationarity for each row, given `fits` = X·HᵀH. Feasibility holds by the choice of z."""
    residual, passed, nothing = np.empty(len(X)), np.empty(len(X), np.bool_), np.empty(0)
    x, gradient, violations = np.empty(norms.size), np.empty(norms.size), np.empty(norms.size)
    (y_norm, peak, sigma2), both = sizes, (norms, norms)
    for k in range(len(X)):
        for j in range(x.size):
            x[j], gradient[j] = X[k, j], (correlation[j] - fits[k, j]) * (1 / sigma2)
        force = _l1_violations(x, gradient, lambda1[k], lambda2[k], limits, violations)
        point = y_norm, peak, lambda2[k], sigma2
        residual[k], imbalance, _ = _grade(violations, force, x, nothing, nothing, both, point)
        passed[k] = imbalance <= 1
    return residual, passed
