"""From the costs that studies declare to batches, and to what a job asks of a cluster."""

from collections.abc import Sequence
from math import ceil

from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.instances import STORED_MEGABYTES

# What any job spends on starting Python and loading its libraries.
STARTUP = Cost(seconds=1.0, megabytes=450)
# A small run is split up to share the cores, but not into jobs that are mostly start-up. A large
# one has jobs that are worth a place in a cluster's queue, and cheap to lose.
_JOBS_PER_RUN, _SHORTEST_SECONDS, _LONGEST_SECONDS = 8, 3, 180
_BATCH_MEGABYTES = 100  # of outcomes, which a job holds until it ends
_COPIES = 3  # of a batch's arrays, as they are stacked and then written
INSTANCES = Cost(seconds=0, megabytes=_COPIES * 3 * STORED_MEGABYTES)  # matrix, signal and noise
_SLOW_NODE = 10  # times the estimate
_COMPILING_MINUTES = 5


def batch_size(run: Run) -> int:
    """How many trials of a run go to one job."""
    experiment, trials = run
    total = experiment.cost().seconds * trials
    seconds = min(max(total / _JOBS_PER_RUN, _SHORTEST_SECONDS), _LONGEST_SECONDS)
    jobs = max(round(total / seconds), 1)
    fitting = int(_BATCH_MEGABYTES / experiment.outcome_megabytes())
    return max(min(ceil(trials / jobs), fitting), 1)


def solve_cost(each: Cost, trials: int) -> Cost:
    """A batch of `trials` that cost `each`."""
    return Cost(
        trials * each.seconds, each.megabytes + INSTANCES.megabytes + _COPIES * _BATCH_MEGABYTES
    )


def megabytes(cost: Cost) -> int:
    """The memory of a job that does this work."""
    return ceil(STARTUP.megabytes + cost.megabytes)


def table_megabytes(runs: Sequence[Run]) -> int:
    """The memory of the job that joins the batches of `runs`."""
    stored = sum(trials * experiment.outcome_megabytes() for experiment, trials in runs)
    return megabytes(Cost(0, 2 * stored))


def minutes(cost: Cost) -> int:
    """A time limit to ask a scheduler for."""
    return ceil(_COMPILING_MINUTES + _SLOW_NODE * cost.seconds / 60)


def duration(seconds: float) -> str:
    """A rough time in words, such as "3.5 hours"."""
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{float(f'{seconds / length:.2g}'):,g} {unit}"
    return f"{seconds:.0f} seconds"
