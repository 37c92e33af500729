"""The range of λ1 over which a path has something to show."""

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, PLAIN_L1, Penalty
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal.iterate import column_metric, natural_step, rough_signal
from sparse_cavity.solvers.routes import Solver

_STRONG = 30.0  # times the λ1 that halves x: little of x is then left


def largest_lambda(data: Data, sigma2: float = 1.0, penalty: Penalty = PLAIN_L1) -> float:
    """λ_max, from which up every penalised variable of the L1 family rests at zero or its bound.

    For ‖x‖₁ it is ‖Hᵀy‖∞/σ². Other penalties may have none, and get a λ1 that leaves little of x.
    """
    penalty.require_size(data.size)
    if penalty.plain:
        return data.peak / sigma2
    if not isinstance(penalty, L1):
        metric = column_metric(data)
        step = natural_step(Objective(1.0, penalty=penalty), rough_signal(data, metric), metric)
        return _STRONG * step / sigma2
    weights, lower, upper = penalty.arrays(data.size)
    x, penalised = np.clip(0.0, lower, upper), weights > 0
    if not penalised.all():
        held = L1(weights, np.where(penalised, x, lower), np.where(penalised, x, upper))
        x = Solver("auto").solve(data, Objective(0.0, penalty=held)).x
    excess = penalty.subdiff_distance(x, (data.y - data.design @ x) @ data.design, 0.0)
    return float((excess[penalised] / weights[penalised]).max(initial=0)) / sigma2


def lambda_grid(
    data: Data,
    sigma2: float = 1.0,
    penalty: Penalty = PLAIN_L1,
    points: int = 100,
    depth: float | None = None,
) -> Array:
    """`points` values of λ1, falling geometrically from λ_max to `depth`·λ_max.

    By default `depth` is 1e-4 if H has more rows than columns, and else 1e-3.
    """
    if not sigma2 > 0:
        raise ValueError("give lambda1: under the constraint (sigma2 = 0) it has no natural range")
    if not (largest := largest_lambda(data, sigma2, penalty)):
        raise ValueError(
            "every lambda1 gives the same x: no penalised column of H improves the fit to y"
        )
    return largest * np.geomspace(1, depth or (1e-4 if data.rows > data.size else 1e-3), points)
