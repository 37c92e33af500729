"""Draw a batch of trials from their seeds."""

from pathlib import Path
from typing import Any

from sparse_cavity.pipeline import store
from sparse_cavity.simulation.instances import Family


def run(spec: dict[str, Any], output: Path) -> None:
    """Store the signals, the noise and the matrices, where they are small enough."""
    family, trials = Family.model_validate(spec["family"]), store.trials_in(output)
    store.write_arrays(output, family.store(trials))
