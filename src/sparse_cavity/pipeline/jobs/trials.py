"""List every trial of a study."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sparse_cavity.files.tables import rows, to_csv
from sparse_cavity.pipeline import store
from sparse_cavity.studies.study import Common
from sparse_cavity.studies.trials import trial_columns

_ROWS_AT_ONCE = 10_000  # a row as a dict takes ten times the memory of its text


def run(spec: dict[str, Any], output: Path) -> None:
    """Bundle a CSV with a row for each point and trial."""
    study = resolve_name(spec["study"]).model_validate(spec["settings"])
    results = {key: store.gather(run["name"], run["trials"]) for key, run in spec["runs"].items()}
    columns, pieces = trial_columns(study, Common(*spec["common"]), results), []
    for start in range(0, len(columns["trial"]), _ROWS_AT_ONCE):
        some = {name: column[start : start + _ROWS_AT_ONCE] for name, column in columns.items()}
        text = to_csv(rows(**some)).encode()
        pieces.append(text.partition(b"\n")[2] if start else text)
    store.write_files(output, {"trials.csv": b"".join(pieces)})
