from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.pipeline import store


def run(spec: dict[str, Any], output: Path) -> None:
    study = resolve_name(spec["study"]).model_validate(spec["settings"])
    theory = store.read_json(store.path_of("theory", spec["theory"]))
    results = {label: _gather(**run) for label, run in spec["runs"].items()}
    store.write_json(
        output, {"settings": spec["settings"], "tables": study.tables(theory, results)}
    )


def _gather(key: str, trials: int, batch: int) -> dict[str, Array]:
    """Each of the first `trials` exactly once, however they were batched."""
    pieces, done = [], 0
    for held in store.cover(key, trials, batch):
        arrays = store.read_arrays(store.batch_path("solve", key, held))
        wanted = slice(done - held.start, trials - held.start)
        pieces.append({name: array[wanted] for name, array in arrays.items()})
        done = held.stop
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
