"""Self-consistency for effective problems that have no closed form."""

from collections.abc import Callable

import numpy as np
from scipy import optimize

from sparse_cavity.model.errors import ConvergenceError

# The search for a bracket, in e-folds. Its steps triple, and 100 is beyond any physical answer.
_FIRST_STEP, _LAST_STEP = 0.1, 100


def solve_pair(
    update: Callable[[float, float], tuple[float, float]],
    start: tuple[float, float],
    tolerance: float,
) -> tuple[float, float]:
    """Positive (variance, response) that `update` maps to themselves, by nested bracketing."""
    log_response = np.log(start[1])

    def variance_gain(log_variance: float) -> float:
        nonlocal log_response
        variance = np.exp(log_variance)
        log_response = _root(
            lambda trial: update(variance, np.exp(trial))[1] / np.exp(trial) - 1,
            log_response,
            tolerance,
        )
        return update(variance, np.exp(log_response))[0] / variance - 1

    log_variance = _root(variance_gain, np.log(start[0]), tolerance)
    variance_gain(log_variance)
    return float(np.exp(log_variance)), float(np.exp(log_response))


def _root(falling: Callable[[float], float], start: float, tolerance: float) -> float:
    known: dict[float, float] = {}

    def value(x: float) -> float:
        if x not in known:
            known[x] = falling(x)
        return known[x]

    step = np.copysign(_FIRST_STEP, value(start))
    while abs(step) < _LAST_STEP:
        if value(start + step) * step <= 0:
            return optimize.brentq(value, start, start + step, xtol=tolerance)
        start, step = start + step, 3 * step
    raise ConvergenceError("the self-consistency equations have no solution with a nonzero error")
