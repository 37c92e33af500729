from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.pipeline import store
from sparse_cavity.simulation.instances import Family


def run(spec: dict[str, Any], output: Path) -> None:
    family, trials = Family.model_validate(spec["family"]), store.trials_in(output)
    parts = {"signal": family.signal, "noise": family.noise}
    if 8e-6 * len(trials) * family.rows * family.size <= store.MATRIX_MEGABYTES:
        parts["matrix"] = family.matrix
    arrays = {name: np.array([draw(trial) for trial in trials]) for name, draw in parts.items()}
    store.write_arrays(output, arrays)
