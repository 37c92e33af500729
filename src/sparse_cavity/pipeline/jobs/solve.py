"""Solve a batch of trials at every problem of an experiment."""

from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.pipeline import store
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.trials import run_trial, stacked


def run(spec: dict[str, Any], output: Path) -> None:
    """Store every measure of every trial, or fail at the first that is not certified."""
    experiment, trials = Experiment.restore(spec["experiment"]), store.trials_in(output)
    ((stage, name),) = spec["needs"]
    drawn = store.read_arrays(store.batch_path(stage, name, trials))
    outcomes = []
    for at, trial in enumerate(trials):
        instance = experiment.instance(trial, {part: drawn[part][at] for part in drawn})
        try:
            outcomes.append(run_trial(experiment, trial, instance))
        except ConvergenceError as error:
            raise ConvergenceError(
                f"{error}\nTo reproduce it, run this in Python from the same directory:\n"
                "  from sparse_cavity.pipeline.jobs.solve import replay\n"
                f"  replay({output.parent.name!r}, trial={trial})"
            ) from error
        print(f"trial {trial} solved: {at + 1} of {len(trials)}", flush=True)
    store.write_arrays(output, stacked(outcomes))


def replay(name: str, trial: int) -> dict[str, np.ndarray]:
    """One trial of the entry `results/solve/NAME`, drawn again from its seed."""
    spec = store.read_json(store.spec_path("solve", name))
    return run_trial(Experiment.restore(spec["experiment"]), trial)
