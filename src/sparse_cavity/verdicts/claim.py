"""One row of the report."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from sparse_cavity.verdicts.rule import Verdict, judge

# For each study, its tables.
Evidence = dict[str, dict[str, pd.DataFrame]]


@dataclass(frozen=True)
class Claim:
    where: str
    says: str
    found: str
    tolerance: str
    verdict: Verdict
    evidence: tuple[str, ...]
    """Files in `figures/`."""
    derivation: str = ""
    """A section of docs/findings.md."""

    def given_its_sample(self, evidence: Evidence) -> "Claim":
        """A standard error from a handful of trials is itself too uncertain to judge by."""
        tables = [t for file in self.evidence for t in evidence[file.split(".")[0]].values()]
        few = any(table.trials.min() < 10 for table in tables if "trials" in table)
        statistical = "standard errors" in self.tolerance
        return replace(self, verdict="inconclusive") if few and statistical else self


def together(*verdicts: Verdict) -> Verdict:
    """The verdict of several lines of evidence. A correction needs all of them."""
    if len(set(verdicts)) == 1:
        return verdicts[0]
    return "inconclusive" if "inconclusive" in verdicts else "not reproduced"


def listed(values: Iterable[float], form: str = ".4f") -> str:
    return ", ".join(format(value, form) for value in values) or "nothing"


def follows(rows: pd.DataFrame, name: str, share: float, error: Any = None) -> tuple[Verdict, str]:
    """Whether the simulated `name` is within `share` of its theory, and the largest miss."""
    theory, error = rows[f"theory_{name}"], rows[f"{name}_se"] if error is None else error
    miss = (rows[name] / theory - 1).abs().max()
    verdict = judge(rows[name], theory, share * theory, error=error)
    return verdict, f"within {miss:.1%} of the theory at {len(rows)} points"


def threshold_error(rows: pd.DataFrame) -> Any:
    """A measured α_c also sits about one measurement away from its limit for N → ∞."""
    return (rows.alpha_c_se**2 + 1 / rows["size"] ** 2) ** 0.5


def within(tolerance: str) -> str:
    return f"{tolerance} + 3 standard errors"
