"""Judge the claims of the thesis, from the CSVs that are published beside the report."""

from pathlib import Path
from typing import Any

from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.provenance import read_evidence
from sparse_cavity.targets.report import documents


def run(spec: dict[str, Any], output: Path) -> None:
    """Bundle the report as Markdown and as JSON."""
    evidence, earlier, outdated = read_evidence(spec["others"]), spec["earlier"], spec["outdated"]
    try:
        texts = documents(evidence, earlier, outdated)
    except (KeyError, AttributeError):
        # An earlier version's tables can lack a column. Any other fault is raised again below.
        current = {name: evidence[name] for name in evidence if name not in earlier}
        texts = documents(current, [], [*earlier, *outdated])
    store.write_files(output, {suffix: text.encode() for suffix, text in texts.items()})
