from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from sparse_cavity.files.tables import to_csv
from sparse_cavity.pipeline import store
from sparse_cavity.plotting.style import DEFAULT, drawn, render


def run(spec: dict[str, Any], output: Path) -> None:
    study = store.read_json(store.path_of("tables", spec["tables"]))
    module = import_module(spec["plot"])
    frames = {part: pd.DataFrame(table) for part, table in study["tables"].items()}
    drawing = drawn(module.draw, frames, study["settings"], DEFAULT)
    texts = module.documents(frames) if hasattr(module, "documents") else {}
    for part, table in study["tables"].items():
        texts["csv" if part == "main" else f"{part}.csv"] = to_csv(table)
    pictures = {suffix: render(drawing, suffix) for suffix in ("pdf", "png")}
    store.write_files(output, pictures | {suffix: text.encode() for suffix, text in texts.items()})
