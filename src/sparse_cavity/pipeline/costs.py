"""Rough time and memory of a job, from the size of its problems, for batching and for clusters."""

from collections.abc import Sequence
from math import ceil, log2

from sparse_cavity.simulation.experiment import Experiment, Run
from sparse_cavity.simulation.instances import Family

INTERPRETER_MEGABYTES = 450


def _solve_seconds(rows: int, size: int, solver: str) -> float:
    if solver == "cvxopt":
        return 2e-3 + 4e-10 * rows * min(rows, size) * size
    return (2e-4 + 8e-9 * rows * size * (1 + size / 1500)) * (3 if solver == "homotopy" else 1)


def trial_seconds(experiment: Experiment) -> float:
    size, kind = experiment.family.size, experiment.kind
    seconds = 1e-4 + 1e-8 * experiment.family.rows * size
    for point in experiment.points:
        rows = point.measurements
        if kind == "thermal":
            seconds += (1 + 3 * experiment.sweeps) * (1e-4 + 3e-11 * size**3)
        elif kind == "threshold":
            seconds += 2 * log2(size + 1) * _solve_seconds(rows // 2, size, experiment.solver)
        else:
            seconds += _solve_seconds(rows, size, experiment.solver)
            seconds += 2e-10 * min(rows, size) ** 3 * (kind != "errors")
    return seconds


def batch_size(run: Run) -> int:
    """Trials to a job: seconds' worth in a small run, to share the cores, and else minutes'."""
    each = trial_seconds(run.experiment)
    seconds = min(max(each * run.trials / 8, 3), 180)
    jobs = max(round(each * run.trials / seconds), 1)
    family = run.experiment.family
    fitting = int(1e8 / (8 * (4 * family.size + family.rows + 8 * len(run.experiment.points))))
    return max(min(ceil(run.trials / jobs), fitting), 1)


def matrix_megabytes(family: Family) -> float:
    return 8e-6 * family.rows * family.size


def megabytes(experiment: Experiment) -> int:
    """The drawn matrix, H, the solver's copies, and its Gram matrix and factor."""
    family = experiment.family
    dense = experiment.kind == "thermal" or any(p.lambda1 and p.lambda2 for p in experiment.points)
    support = family.size if dense else min(1.5 * family.rows, family.size)
    squares = 6 if experiment.kind == "thermal" else 3
    draws = 5 * experiment.sweeps * family.size
    working = 5 * matrix_megabytes(family) + 8e-6 * (squares * support**2 + draws)
    return ceil(INTERPRETER_MEGABYTES + working)


def table_megabytes(runs: Sequence[Run]) -> int:
    numbers = sum(
        trials
        * len(experiment.points)
        * (8 + 8 * experiment.family.size * (experiment.kind == "vectors"))
        for experiment, trials in runs
    )
    return ceil(INTERPRETER_MEGABYTES + 16e-6 * numbers)


def minutes(seconds: float) -> int:
    """A limit to ask a scheduler for, with room for a slow node and for compiling."""
    return ceil(5 + 10 * seconds / 60)
