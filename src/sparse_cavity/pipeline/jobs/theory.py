"""Compute all of a study that needs no simulation."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sparse_cavity.pipeline import store


def run(spec: dict[str, Any], output: Path) -> None:
    """Store the study's tables of theory."""
    study = resolve_name(spec["study"]).model_validate(spec["settings"])
    store.write_json(output, {"tables": study.theory()})
