from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.pipeline import store
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.trials import run_trial


def run(spec: dict[str, Any], output: Path) -> None:
    experiment, trials = Experiment.restore(spec["experiment"]), store.trials_in(output)
    drawn = store.read_arrays(store.batch_path("instances", spec["instances"], trials))
    outcomes = []
    for at, trial in enumerate(trials):
        matrix = drawn["matrix"][at] if "matrix" in drawn else experiment.family.matrix(trial)
        instance = Instance(matrix, drawn["signal"][at], drawn["noise"][at])
        try:
            outcomes.append(run_trial(experiment, trial, instance))
        except ConvergenceError as error:
            raise ConvergenceError(
                f"{error}\nTo reproduce it, run this in Python from the same directory:\n"
                "  from sparse_cavity.pipeline.jobs.solve import replay\n"
                f"  replay({output.parent.name!r}, trial={trial})"
            ) from error
        print(f"trial {trial} solved: {at + 1} of {len(trials)}", flush=True)
    arrays = {name: np.array([outcome[name] for outcome in outcomes]) for name in outcomes[0]}
    store.write_arrays(output, arrays)


def replay(key: str, trial: int) -> dict[str, np.ndarray]:
    """One trial of a solve job, drawn again from its seed."""
    spec = store.read_json(store.path_of("specs", key))
    return run_trial(Experiment.restore(spec["experiment"]), trial)
