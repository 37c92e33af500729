"""CVXOPT's cone QP, rescaled so that a tiny λ1 is no longer below its tolerances.

With the objective divided by λ1, x = p − n, g = λ2/λ1 and ϑ = λ1σ²:

    minimise Σ(p + n) + g(‖p‖² + ‖n‖²)/2 + ‖e‖²/2   subject to   H(p − n) + √ϑ·e = y,  p, n ≥ 0

Each Newton step reduces to one Cholesky factorisation of order min(M, N).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import matrix, solvers
from scipy.linalg import blas, lapack

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.problem import Data

# The iterations need only reveal the support: the finishing step supplies the digits.
_OPTIONS = {"show_progress": False, "abstol": 1e-4, "reltol": 1e-4, "feastol": 1e-3, "maxiters": 40}


def cone_guess(data: Data, objective: Objective) -> tuple[Guess | None, Array]:
    """The guess, which is None unless CVXOPT reports `optimal`, and CVXOPT's raw iterate."""
    H, y, basis = data.H, data.y, None
    if data.rows > data.size:
        basis, H = np.linalg.qr(H)
        y = y @ basis
    unit, x_unit = data.unit, data.peak / data.unit**2
    program = _Program(
        H / unit,
        ratio=objective.lambda2 / objective.lambda1 * x_unit,
        softness=max(objective.lambda1 * objective.sigma2 / data.peak, 1e-10),
    )
    optimal, iterate, x, multiplier = program.solve(y / (unit * x_unit))
    if not optimal:
        return None, iterate * x_unit
    dual = -multiplier * objective.lambda1 / unit
    if basis is not None:
        dual = basis @ dual
        if objective.sigma2:
            dual += (data.y - basis @ y) / objective.sigma2
    subgradient = dual @ data.H / objective.lambda1
    return Guess("cvxopt", x * x_unit, dual, subgradient, weight=0.0, stride=0.0), iterate * x_unit


def _view(vector: Any) -> Array:
    return np.frombuffer(vector)


def _operator(forward: Callable[[Array], Array], adjoint: Callable[[Array], Array]) -> Callable:
    """A linear map in CVXOPT's calling convention: v ← alpha·map(u) + beta·v."""

    def apply(u: Any, v: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        target = _view(v)
        target[:] = alpha * (forward if trans == "N" else adjoint)(_view(u)) + beta * target

    return apply


class _Program:
    def __init__(self, H: Array, ratio: float, softness: float) -> None:
        self.H, self.root = np.ascontiguousarray(H), np.sqrt(softness)
        self.rows, self.size = H.shape
        self.split = 2 * self.size
        self.curvature = np.concatenate([np.full(self.split, ratio), np.ones(self.rows)])

    def constrain(self, u: Array) -> Array:
        return self.H @ (u[: self.size] - u[self.size : self.split]) + self.root * u[self.split :]

    def spread(self, multiplier: Array) -> Array:
        field = multiplier @ self.H
        return np.concatenate([field, -field, self.root * multiplier])

    def factor(self, scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        """CVXOPT's `kktsolver`: eliminate the diagonal blocks, leaving H·D·Hᵀ + ϑ."""
        split, inverse_scale = self.split, _view(scaling["di"])
        stiffness = inverse_scale**2
        compliance = np.concatenate([1 / (self.curvature[:split] + stiffness), np.ones(self.rows)])
        weighted = self.H * np.sqrt(compliance[: self.size] + compliance[self.size : split])
        schur = blas.dsyrk(1.0, weighted.T, trans=True, lower=True)
        diagonal = schur.ravel("F")[:: self.rows + 1]
        diagonal += self.root**2 + 1e-13 * diagonal  # so that dependent rows still factor
        cholesky, failed = lapack.dpotrf(schur, lower=True, overwrite_a=True, clean=False)
        if failed:
            raise ArithmeticError  # CVXOPT then returns its last iterate

        def solve(primal: Any, equality: Any, cone: Any) -> None:
            u, multiplier, slack = _view(primal), _view(equality), _view(cone)
            u[:split] -= stiffness * slack
            right_side = self.constrain(compliance * u) - multiplier
            multiplier[:] = lapack.dpotrs(cholesky, right_side, lower=True)[0]
            u[:] = compliance * (u - self.spread(multiplier))
            slack[:] = -inverse_scale * (u[:split] + slack)

        return solve

    def solve(self, y: Array) -> tuple[bool, Array, Array, Array]:
        """Whether it converged, x, x without what its dual slack outweighs, and the multiplier."""
        split, padding = self.split, np.zeros(self.rows)
        result = solvers.coneqp(
            P=_operator(self.curvature.__mul__, self.curvature.__mul__),
            q=matrix(np.concatenate([np.ones(split), padding])),
            G=_operator(lambda u: -u[:split], lambda s: np.concatenate([-s, padding])),
            h=matrix(np.zeros(split)),
            dims={"l": split, "q": [], "s": []},
            A=_operator(self.constrain, self.spread),
            b=matrix(y),
            kktsolver=self.factor,
            options=_OPTIONS,
        )
        parts = _view(result["s"])
        parts = np.where(parts > 1e-2 * _view(result["z"]), parts, 0)
        raw = _view(result["x"])
        return (
            result["status"] == "optimal",
            raw[: self.size] - raw[self.size : split],
            parts[: self.size] - parts[self.size :],
            _view(result["y"]).copy(),
        )
