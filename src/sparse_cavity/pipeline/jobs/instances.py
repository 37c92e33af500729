"""Draw a batch of trials from their seeds."""

from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.pipeline import store
from sparse_cavity.simulation.instances import Family


def run(spec: dict[str, Any], output: Path) -> None:
    """Store the signals and the noise, and the matrices if they are small arrays."""
    family, trials = Family.model_validate(spec["family"]), store.trials_in(output)
    parts = {"signal": family.signal, "noise": family.noise}
    small = 8e-6 * len(trials) * family.rows * family.size <= store.MATRIX_MEGABYTES
    if small and isinstance(family.matrix(trials[0]), np.ndarray):
        parts["matrix"] = family.matrix
    arrays = {name: np.array([draw(trial) for trial in trials]) for name, draw in parts.items()}
    store.write_arrays(output, arrays)
