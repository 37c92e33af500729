"""The finishing step that every guess shares: from there to a certified minimiser.

Each round solves exactly on the working set and asks for the certificate. What is left over, in
outside columns or in rounding, drives the next round.
"""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.active_set.standard_form import StandardForm
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.certificate import Certificate
from sparse_cavity.solvers.guesses.guess import Guess

# A column this near its threshold is cheaper to admit now than to find in another round.
_NEAR_THRESHOLD = 0.86
_LEAST_BATCH = 64  # columns that a round may admit, however small the working set
# Steps use a λ1σ² of at least this share of λ_max. Below it, rounding would hide the penalty.
_LEAST_DEPTH = 1e-9
# Rounds with no column to admit, before giving up. Every second one shrinks the steps' σ².
_MOST_STALLS, _STEP_SIGMA2_FALL = 12, 1e-2
# The stride is squared after a stage that missed no column, and shortened after a bad miss.
_BAD_MISS, SHORTEST_STRIDE = 2.0, 0.7


class Minimiser(NamedTuple):
    """An answer in standard form, and the certificate that it passed."""

    x: Array
    dual: Array
    check: Certificate


def finish(work: WorkingSet, problem: StandardForm, guess: Guess) -> Minimiser:
    """The minimiser, found from `guess`. Raises ConvergenceError if it cannot be certified."""
    sigma2, step_sigma2 = problem.sigma2, _first_step_sigma2(problem)
    if guess.stride:
        guess = _approach(work, problem, guess, step_sigma2)
    _, x, dual, subgradient, start, _ = guess
    stalls = 0
    while stalls < _MOST_STALLS:
        _admit_near_threshold(work, problem, x, subgradient)
        x, dual = work.minimise(problem, sigma2, step_sigma2, start, x, dual, subgradient)
        if step_sigma2 > sigma2:
            pruned = work.prune(problem, x, problem.y - sigma2 * dual)
            if pruned is not None and (check := problem.certify(pruned, dual)).passed:
                return Minimiser(pruned, dual, check)
        if (check := problem.certify(x, dual)).passed:
            return Minimiser(x, dual, check)
        subgradient, start = check.gradient / problem.lambda1, 0.0
        if not np.isfinite(check.imbalance):
            break
        scores = problem.scores(subgradient)
        scores[work.members] = 0
        if scores.max() > 1:
            continue
        stalls += 1
        if not check.feasible and stalls % 2 == 0:
            step_sigma2 = max(step_sigma2 * _STEP_SIGMA2_FALL, sigma2)
    raise check.failure()


def _admit_near_threshold(
    work: WorkingSet, problem: StandardForm, x: Array, subgradient: Array
) -> None:
    """The working set at most doubles, however wrong the guess."""
    work.admit(problem, x, subgradient, _NEAR_THRESHOLD, max(work.members.size, _LEAST_BATCH))


def _first_step_sigma2(problem: StandardForm) -> float:
    """The σ² to step with: ours, unless it is so small that rounding would hide the penalty."""
    data = problem.data
    if problem.sigma2 > 0 and data.rows > data.size:
        return problem.sigma2
    strongest = max(problem.lambda1 / problem.peak, problem.lambda2 / data.unit**2)
    return max(problem.sigma2, _LEAST_DEPTH / strongest)


def _approach(work: WorkingSet, problem: StandardForm, guess: Guess, step_sigma2: float) -> Guess:
    """Lower σ² in strides, and look at the outside columns after each.

    In one leap, a column missing from the working set would send the path on a long detour.
    """
    lambda1 = problem.lambda1
    route, x, dual, subgradient, weight, stride = guess
    while weight * stride > step_sigma2 * lambda1 and not work.complete:
        _admit_near_threshold(work, problem, x, subgradient)
        sigma2 = weight * stride / lambda1
        x, dual = work.minimise(problem, sigma2, sigma2, weight, x, dual, subgradient)
        subgradient, weight = dual @ work.data.H / lambda1, weight * stride
        missed = problem.scores(subgradient)[x == 0].max(initial=0)
        if missed <= 1:
            stride = stride**2
        elif missed > _BAD_MISS:
            stride = min(np.sqrt(stride), SHORTEST_STRIDE)
    return Guess(route, x, dual, subgradient, weight, stride)
