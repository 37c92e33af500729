"""The finishing step that every method shares: from a guess to a certified minimiser.

Each round solves exactly on the working set and asks for the certificate. What is left over, in
outside columns or in rounding, drives the next round.
"""

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.solution import Solution


def finish(work: WorkingSet, objective: Objective, guess: Guess) -> Solution:
    data, lambda1 = work.data, objective.lambda1
    softness = _first_softness(data, objective)
    _, x, dual, subgradient, start, _ = _approach(work, objective, guess, softness)
    stalls = 0
    while stalls < 12:
        _admit_near_bound(work, x, subgradient)
        x, dual = work.minimise(objective, softness, start, x, dual, subgradient)
        if softness > objective.sigma2:
            pruned = work.prune(x, data.y - objective.sigma2 * dual)
            if pruned is not None and (check := certify(data, objective, pruned, dual)).passed:
                return Solution(pruned, check.residual, dual, guess.route)
        if (check := certify(data, objective, x, dual)).passed:
            return Solution(x, check.residual, dual, guess.route)
        subgradient, start = check.gradient / lambda1, 0.0
        if (np.abs(np.delete(subgradient, work.members)) > 1).any():
            continue
        stalls += 1
        if not check.feasible and stalls % 2 == 0:
            softness = max(softness * 1e-2, objective.sigma2)
    raise check.failure()


def _admit_near_bound(work: WorkingSet, x: Array, subgradient: Array) -> None:
    """The working set at most doubles, however wrong the guess."""
    most = max(work.members.size, int(np.count_nonzero(x)), 64)
    work.admit(x, subgradient, 0.86, most)


def _first_softness(data: Data, objective: Objective) -> float:
    """The σ² to step with: ours, unless it is so small that rounding would hide the penalty."""
    if objective.sigma2 > 0 and data.rows > data.size:
        return objective.sigma2
    strongest = max(objective.lambda1 / data.peak, objective.lambda2 / data.unit**2)
    return max(objective.sigma2, 1e-9 / strongest)


def _approach(work: WorkingSet, objective: Objective, guess: Guess, softness: float) -> Guess:
    """Lower σ² in strides, and look at the outside columns after each.

    In one leap, a column missing from the working set would send the path on a long detour.
    """
    lambda1 = objective.lambda1
    route, x, dual, subgradient, weight, stride = guess
    while weight * stride > softness * lambda1 and not work.complete:
        _admit_near_bound(work, x, subgradient)
        stage = Objective(lambda1, objective.lambda2, weight * stride / lambda1)
        x, dual = work.minimise(stage, stage.sigma2, weight, x, dual, subgradient)
        subgradient, weight = dual @ work.data.H / lambda1, weight * stride
        missed = np.abs(subgradient[x == 0]).max(initial=0)
        stride = stride**2 if missed <= 1 else min(np.sqrt(stride), 0.7) if missed > 2 else stride
    return Guess(route, x, dual, subgradient, weight, stride)
