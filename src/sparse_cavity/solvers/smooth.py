"""λ1 = 0: ridge, least squares and the least-norm solution of y = Hx. All are linear systems."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import linalg

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.constraint import singular_triplets
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.solution import Solution

# From the misfit y − Hx − σ²z and the imbalance Hᵀz − λ2x to the steps in x and z that cancel them.
Correction = Callable[[Array, Array], tuple[Array, Array]]


def solve_smooth(data: Data, objective: Objective) -> Solution:
    """The certified minimiser for a dense H and no penalty but λ2, by iterative refinement."""
    for correct in _corrections(data, objective):
        x, dual = np.zeros(data.size), np.zeros(data.rows)
        misfit, gradient = data.y, x
        for attempt in range(8):
            x_step, dual_step = correct(misfit, gradient - objective.lambda2 * x)
            x, dual = x + x_step, dual + dual_step
            check = certify(data, objective, x, dual)
            if check.passed and attempt:  # one refinement takes the answer to full precision
                return Solution(x, check.residual, dual, "linear")
            misfit, gradient = check.misfit, check.gradient
    raise check.failure()


def _corrections(data: Data, objective: Objective) -> Iterator[Correction]:
    """The fast way first, where it applies, and then the one that copes with any rank."""
    H, lambda2, sigma2 = data.H, objective.lambda2, objective.sigma2
    wide = data.rows <= data.size
    if lambda2 if wide else sigma2:
        gram = H @ H.T if wide else H.T @ H
        gram[np.diag_indices_from(gram)] += lambda2 * sigma2
        factor, failed = linalg.lapack.dpotrf(gram.T, overwrite_a=True)

        def by_cholesky(misfit: Array, imbalance: Array) -> tuple[Array, Array]:
            right_side = (
                lambda2 * misfit - H @ imbalance if wide else misfit @ H + sigma2 * imbalance
            )
            step = linalg.lapack.dpotrs(factor, right_side)[0]
            if wide:
                return (imbalance + step @ H) / lambda2, step
            return step, (misfit - H @ step) / sigma2

        if not failed and factor.diagonal().min() > 1e-6 * factor.diagonal().max():
            yield by_cholesky

    # Without a penalty the columns may be rescaled, which tells a small one from a dependent one.
    scale = np.where((data.norms > 0) & (lambda2 == 0), data.norms, 1)
    left, values, right = singular_triplets(H / scale)
    denominator = values**2 + lambda2 * sigma2

    def by_singular_values(misfit: Array, imbalance: Array) -> tuple[Array, Array]:
        fit, force = misfit @ left, right @ (imbalance / scale)
        x_step = (values * fit + sigma2 * force) / denominator @ right / scale
        dual_step = left @ ((lambda2 * fit - values * force) / denominator)
        if lambda2 and values.size < data.size:
            x_step += (imbalance - force @ right) / lambda2
        if sigma2 and values.size < data.rows:
            dual_step += (misfit - left @ fit) / sigma2
        return x_step, dual_step

    yield by_singular_values
