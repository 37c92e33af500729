"""Rough time and memory of a job, from the size of its problems, for batching and for clusters."""

from collections.abc import Sequence
from math import ceil

from sparse_cavity.simulation.experiment import Experiment, Run

INTERPRETER_MEGABYTES = 450


def batch_size(run: Run) -> int:
    """Trials to a job: seconds' worth in a small run, to share the cores, and else minutes'."""
    each = run.experiment.cost().seconds
    seconds = min(max(each * run.trials / 8, 3), 180)
    jobs = max(round(each * run.trials / seconds), 1)
    family = run.experiment.family
    fitting = int(1e8 / (8 * (4 * family.size + family.rows + 8 * len(run.experiment.problems))))
    return max(min(ceil(run.trials / jobs), fitting), 1)


def megabytes(experiment: Experiment) -> int:
    return ceil(INTERPRETER_MEGABYTES + experiment.cost().megabytes)


def table_megabytes(runs: Sequence[Run]) -> int:
    stored = sum(trials * experiment.outcome_megabytes() for experiment, trials in runs)
    return ceil(INTERPRETER_MEGABYTES + 2 * stored)


def minutes(seconds: float) -> int:
    """A limit to ask a scheduler for, with room for a slow node and for compiling."""
    return ceil(5 + 10 * seconds / 60)
