from pathlib import Path
from typing import Any

from sparse_cavity.pipeline import store
from sparse_cavity.targets.report import documents


def run(spec: dict[str, Any], output: Path) -> None:
    keys = spec["tables"].items()
    studies = {name: store.read_json(store.path_of("tables", key))["tables"] for name, key in keys}
    store.write_files(
        output, {suffix: text.encode() for suffix, text in documents(studies).items()}
    )
