"""Rough time and memory, from the size of a problem. They set batches and a cluster's limits."""

from typing import NamedTuple

from sparse_cavity.simulation.problem import Problem


class Cost(NamedTuple):
    """What some work needs on one core, besides the interpreter and its libraries."""

    seconds: float
    megabytes: float


def _entries(problem: Problem) -> int:
    """How many numbers H takes to hold, or what a transform's work space comes to."""
    if problem.ensemble.fast:
        return 12 * problem.size
    if not problem.ensemble.dense:
        return 2 * problem.ensemble.matrix.nnz + 10 * problem.size
    return problem.measurements * problem.size


def drawing_cost(problem: Problem) -> Cost:
    """Drawing one instance, and keeping its matrix beside the solver's copies of it."""
    entries = _entries(problem)
    return Cost(1e-4 + 1e-8 * entries, 5 * 8e-6 * entries)


def solving_cost(problem: Problem, solver: str) -> Cost:
    """One solve. The factors are fitted to timings from N = 100 to 4000."""
    rows, size = problem.measurements, problem.size
    if not problem.ensemble.dense:
        # At the boundary, the iterations grow as one over the root of λ1σ².
        iterations = 15 / max(problem.lambda1 * problem.sigma2, 1e-4) ** 0.5
        return Cost(2e-9 * iterations * _entries(problem), 0)
    if solver == "cvxopt":
        seconds = 2e-3 + 4e-10 * rows * min(rows, size) * size
    else:
        seconds = 2e-4 + 8e-9 * rows * size * (1 + size / 1500)
        seconds *= 3 if solver == "homotopy" else 1
    # A ridge term lets the support outgrow M. It has a Gram matrix, a factor and a spare copy.
    support = size if problem.lambda1 and problem.lambda2 else min(1.5 * rows, size)
    return Cost(seconds, 3 * 8e-6 * support**2)


def in_turn(*costs: Cost) -> Cost:
    """One step after another: times add up, and memory is reused."""
    return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
