"""Run the job that a spec describes."""

import sys
from importlib import import_module
from pathlib import Path

from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.fingerprint import source_hash


def main(spec_file: str, *outputs: str) -> None:
    try:
        spec = store.read_json(Path(spec_file))
        if source_hash(spec["code"]) != spec["source"]:
            sys.exit("The code has changed since this run was planned: run the command again.")
        for module in spec["code"]:
            import_module(f"sparse_cavity.{module}")
        import_module(f"sparse_cavity.{spec['code'][0]}").run(spec, *map(Path, outputs))
    except (ConvergenceError, store.DamagedFile) as error:
        sys.exit(str(error))
