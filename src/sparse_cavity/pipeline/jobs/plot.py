"""Draw a study's tables."""

from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from sparse_cavity.files.tables import to_csv
from sparse_cavity.model.style import Style
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.provenance import with_record
from sparse_cavity.plotting.style import drawn, render


def run(spec: dict[str, Any], output: Path) -> None:
    """Bundle the pictures, the CSVs, any other documents, and the record of their origin."""
    tables = store.read_json(store.path_of("tables", dict(spec["needs"])["tables"]))["tables"]
    module, origin = import_module(spec["plot"]), spec["origin"]
    style = Style.model_validate(origin["style"])
    frames = {part: pd.DataFrame(table) for part, table in tables.items()}
    drawing = drawn(module.draw, frames, origin["settings"], style)
    files = {kind: render(drawing, kind, style) for kind in ["pdf", "png", *["svg"] * style.svg]}
    texts = module.documents(frames) if hasattr(module, "documents") else {}
    for part, table in tables.items():
        texts["csv" if part == "main" else f"{part}.csv"] = to_csv(table)
    files |= {suffix: text.encode() for suffix, text in texts.items()}
    store.write_files(output, with_record(files, origin))
