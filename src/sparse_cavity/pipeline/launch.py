"""Run the job that a spec describes."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.fingerprint import Sources, installed_version


def main(spec_file: str, *outputs: str) -> None:
    """Run a job, unless its code or its libraries are not those that its key describes."""
    try:
        spec = store.read_json(Path(spec_file))
        _check_environment(spec)
        for module in spec["code"]:
            import_module(module)
        import_module(spec["code"][0]).run(spec, *map(Path, outputs))
    except (ConvergenceError, store.DamagedFile) as error:
        sys.exit(str(error))


def _check_environment(spec: dict[str, Any]) -> None:
    if Sources(store.read_outlines()).digest(spec["code"]) != spec["source"]:
        sys.exit("The code has changed since this run was planned: run the command again.")
    for library, planned in spec["libraries"].items():
        if installed_version(library) != planned:
            sys.exit(
                f"This job was planned for {library} {planned}, but {sys.executable} has "
                f"{installed_version(library)}. Run the command again, and if that does not help, "
                "see that the jobs' environment is not mixed with another through PYTHONPATH."
            )
