"""The replication report, as Markdown and as JSON."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sparse_cavity.verdicts.claim import Claim

_INTRODUCTION = """# Replication report

The checkable claims of M. Ramezanali, *Extracting sparse signals from high-dimensional data: a
statistical mechanics approach*, PhD thesis, Rutgers, 2015. "The paper" is M. Ramezanali,
P. P. Mitra and A. M. Sengupta, *Critical behavior and universality classes for an algorithmic phase
transition in sparse reconstruction*, arXiv:1509.08995, of which we test the abstract. Every number
and verdict here is computed from the tables beside this file, at the settings of the config.

- **reproduced**: our numbers agree with the claim.
- **corrected**: they rule it out, and agree with a stated correction. Every correction uses the
  thesis's own method.
- **not reproduced**: they rule it out, and we have no correction that fits.
- **inconclusive**: we cannot tell. Each row names the settings that can test it, and is
  inconclusive at any others.

The evidence is **simulation** (random instances, solved without the theory), **numerics** (the
theory's equations, solved by computer) or **algebra** (a derivation in the notes, with a numerical
check). Only simulation tests the theory itself.

We had the text of the thesis and no images of its figures. Axes, ranges and unstated parameters
are [our inference](../docs/findings.md#what-we-had-to-infer).
"""
_COLUMNS = "Where", "The thesis says", "We get", "Tolerance", "Needs", "Verdict", "Evidence"


@dataclass(frozen=True)
class Report:
    """The claims, and what the report leaves out.

    Attributes
    ----------
    unchecked
        Statements of the thesis that no claim covers, each with the reason.
    not_built
        Targets whose rows are missing.
    outdated
        Those of `not_built` whose figures exist, but for other settings.
    earlier
        Targets whose tables come from an earlier version of the code. Their rows have no links.
    """

    claims: Sequence[Claim]
    unchecked: Mapping[str, str]
    not_built: Sequence[str] = ()
    outdated: Sequence[str] = ()
    earlier: Sequence[str] = ()

    def json(self) -> str:
        """The text of replication.json."""
        record = {
            "claims": [self._record(claim) for claim in self.claims],
            "not_built": list(self.not_built),
            "outdated": list(self.outdated),
            "earlier": list(self.earlier),
            "unchecked": [{"what": what, "why": why} for what, why in self.unchecked.items()],
        }
        return json.dumps(record, indent=2, ensure_ascii=False) + "\n"

    def markdown(self) -> str:
        """The text of replication.md."""
        own = [claim for claim in self.claims if not claim.illustration]
        textbook = [claim for claim in self.claims if claim.illustration]
        sections = {
            "Where we differ, or cannot tell": [c for c in own if c.verdict != "reproduced"],
            "What holds": [claim for claim in own if claim.verdict == "reproduced"],
            "Textbook illustrations": textbook,
        }
        summary = f"**Of {len(own)} claims: {_tally([claim.verdict for claim in own])}.**"
        summary += f" By kind of evidence: {_tally([claim.kind for claim in own])}."
        if textbook:
            verdicts = _tally([claim.verdict for claim in textbook])
            summary += f" Counted apart are {len(textbook)} textbook illustrations: {verdicts}."
        blocks = [_INTRODUCTION.rstrip(), summary, *self._notices()]
        for title, claims in sections.items():
            if claims:
                blocks += [f"## {title}", _table(_COLUMNS, [self._cells(c) for c in claims])]
        blocks += ["## Left unchecked", _table(("What", "Why"), list(self.unchecked.items()))]
        return "\n\n".join(blocks) + "\n"

    def _notices(self) -> list[str]:
        absent = [name for name in self.not_built if name not in self.outdated]
        notices = {
            "**This report is incomplete.** The figures of {} were made with other settings, so "
            "their rows are left out. `snakemake extended` restores them.": self.outdated,
            "Not built here: {}. `snakemake extended` adds their rows.": absent,
            "The rows of {} come from an earlier version of the code, at today's settings. "
            "`snakemake extended` recomputes them.": self.earlier,
        }
        return [text.format(", ".join(names)) for text, names in notices.items() if names]

    def _files(self, claim: Claim) -> list[str]:
        absent = {*self.earlier, *self.not_built}
        return [file for file in claim.evidence if file.split(".")[0] not in absent]

    def _record(self, claim: Claim) -> dict[str, Any]:
        record = {key: getattr(claim, key) for key in ("where", "says", "found", "tolerance")}
        return record | {
            "verdict": claim.verdict,
            "evidence": self._files(claim),
            "derivation": claim.derivation,
            "kind": claim.kind,
            "illustration": claim.illustration,
            "needs": list(claim.needs),
            "unmet": claim.unmet,
        }

    def _cells(self, claim: Claim) -> tuple[str, ...]:
        links = [f"[{file}]({file})" for file in self._files(claim)]
        links += [f"[notes](../docs/findings.md#{claim.derivation})"] * bool(claim.derivation)
        verdict = f"**{claim.verdict}**"
        if claim.unmet:
            verdict += f": this run lacks {'; '.join(claim.unmet)}"
        needs = "; ".join(claim.needs) or "any settings"
        evidence = ", ".join([claim.kind, *links])
        return claim.where, claim.says, claim.found, claim.tolerance, needs, verdict, evidence


def _tally(words: Sequence[str]) -> str:
    return ", ".join(f"{count} {word}" for word, count in Counter(words).most_common()) or "none"


def _table(header: Sequence[str], body: Sequence[Sequence[str]]) -> str:
    rows = [header, ["---"] * len(header), *body]
    return "\n".join(f"| {' | '.join(c.replace('|', '∣') for c in row)} |" for row in rows)
