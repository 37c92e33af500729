"""Set a study's simulations beside its theory."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.provenance import read_evidence


def run(spec: dict[str, Any], output: Path) -> None:
    """Store the tables to draw and to publish."""
    study = resolve_name(spec["study"]).model_validate(spec["settings"])
    theory = store.read_json(store.path_of("theory", dict(spec["needs"])["theory"]))["tables"]
    results = {key: store.gather(run["name"], run["trials"]) for key, run in spec["runs"].items()}
    tables = study.extend(study.tables(theory, results), read_evidence(spec["others"]))
    store.write_json(output, {"tables": tables})
