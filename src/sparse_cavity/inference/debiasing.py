"""Confidence intervals from the cavity field x̂ + Hᵀ(y − Hx̂)·σ_eff²/σ², which is x0 + ξ.

σ²/σ_eff² is 1 − df/M, with df the degrees of freedom, and σ_ξ is the root mean square of the
residual times σ_eff²/σ². Neither the noise level nor the prior is needed.
"""

from dataclasses import dataclass

from numpy.typing import ArrayLike
from scipy import special

from sparse_cavity.inference.assumptions import objection
from sparse_cavity.model.arguments import Array, finite, single
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import cavity_field, respond
from sparse_cavity.solvers.routes import Solver

_LEAST_SPARE = 20  # measurements beyond the degrees of freedom


class IntervalsRefused(ValueError):
    """The intervals would be wrong for these data."""


@dataclass(frozen=True)
class Debiased:
    x: Array
    """The penalised minimiser."""
    debiased: Array
    standard_error: Array
    lower: Array
    upper: Array


def debias(
    H: ArrayLike,
    y: ArrayLike,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    level: float = 0.95,
    method: Method = "auto",
) -> Debiased:
    """Unbiased coefficients, each with an interval that covers x0 with probability `level`.

    H must have independent, centred entries. Its columns may have any scales. Raises a
    ValueError that says why, if H or the penalty plainly breaks the theory.
    """
    data, objective = Data(H, y), Objective(lambda1, lambda2, sigma2)
    return intervals(data, objective, Solver(method).solve(data, objective).x, level)


def intervals(data: Data, objective: Objective, x: Array, level: float) -> Debiased:
    if not 0 < single("level", finite("level", level)) < 1:
        raise ValueError(f"level must be between 0 and 1, got {level:g}")
    if not objective.sigma2:
        raise IntervalsRefused("no intervals: the constraint leaves no residual to measure")
    if reason := objection(data.H, data.norms):
        raise IntervalsRefused(f"no intervals: {reason}")
    freedom = respond(data.H, x, objective).freedom
    spare = data.rows - freedom
    if spare < max(_LEAST_SPARE, 0.1 * data.rows):
        raise IntervalsRefused(
            f"no intervals: the fit uses {freedom:.0f} of the {data.rows} measurements' degrees "
            "of freedom. Raise lambda1"
        )
    residual = data.y - data.H @ x
    field, error = cavity_field(data, x, residual, freedom)
    reach = special.stdtrit(spare, (1 + level) / 2) * error
    return Debiased(x, field, error, field - reach, field + reach)
