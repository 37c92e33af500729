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
from sparse_cavity.theory.closures import CorrelatedRows, resolvent_at
from sparse_cavity.theory.self_consistency import solve_pair

_GROUPS = 4  # independent solutions, whose scatter gives the Monte Carlo error
# Of the fixed point's logarithm. Monte Carlo averages are rough on a finer scale than the first.
_SAMPLED_TOLERANCE, _EXACT_TOLERANCE = 1e-3, 1e-12
_LEAST_RESPONSE = 1e-9  # relative to σ². It keeps a root when λ1 is so large that nothing responds
_SMALL_NOISE = 1e-5  # σ_ξ over the nonzeros, at which none of them is lost
_TAU_RANGE = (0.01, 6)  # holds τ_c for ρ from 1e-9 to 0.98


@dataclass(frozen=True)
class CorrelatedPrediction:
    """What Proposition 2 predicts.

    Attributes
    ----------
    mse, mse_se
        The error per entry and its Monte Carlo standard error, which is zero for ridge.
    q
        uᵀDu/N (Eq. 5.34), which differs from the MSE unless D is the identity.
    rho_hat, chi, false_positive_rate, false_negative_rate
        As in `Prediction`, from the same draws.
    """

    mse: float
    mse_se: float
    q: float
    rho_hat: float
    chi: float
    false_positive_rate: float
    false_negative_rate: float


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
    """The Elastic Net's statistics for a Gaussian H with [H_ia H_jb] = C_ij·D_ab/M.

    The effective problem is min (x − x0)ᵀD(x − x0)/(2σ_eff²) − ξᵀ(x − x0)/σ_eff² + penalty, with
    ξ ~ N(0, σ_ξ²·D). For D = I, `predict` with `singular_values=RowCorrelated(...)` is exact.

    Parameters
    ----------
    C, D : array_like
        The positive definite covariances of the rows (M × M) and of the columns (N × N).
    rho, lambda1, lambda2, sigma2, noise_var, prior
        As for `predict`, but single numbers, and with σ² > 0.
    samples : int, default 8
        The equations are solved four times, each on this many draws of the effective problem.
    seed : int, default 0
        Of those draws.

    Returns
    -------
    CorrelatedPrediction
    """
    objective = Objective(lambda1, lambda2, single("sigma2", positive("sigma2", sigma2)))
    noise = single("noise_var", non_negative("noise_var", noise_var))
    rows = linalg.svdvals(_root_of("C", C)) ** 2
    root, rng = _root_of("D", D), np.random.default_rng(seed)
    problems = [_EffectiveProblem(root, rho, prior, samples, rng) for _ in range(_GROUPS)]
    if not objective.lambda1:
        problems = problems[:1]
    found = np.array([each.describe(*_solve(each, rows, objective, noise)) for each in problems])
    mse, *others = found.mean(axis=0).tolist()
    error = found[:, 0].std(ddof=1) / np.sqrt(_GROUPS) if objective.lambda1 else 0.0
    return CorrelatedPrediction(mse, float(error), *others)


def boundary_correlated(D: ArrayLike, rho: float, samples: int = 32, seed: int = 0) -> float:
    """α_c of Basis Pursuit for column covariance D: the least q/σ_ξ² as σ_ξ → 0.

    An invertible C does not change the constraint y = Hx, and so does not enter.

    Parameters
    ----------
    D : array_like
        Positive definite, N × N.
    rho : float
        K/N.
    samples : int, default 32
        Draws of the support, the signs and ξ.
    seed : int, default 0
        Of those draws.

    Returns
    -------
    float
    """
    rng = np.random.default_rng(seed)
    problem = _EffectiveProblem(_root_of("D", D), rho, Rademacher(), samples, rng)
    sigma_xi = _SMALL_NOISE * problem.root.diagonal().min()
    unit = float(np.sqrt(problem.eigenvalues.mean()))

    def risk(tau: float) -> float:
        return problem.average(sigma_xi, Objective(tau * unit * sigma_xi)).q / sigma_xi**2

    best = optimize.minimize_scalar(risk, bounds=_TAU_RANGE, options={"xatol": 1e-2})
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
        values = prior.stratified(rng, draws * nonzeros)
        self._signals[:, :nonzeros] = values.reshape(draws, nonzeros)
        self._signals = rng.permuted(self._signals, axis=1)
        self._noises = rng.standard_normal((draws, size))

    def average(self, sigma_xi: float, objective: Objective) -> _Averages:
        """What the equations need of the effective problem."""
        if not objective.lambda1:
            d, kappa = self.eigenvalues, objective.lambda2 * objective.sigma2
            error = (kappa**2 * self.power + sigma_xi**2 * d) / (d + kappa) ** 2
            return _Averages(
                error.mean(), (d * error).mean(), objective.sigma2 * (d / (d + kappa)).mean()
            )
        totals = np.zeros(3)
        for signal, x in zip(self._signals, self._minimisers(sigma_xi, objective), strict=True):
            freedom = (
                respond(self.root, x, objective).freedom
                if objective.lambda2
                else np.count_nonzero(x)
            )
            error = x - signal
            seen = self.root @ error
            totals += np.array([error @ error, seen @ seen, objective.sigma2 * freedom])
        return _Averages(*(totals / self._signals.size))

    def describe(self, sigma_xi: float, objective: Objective) -> tuple[float, ...]:
        """The fields of `CorrelatedPrediction`, but for the standard error."""
        mse, q, _ = self.average(sigma_xi, objective)
        if not objective.lambda1:
            chi = np.mean(1 / (self.eigenvalues / objective.sigma2 + objective.lambda2))
            return mse, q, 1.0, chi, 1.0, 0.0
        minimisers = self._minimisers(sigma_xi, objective)
        chi = np.mean([respond(self.root, x, objective).chi for x in minimisers])
        kept, planted = np.array(minimisers) != 0, self._signals != 0
        false_positives = kept[~planted].mean() if not planted.all() else np.nan
        return mse, q, kept.mean(), float(chi), false_positives, 1 - kept[planted].mean()

    def _minimisers(self, sigma_xi: float, objective: Objective) -> list[Array]:
        weights = objective.lambda1, objective.lambda2, objective.sigma2
        return [
            solve(self.root, self.root @ signal + sigma_xi * noise, *weights).x
            for signal, noise in zip(self._signals, self._noises, strict=True)
        ]


def _solve(
    problem: _EffectiveProblem, rows: Array, objective: Objective, noise_var: float
) -> tuple[float, Objective]:
    """σ_ξ and the effective objective at the fixed point, for the eigenvalues `rows` of C."""
    alpha, masses = rows.size / len(problem.root), np.full(rows.size, 1 / rows.size)

    def close(q: float, response: float) -> tuple[float, Objective]:
        """Eqs. 5.33 and 5.35 with the noise added, where `response` is Tr(Dχ)/M."""
        spare, used, averages = resolvent_at(np.array(objective.sigma2 / response), rows, masses)
        factors = CorrelatedRows.from_resolvent(np.array(alpha), spare, used, averages)
        variance = factors.error_gain * q / alpha + factors.noise_gain * noise_var
        sigma_eff2 = objective.sigma2 / (factors.stiffness * spare)
        return np.sqrt(variance), Objective(objective.lambda1, objective.lambda2, sigma_eff2)

    def update(q: float, response: float) -> tuple[float, float]:
        averages = problem.average(*close(q, response))
        return averages.q, max(averages.response / alpha, _LEAST_RESPONSE * objective.sigma2)

    tolerance = _SAMPLED_TOLERANCE if objective.lambda1 else _EXACT_TOLERANCE
    return close(*solve_pair(update, (problem.power / 4, objective.sigma2), tolerance))
