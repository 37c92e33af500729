"""Judge the claims of the thesis, from the CSVs that are published beside the report."""

from pathlib import Path
from typing import Any

from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.provenance import read_evidence
from sparse_cavity.verdicts.report import documents


def run(spec: dict[str, Any], output: Path) -> None:
    """Bundle the report as Markdown and as JSON."""
    texts = documents({name: tables for name, (_, tables) in read_evidence(spec["others"]).items()})
    store.write_files(output, {suffix: text.encode() for suffix, text in texts.items()})
