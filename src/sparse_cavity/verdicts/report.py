"""The replication report, as Markdown and as JSON."""

import json
from collections import Counter
from dataclasses import asdict

import pandas as pd

from sparse_cavity.files.tables import Table
from sparse_cavity.verdicts import boundaries, extended, illustrations, scaling
from sparse_cavity.verdicts.claim import Claim

_ALWAYS = (
    boundaries.basis_pursuit,
    boundaries.elastic_net,
    boundaries.figure_5_5,
    scaling.table_5_2,
    scaling.universality,
    scaling.figures_5_6_and_5_7,
)
_ONCE_BUILT = (
    extended.phase_diagram,
    extended.finite_size,
    extended.susceptibility,
    extended.ridge,
    extended.temperature,
    extended.correlated,
    extended.ensembles,
    illustrations.fig2_1,
    illustrations.fig2_2,
    illustrations.fig2_3,
    illustrations.fig2_4,
    illustrations.fig5_1,
)
_INTRODUCTION = """# Replication report

The checkable claims of M. Ramezanali, *Extracting sparse signals from high-dimensional data: a
statistical mechanics approach*, PhD thesis, Rutgers, 2015. Every number and verdict here is
computed from the tables beside this file, at the settings of the config.

- **reproduced**: our numbers agree with the claim.
- **corrected**: they rule it out, and agree with a stated correction. Every correction uses the
  thesis's own method.
- **not reproduced**: they rule it out, and we have no correction that fits.
- **inconclusive**: the sample is too small, or the config lacks the case, to tell.

We had the text of the thesis and no images of its figures. Axes, ranges and unstated parameters
are [our inference](../docs/findings.md#what-we-had-to-infer).
"""


def documents(studies: dict[str, dict[str, Table]]) -> dict[str, str]:
    evidence = {
        name: {part: pd.DataFrame(table) for part, table in tables.items()}
        for name, tables in studies.items()
    }
    checks = [*_ALWAYS, *(check for check in _ONCE_BUILT if check.__name__ in evidence)]
    unbuilt = [check.__name__ for check in _ONCE_BUILT if check not in checks]
    claims = [claim.given_its_sample(evidence) for check in checks for claim in check(evidence)]
    record = {"claims": [asdict(claim) for claim in claims], "not_built": unbuilt}
    text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
    return {"md": _markdown(claims, unbuilt), "json": text}


def _markdown(claims: list[Claim], unbuilt: list[str]) -> str:
    counts = Counter(claim.verdict for claim in claims).most_common()
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts)
    lines = [_INTRODUCTION, f"**Of {len(claims)} claims: {tally}.**"]
    if unbuilt:
        lines += [
            "",
            f"Not built here: {', '.join(unbuilt)}. `snakemake extended` adds their rows.",
        ]
    for title, agreed in (("Where we differ, or cannot tell", False), ("What holds", True)):
        if chosen := [claim for claim in claims if (claim.verdict == "reproduced") == agreed]:
            header = "| Where | The thesis says | We get | Tolerance | Verdict | Evidence |"
            lines += ["", f"## {title}", "", header, "| --- " * 6 + "|", *map(_row, chosen)]
    return "\n".join([*lines, ""])


def _row(claim: Claim) -> str:
    links = [f"[{file}]({file})" for file in claim.evidence]
    links += [f"[notes](../docs/findings.md#{claim.derivation})"] * bool(claim.derivation)
    cells = claim.where, claim.says, claim.found, claim.tolerance, f"**{claim.verdict}**"
    return f"| {' | '.join(cells)} | {', '.join(links)} |"
