"""Proposition 2: matrices with [H_ia H_jb] = C_ij D_ab / M (Eqs. 5.32 to 5.37).

Its effective problem couples all N variables, so it is averaged by Monte Carlo with the exact
solver. That is why this module stands outside `theory`. No measurement matrix is ever drawn.
In Eqs. 5.35 and A.9, "Tr[…]²" is read as the trace of the squared matrix.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, optimize

from sparse_cavity.model.arguments import (
    Array,
    count,
    finite,
    fraction,
    non_negative,
    positive,
    single,
)
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, Rademacher, as_prior
from sparse_cavity.solvers.response import respond
from sparse_cavity.solvers.solve import solve
from sparse_cavity.theory.self_consistency import solve_pair

_GROUPS = 4  # independent solutions, whose scatter gives the Monte Carlo error


@dataclass(frozen=True)
class CorrelatedPrediction:
    mse: float
    mse_se: float
    """The Monte Carlo standard error. Zero for ridge, which has a closed form."""
    q: float
    """uᵀDu/N (Eq. 5.34), which differs from the MSE unless D is the identity."""


class _Averages(NamedTuple):
    mse: float
    q: float
    response: float  # Tr(Dχ)/N


def predict_correlated(
    C: ArrayLike,
    D: ArrayLike,
    rho: float,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    noise_var: float = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    samples: int = 8,
    seed: int = 0,
) -> CorrelatedPrediction:
    """The error for row covariance C (M×M) and column covariance D (N×N).

    The equations are solved four times, each on `samples` draws of the effective problem.
    """
    objective = Objective(lambda1, lambda2, single("sigma2", positive("sigma2", sigma2)))
    noise = single("noise_var", non_negative("noise_var", noise_var))
    rows = linalg.svdvals(_root_of("C", C)) ** 2
    root, rng = _root_of("D", D), np.random.default_rng(seed)
    problems = [_EffectiveProblem(root, rho, prior, samples, rng) for _ in range(_GROUPS)]
    if not objective.lambda1:
        exact = _solve(problems[0], rows, objective, noise)
        return CorrelatedPrediction(exact.mse, 0.0, exact.q)
    mse, q, _ = np.array([_solve(problem, rows, objective, noise) for problem in problems]).T
    return CorrelatedPrediction(mse.mean(), mse.std(ddof=1) / np.sqrt(_GROUPS), q.mean())


def boundary_correlated(D: ArrayLike, rho: float, samples: int = 32, seed: int = 0) -> float:
    """α_c of Basis Pursuit for column covariance D: the least q/σ_ξ² as σ_ξ → 0.

    An invertible C does not change the constraint y = Hx, and so does not enter.
    """
    rng = np.random.default_rng(seed)
    problem = _EffectiveProblem(_root_of("D", D), rho, Rademacher(), samples, rng)
    sigma_xi = 1e-5 * problem.root.diagonal().min()
    unit = float(np.sqrt(problem.eigenvalues.mean()))

    def risk(tau: float) -> float:
        return problem.average(sigma_xi, Objective(tau * unit * sigma_xi)).q / sigma_xi**2

    best = optimize.minimize_scalar(risk, bounds=(0.01, 6), options={"xatol": 1e-2})
    return float(best.fun)


def _root_of(name: str, covariance: ArrayLike) -> Array:
    matrix = finite(name, covariance)
    try:
        if matrix.ndim == 2 and np.allclose(matrix, matrix.T):
            return np.ascontiguousarray(linalg.cholesky(matrix))
    except ValueError:
        pass
    raise ValueError(f"{name} must be a symmetric positive definite matrix")


class _EffectiveProblem:
    """Eq. 5.32 is least squares with the design D^½ and white noise, at σ² = σ_eff²."""

    def __init__(
        self, root: Array, rho: float, prior: Prior, samples: int, rng: np.random.Generator
    ) -> None:
        prior = as_prior(prior)
        size, draws = len(root), int(single("samples", count("samples", samples)))
        nonzeros = round(single("rho", fraction("rho", rho)) * size)
        if not nonzeros:
            raise ValueError(f"rho must leave at least one nonzero among the {size} columns of D")
        self.root, self.eigenvalues = root, linalg.svdvals(root) ** 2
        self.power = rho * prior.moment(2)
        self._signals = np.zeros((draws, size))
        # Stratified magnitudes take most of the signal's scatter out of the averages.
        levels = (rng.permutation(draws * nonzeros) + 0.5) / (draws * nonzeros)
        values = prior.stratified(rng, levels)
        self._signals[:, :nonzeros] = values.reshape(draws, nonzeros)
        self._signals = rng.permuted(self._signals, axis=1)
        self._noises = rng.standard_normal((draws, size))

    def average(self, sigma_xi: float, objective: Objective) -> _Averages:
        if not objective.lambda1:
            d, kappa = self.eigenvalues, objective.lambda2 * objective.sigma2
            error = (kappa**2 * self.power + sigma_xi**2 * d) / (d + kappa) ** 2
            return _Averages(
                error.mean(), (d * error).mean(), objective.sigma2 * (d / (d + kappa)).mean()
            )
        totals = np.zeros(3)
        for signal, noise in zip(self._signals, self._noises, strict=True):
            y = self.root @ signal + sigma_xi * noise
            x = solve(self.root, y, objective.lambda1, objective.lambda2, objective.sigma2).x
            freedom = (
                respond(self.root, x, objective).freedom
                if objective.lambda2
                else np.count_nonzero(x)
            )
            error = x - signal
            seen = self.root @ error
            totals += np.array([error @ error, seen @ seen, objective.sigma2 * freedom])
        return _Averages(*(totals / self._signals.size))


def _solve(
    problem: _EffectiveProblem, rows: Array, objective: Objective, noise_var: float
) -> _Averages:
    alpha = rows.size / len(problem.root)

    def average(q: float, sigma2_excess: float) -> _Averages:
        """`sigma2_excess` is Tr(Dχ)/M. Eqs. 5.33 and 5.35, with the noise added."""
        resolvent = 1 / (objective.sigma2 + sigma2_excess * rows)
        sigma_eff2 = 1 / np.mean(rows * resolvent)
        variance = np.mean((q / alpha * rows + noise_var) * rows * resolvent**2) * sigma_eff2**2
        effective = Objective(objective.lambda1, objective.lambda2, sigma_eff2)
        return problem.average(np.sqrt(variance), effective)

    def update(q: float, sigma2_excess: float) -> tuple[float, float]:
        averages = average(q, sigma2_excess)
        # The floor keeps a root when λ1 is so large that nothing responds.
        return averages.q, max(averages.response / alpha, 1e-9 * objective.sigma2)

    tolerance = 1e-3 if objective.lambda1 else 1e-12
    return average(*solve_pair(update, (problem.power / 4, objective.sigma2), tolerance))
