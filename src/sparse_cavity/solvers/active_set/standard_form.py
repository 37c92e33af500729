"""Any ℓ1 problem with weights and bounds, in the one form that the guesses and the finish solve:

    minimise ‖y − Hx‖²/(2σ²) + λ1·Σ weight·|x| + (λ2/2)‖x‖²   with   lower ≤ x ≤ upper,

where λ1 > 0, lower ≤ 0 ≤ upper, and the positive weights have a geometric mean of 1. Bounds that
exclude zero move the origin to the nearer one. The user's λ1 = 0 becomes weights of zero.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1
from sparse_cavity.solvers.certificate import Certificate, certify
from sparse_cavity.solvers.compiler import borrowing, compiled, inlined
from sparse_cavity.solvers.problem import Data

# The columns of `terms`. A variable's scale is its weight, or if that is zero, a stand-in for it.
WEIGHT, SCALE, LOWER, UPPER = range(4)
_PLAIN = np.array([[1.0, 1.0, -np.inf, np.inf]])
# With all weights zero, λ1σ² only sets the size of a tie. This share of λ_max makes that rounding.
_NOMINAL_DEPTH = 1e-4


class StandardForm:
    """`objective` on `data`, in standard form.

    Attributes
    ----------
    y, correlation, peak
        y less the fit of the origin, its product with Hᵀ, and that product's largest size.
    lambda1, lambda2, sigma2
        Those of the standard form.
    terms
        A row of (weight, scale, lower, upper) for each variable, or one row for all.
    origin
        The point within the bounds that is nearest to zero, or None if that is zero.
    """

    origin: Array | None = None
    _any_feasible_point = False

    def __init__(self, data: Data, objective: Objective) -> None:
        self.data, self.objective, self.terms = data, objective, _PLAIN
        self.y, self.correlation, self.peak = data.y, data.correlation, data.peak
        self.lambda1, self.lambda2 = objective.lambda1, objective.lambda2
        self.sigma2 = objective.sigma2
        if not (objective.penalty.plain and objective.lambda1):
            self._reduce()

    def _reduce(self) -> None:
        data, penalty = self.data, self.objective.penalty
        assert isinstance(penalty, L1)
        weights, self._lower, self._upper = penalty.arrays(data.size)
        self.terms, origin, moved, self.lambda1 = _tabulate(
            weights, self._lower, self._upper, data.norms, data.unit, self.lambda1, self.lambda2
        )
        if moved:
            self.origin, self.y = origin, data.y - data.H @ origin
            self.correlation = self.y @ data.H
            self.peak = float(np.abs(self.correlation).max())
        if self.lambda1:
            return
        if not (self.sigma2 or self.lambda2):  # ℓ1 picks one of the feasible points
            self._any_feasible_point, self.lambda1 = True, 1.0
            self.terms[:, [WEIGHT, SCALE]] = 1
        elif self.peak:
            ridge_force = self.lambda2 * self.peak / data.unit**2
            fit_force = _NOMINAL_DEPTH * self.peak / self.sigma2 if self.sigma2 else np.inf
            self.lambda1 = min(ridge_force or np.inf, fit_force)
        else:
            self.lambda1 = 1.0

    @property
    def plain(self) -> bool:
        """Whether every weight is 1 and there are no bounds."""
        return self.terms is _PLAIN

    def scores(self, subgradient: Array) -> Array:
        """For each variable at zero, how near it is to moving. It moves above 1."""
        return _scores(self.terms, subgradient)

    def restore(self, x: Array) -> Array:
        """The user's x, for one x of the standard form or for a row of each."""
        if self.origin is None:
            return x
        inside = np.clip(x + self.origin, self._lower, self._upper)
        inside = np.where(x == self.terms[:, LOWER], self._lower, inside)
        return np.where(x == self.terms[:, UPPER], self._upper, inside)

    def restore_dual(self, dual: Array) -> Array:
        """The user's dual."""
        return np.zeros(dual.size) if self._any_feasible_point else dual

    def certify(self, x: Array, dual: Array) -> Certificate:
        """The certificate of the user's problem, at a point of the standard form."""
        if self.terms is _PLAIN:
            return certify(self.data, self.objective, x, dual)
        check = certify(self.data, self.objective, self.restore(x), self.restore_dual(dual))
        return check._replace(gradient=dual @ self.data.H) if self._any_feasible_point else check


@compiled
def _tabulate(
    weights: Array,
    lower: Array,
    upper: Array,
    norms: Array,
    unit: float,
    lambda1: float,
    lambda2: float,
) -> tuple[Array, Array, bool, float]:
    """The terms, the origin, whether it has moved, and λ1, which is 0 if all weights are."""
    terms, origin = np.empty((weights.size, 4)), np.empty(weights.size)
    moved, count, logarithms, last, logarithm = False, 0, 0.0, 0.0, 0.0
    for j in range(weights.size):
        origin[j] = min(max(0.0, lower[j]), upper[j])
        moved |= origin[j] != 0
        # Away from the origin, the ridge term rises as ℓ1 does.
        slope = terms[j, WEIGHT] = lambda1 * weights[j] + lambda2 * abs(origin[j])
        terms[j, LOWER], terms[j, UPPER] = lower[j] - origin[j], upper[j] - origin[j]
        if slope > 0:
            if slope != last:
                last, logarithm = slope, np.log(slope)
            count, logarithms = count + 1, logarithms + logarithm
    typical = np.exp(logarithms / count) if count else 0.0
    for j in range(weights.size):
        if terms[j, WEIGHT] > 0:
            terms[j, WEIGHT] = terms[j, SCALE] = terms[j, WEIGHT] / typical
        else:
            terms[j, SCALE] = norms[j] / unit if norms[j] > 0 else 1.0
    return terms, origin, moved, typical


@borrowing
def terms_of(terms: Array, j: int) -> tuple[float, float, float, float]:
    """The weight, scale, lower bound and upper bound of variable `j`."""
    i = np.uint64(min(j, len(terms) - 1))
    return terms[i, WEIGHT], terms[i, SCALE], terms[i, LOWER], terms[i, UPPER]


@borrowing
def score(terms: Array, j: int, subgradient: float) -> float:
    """|subgradient|/weight for a variable at zero, but −∞ towards a bound, and 1 + … if free."""
    weight, scale, lower, upper = terms_of(terms, j)
    outward = max(subgradient if upper > 0 else -np.inf, -subgradient if lower < 0 else -np.inf)
    return outward / scale + (weight == 0)


@compiled
def _scores(terms: Array, subgradient: Array) -> Array:
    scores = np.empty(subgradient.size)
    for j in range(scores.size):
        scores[j] = score(terms, j, subgradient[j])
    return scores


@inlined
def take_terms(terms: Array, members: Indices, size: int) -> Array:
    """The terms of `members`, padded to `size` by variables that are fixed at zero."""
    taken = np.zeros((size, 4))
    for i in range(members.size):
        taken[i, WEIGHT], taken[i, SCALE], taken[i, LOWER], taken[i, UPPER] = terms_of(
            terms, members[i]
        )
    return taken


@inlined
def take(vector: Array, members: Indices, size: int) -> Array:
    """vector[members], padded to `size` by zeros."""
    taken = np.zeros(size)
    for i in range(members.size):
        taken[i] = vector[members[i]]
    return taken


@inlined
def spread(part: Array, members: Indices, size: int) -> Array:
    """The vector of `size` entries that is `part` on `members`, and zero elsewhere."""
    vector = np.zeros(size)
    for i in range(members.size):
        vector[members[i]] = part[i]
    return vector


@borrowing
def proximal_step(field: float, threshold: float, curvature: float, low: float, up: float) -> float:
    """The x within [low, up] that minimises curvature·x²/2 − field·x + threshold·|x|."""
    excess = abs(field) - threshold
    return min(max(np.copysign(excess, field) / curvature, low), up) if excess > 0 else 0.0
