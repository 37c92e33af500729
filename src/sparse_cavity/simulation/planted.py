"""The real error on one fixed matrix, from a few planted signals."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.solve import solve


def planted_errors(
    H: Any,
    draw: Callable[[np.random.Generator], Array],
    objective: Objective,
    noise_var: float,
    trials: int,
) -> Array:
    """‖x̂ − x0‖²/N for each of `trials` solves of y = H·x0 + ζ, with x0 from `draw`.

    The seed is fixed, so the same arguments give the same errors.
    """
    rng, errors = np.random.default_rng(0), np.empty(trials)
    weights = objective.lambda1, objective.lambda2, objective.sigma2
    for trial in range(trials):
        signal = draw(rng)
        y = H @ signal + np.sqrt(noise_var) * rng.standard_normal(H.shape[0])
        errors[trial] = np.mean((solve(H, y, *weights, penalty=objective.penalty).x - signal) ** 2)
    return errors
