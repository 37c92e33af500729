"""Which guess is cheapest for a problem, by its shape and its depth λ1σ²/λ_max."""

import numpy as np

from sparse_cavity.solvers.active_set.finish import SHORTEST_STRIDE, Minimiser
from sparse_cavity.solvers.active_set.standard_form import StandardForm
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.guesses.column_descent import column_descent
from sparse_cavity.solvers.guesses.descent import descent_guess
from sparse_cavity.solvers.guesses.guess import Guess
from sparse_cavity.solvers.guesses.messages import message_guess

FEW_COLUMNS = 400
"""Up to here, the whole Gram matrix costs less than growing a working set."""
ABOVE_PEAK = 1.001
"""A path from zero starts this far above λ_max, so that no variable starts at its threshold."""

# Coordinate descent crawls below this depth.
_DESCENT_FLOOR = 3e-3
# On a wide matrix, message passing already wins below this one.
_WIDE_MESSAGE_CEILING = 0.05
# With fewer rows for each column, the support is small, and passes over all of H cost the most.
_LEAST_MESSAGE_ALPHA = 0.2
# From this many rows for each column, the Gram matrix is well enough conditioned for descent alone.
_TALL_ALPHA = 2
# Descent to the certificate costs as much as the Gram matrix of √(this·N) columns.
_COLUMN_DESCENT_COST = 150


def cheapest_guess(work: WorkingSet, problem: StandardForm) -> Guess | Minimiser:
    """A guess for `method="auto"`, or the certified answer if descent alone has reached it."""
    data, weight = problem.data, problem.lambda1 * problem.sigma2
    depth = weight / problem.peak
    ceiling = _WIDE_MESSAGE_CEILING if data.rows < data.size else _DESCENT_FLOOR
    messages_pay = depth < ceiling and data.rows >= _LEAST_MESSAGE_ALPHA * data.size
    if messages_pay and (guess := message_guess(problem)):
        return guess
    if depth <= _DESCENT_FLOOR:
        return zero_guess(work, problem)
    x = np.zeros(data.size)
    if data.rows >= _TALL_ALPHA * data.size and data.size > _COLUMN_DESCENT_COST:
        moving = np.count_nonzero(problem.scores(problem.correlation / weight) > 1)
        if moving**2 > _COLUMN_DESCENT_COST * data.size and (answer := column_descent(problem, x)):
            return answer
    return descent_guess(work, problem, x)


def zero_guess(work: WorkingSet, problem: StandardForm) -> Guess:
    """x = 0 just above λ_max, from which the finishing step follows the whole path."""
    data = problem.data
    top = ABOVE_PEAK * problem.peak
    if not problem.plain:
        top *= max(problem.scores(problem.correlation / problem.peak).max(), 1.0)
    if data.size <= FEW_COLUMNS:
        work.admit_all()
    x, dual = np.zeros(data.size), np.zeros(data.rows)
    return Guess("homotopy", x, dual, problem.correlation / top, top, SHORTEST_STRIDE)
