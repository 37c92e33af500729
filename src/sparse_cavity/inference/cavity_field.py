"""Unbiased estimates from the cavity field x̂ + Hᵀ(y − Hx̂)·σ_eff²/σ², which is x0 + ξ.

σ²/σ_eff² is 1 − df/M, with df the degrees of freedom, and σ_ξ is the root mean square of the
residual times σ_eff²/σ². Neither the noise level nor the prior is needed.

The shrinkage of the nonzero coefficients is part of ξ. For a given H that part is a bias, the same
in every experiment. So the field is taken from a fit that leaves the large coefficients
unpenalised, and lowers λ until the small ones can enter.
"""

import numpy as np

from sparse_cavity.inference.assumptions import objection
from sparse_cavity.inference.least_squares import ROUNDING, Estimates
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, Mask
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import cavity_field, respond
from sparse_cavity.solvers.routes import Solver

# The degrees of freedom that a fit must leave: a number, and a share of M.
_LEAST_SPARE, _LEAST_SPARE_SHARE = 20, 0.1
# A bound on how many zeros are expected to pass for large. Choosing among borderline coefficients
# uses degrees of freedom that are not counted, so the test is strict.
_FALSE_DISCOVERIES = 1e-3
# The share of min(M, N) that the fit should use, and the factor by which λ falls until it does.
# With less, weak coefficients stay out of the fit and bias the others.
_LEAST_FREEDOM, _STEP = 0.8, 0.7


class IntervalsRefused(ValueError):
    """The intervals would be wrong for these data."""


def cavity_estimates(problem: Regression, objective: Objective) -> Estimates:
    """The cavity field on each variable, starting from the λ1, λ2 and σ² of `objective`.

    Raises IntervalsRefused if H or the penalty plainly breaks the theory.
    """
    reduced = problem.reduced
    if (H := reduced.design.dense) is None:
        raise IntervalsRefused("no intervals: the theory needs a dense H with independent entries")
    if reason := objection(H, problem.intercept):
        raise IntervalsRefused(f"no intervals: {reason}")
    # Columns of one size, so that none is shrunk more than another.
    norms = reduced.design.norms / np.sqrt(np.mean(reduced.design.norms**2))
    H, scales = H / norms, reduced.scales * norms
    data, large = Data(H, reduced.y), np.zeros(H.shape[1], bool)
    plain = Objective(objective.lambda1, objective.lambda2, objective.sigma2)
    beyond_chance = np.sqrt(2 * np.log(data.size / _FALSE_DISCOVERIES))
    rounding, estimates = ROUNDING * data.y_norm / data.unit, None
    while True:
        x, freedom = _fit_around(H, data.y, large, plain)
        freedom += problem.intercept
        if data.rows - freedom < max(_LEAST_SPARE, _LEAST_SPARE_SHARE * data.rows):
            break
        residual = data.y - H @ x
        field, error = cavity_field(data, x, residual, freedom)
        estimates = Estimates(field / scales, (error + rounding) / scales, data.rows - freedom)
        found = np.abs(field) > beyond_chance * (error + rounding)
        if (found > large).any():
            large |= found
        elif freedom < _LEAST_FREEDOM * min(H.shape) and error.max() > rounding:
            lambda1 = min(plain.lambda1, np.abs(residual @ H).max() / plain.sigma2)
            plain = Objective(_STEP * lambda1, _STEP * plain.lambda2, plain.sigma2)
        else:
            break
    if estimates is None:
        raise IntervalsRefused(
            f"no intervals: the fit uses {freedom:.0f} of the {data.rows} measurements' degrees "
            "of freedom. Raise lambda1"
        )
    return estimates


def _fit_around(H: Array, y: Array, free: Mask, objective: Objective) -> tuple[Array, float]:
    """The minimiser with no penalty on the `free` variables, and its degrees of freedom."""
    basis, triangle = np.linalg.qr(H[:, free])
    x, freedom = np.zeros(len(free)), float(free.sum())
    if not free.all():
        others = H.compress(~free, axis=1)
        others -= basis @ (basis.T @ others)
        x[~free] = Solver("auto").solve(Data(others, y - basis @ (y @ basis)), objective).x
        freedom += respond(others, x[~free], objective).freedom
    x[free] = np.linalg.solve(triangle, (y - H @ x) @ basis)
    return x, freedom
