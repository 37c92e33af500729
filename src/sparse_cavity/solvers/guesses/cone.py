"""CVXOPT's cone QP, rescaled so that a tiny λ1 is no longer below its tolerances.

With the objective divided by λ1, x = p − n, g = λ2/λ1 and ϑ = λ1σ²:

    minimise Σ weight·(p + n) + g(‖p‖² + ‖n‖²)/2 + ‖e‖²/2
    subject to H(p − n) + √ϑ·e = y,   0 ≤ p ≤ upper,   0 ≤ n ≤ −lower

A part p or n that its bound holds at zero is left out. Each Newton step reduces to one Cholesky
factorisation of order min(M, N).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import matrix, solvers
from scipy.linalg import blas, lapack

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.active_set.standard_form import StandardForm
from sparse_cavity.solvers.guesses.guess import Guess

# The iterations need only reveal the support: the finishing step supplies the digits.
_OPTIONS = {"show_progress": False, "abstol": 1e-4, "reltol": 1e-4, "feastol": 1e-3, "maxiters": 40}
_LEAST_DEPTH = 1e-10  # of ϑ over λ_max: it keeps the program feasible under the constraint
_LEAST_WEIGHT = 1e-6  # without any, p and n of a free variable could grow together for ever
_DIAGONAL_SHIFT = 1e-13  # relative, so that dependent rows still factor
_AT_LIMIT = 1e-2  # a part is on its limit if its slack is below this share of the multiplier
_FAR_BOUND = 1e8  # in units of x: one further out spoils the scaling, and is left to the finish


def cone_guess(problem: StandardForm) -> tuple[Guess | None, Array | None]:
    """The guess, which is None unless CVXOPT reports `optimal`, and CVXOPT's raw iterate."""
    data, lambda1 = problem.data, problem.lambda1
    H, y, basis = data.H, problem.y, None
    if data.rows > data.size:
        basis, H = np.linalg.qr(H)
        y = y @ basis
    unit, x_unit = data.unit, problem.peak / data.unit**2
    weights, _, lower, upper = np.broadcast_to(problem.terms, (data.size, 4)).T
    program = _Program(
        H / unit,
        np.maximum(weights, _LEAST_WEIGHT),
        lower / x_unit,
        upper / x_unit,
        ratio=problem.lambda2 / lambda1 * x_unit,
        depth=max(lambda1 * problem.sigma2 / problem.peak, _LEAST_DEPTH),
    )
    try:
        result = program.solve(y / (unit * x_unit))
    except ValueError:  # how CVXOPT reports a breakdown before it has an iterate
        return None, None
    iterate = program.combine(_view(result["x"])) * x_unit
    if result["status"] != "optimal":
        return None, iterate
    dual = -_view(result["y"]) * lambda1 / unit
    if basis is not None:
        dual = basis @ dual
        if problem.sigma2:
            dual += (problem.y - basis @ y) / problem.sigma2
    x = np.clip(program.rounded(result) * x_unit, lower, upper)
    subgradient = (dual @ data.H - problem.lambda2 * x) / lambda1
    return Guess("cvxopt", x, dual, subgradient, weight=0.0, stride=0.0), iterate


def _view(vector: Any) -> Array:
    return np.frombuffer(vector)


def _operator(forward: Callable[[Array], Array], adjoint: Callable[[Array], Array]) -> Callable:
    """A linear map in CVXOPT's calling convention: v ← alpha·map(u) + beta·v.

    Both functions return a new array.
    """

    def apply(u: Any, v: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        target, image = _view(v), (forward if trans == "N" else adjoint)(_view(u))
        if alpha != 1:
            image *= alpha
        if beta:
            image += target if beta == 1 else beta * target
        target[:] = image

    return apply


class _Program:
    """The QP in u = (p, n, e), as Au = y and Gu ≤ h: first −parts ≤ 0, then the finite bounds."""

    def __init__(
        self, H: Array, weights: Array, lower: Array, upper: Array, ratio: float, depth: float
    ) -> None:
        self.H, self.root = np.ascontiguousarray(H), np.sqrt(depth)
        self.rows, self.size = H.shape
        limits = np.concatenate([upper, -lower])
        kept = np.flatnonzero(limits > 0)
        self.variable, self.sign = kept % self.size, np.where(kept < self.size, 1.0, -1.0)
        self.parts, self.costs = kept.size, weights[self.variable]
        self.capped = np.flatnonzero(limits[kept] < _FAR_BOUND)
        self.caps = limits[kept][self.capped]
        self.curvature = np.concatenate([np.full(self.parts, ratio), np.ones(self.rows)])

    def combine(self, u: Array) -> Array:
        """x = p − n."""
        return np.bincount(self.variable, self.sign * u[: self.parts], self.size).view(float)

    def equality(self, u: Array) -> Array:
        """Au."""
        return self.H @ self.combine(u) + self.root * u[self.parts :]

    def equality_adjoint(self, multiplier: Array) -> Array:
        """Aᵀ·multiplier."""
        field = (multiplier @ self.H)[self.variable]
        return np.concatenate([self.sign * field, self.root * multiplier])

    def inequality(self, u: Array) -> Array:
        """Gu."""
        return (
            np.concatenate([-u[: self.parts], u[self.capped]])
            if self.caps.size
            else -u[: self.parts]
        )

    def inequality_adjoint(self, multiplier: Array) -> Array:
        """Gᵀ·multiplier."""
        u = np.zeros(self.curvature.size)
        np.negative(multiplier[: self.parts], out=u[: self.parts])
        if self.caps.size:
            u[self.capped] += multiplier[self.parts :]
        return u

    def factor(self, scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        """CVXOPT's `kktsolver`: eliminate the diagonal blocks, leaving H·D·Hᵀ + ϑ."""
        inverse_scale = _view(scaling["di"])
        barrier = inverse_scale**2
        hessian = self.curvature.copy()
        hessian[: self.parts] += barrier[: self.parts]
        hessian[self.capped] += barrier[self.parts :]
        inverse = 1 / hessian
        weighted = self.H * np.sqrt(np.bincount(self.variable, inverse[: self.parts], self.size))
        schur = blas.dsyrk(1.0, weighted.T, trans=True, lower=True)
        diagonal = schur.ravel("F")[:: self.rows + 1]
        diagonal += self.root**2 + _DIAGONAL_SHIFT * diagonal
        cholesky, failed = lapack.dpotrf(schur, lower=True, overwrite_a=True, clean=False)
        if failed:
            raise ArithmeticError  # CVXOPT then returns its last iterate, with the status `unknown`

        def solve(primal: Any, equality: Any, cone: Any) -> None:
            u, multiplier, slack = _view(primal), _view(equality), _view(cone)
            u += self.inequality_adjoint(barrier * slack)
            right_side = self.equality(inverse * u) - multiplier
            multiplier[:] = lapack.dpotrs(cholesky, right_side, lower=True)[0]
            u[:] = inverse * (u - self.equality_adjoint(multiplier))
            slack[:] = inverse_scale * (self.inequality(u) - slack)

        return solve

    def solve(self, y: Array) -> dict[str, Any]:
        """CVXOPT's result."""
        return solvers.coneqp(
            P=_operator(self.curvature.__mul__, self.curvature.__mul__),
            q=matrix(np.concatenate([self.costs, np.zeros(self.rows)])),
            G=_operator(self.inequality, self.inequality_adjoint),
            h=matrix(np.concatenate([np.zeros(self.parts), self.caps])),
            dims={"l": self.parts + self.caps.size, "q": [], "s": []},
            A=_operator(self.equality, self.equality_adjoint),
            b=matrix(y),
            kktsolver=self.factor,
            options=_OPTIONS,
        )

    def rounded(self, result: dict[str, Any]) -> Array:
        """x, with each part that is on a limit set to zero, or to beyond its bound."""
        slack = _view(result["s"])
        at_limit = slack <= _AT_LIMIT * _view(result["z"])
        parts = np.where(at_limit[: self.parts], 0, slack[: self.parts])
        parts[self.capped] += np.where(at_limit[self.parts :], self.caps, 0)
        return self.combine(parts)
