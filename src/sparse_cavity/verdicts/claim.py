"""One row of the report, and the checks that give rows."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import pandas as pd

from sparse_cavity.verdicts.rule import Verdict

Kind = Literal["simulation", "numerics", "algebra"]


@dataclass(frozen=True)
class Evidence:
    """What one target published. `evidence[part]` is a table, and "main" is NAME.csv.

    Attributes
    ----------
    settings
        Its config section, with the defaults filled in.
    tables
        Its CSVs, by part.
    """

    settings: Mapping[str, Any]
    tables: Mapping[str, pd.DataFrame]

    def __getitem__(self, part: str) -> pd.DataFrame:
        return self.tables[part]


@dataclass(frozen=True)
class Claim:
    """A statement of the thesis, beside what we find.

    Attributes
    ----------
    where, says, found, tolerance
        The cells of its row.
    outcome
        What the numbers say. It is the `verdict` only if all `needs` are met.
    evidence
        Files in `figures/`.
    derivation
        A section of docs/findings.md.
    kind
        Of the evidence that decides it: solved random instances, the theory's equations solved by
        computer, or a derivation.
    needs
        The settings that can test it, in words, each with whether this run has them.
    illustration
        Whether it is a textbook fact that the thesis only illustrates. Those are counted apart.
    """

    where: str
    says: str
    found: str
    tolerance: str
    outcome: Verdict
    evidence: tuple[str, ...]
    derivation: str = ""
    _: KW_ONLY
    kind: Kind
    needs: Mapping[str, Any] = field(default_factory=dict)
    illustration: bool = False

    @property
    def unmet(self) -> list[str]:
        """The `needs` that this run's settings lack."""
        return [need for need, met in self.needs.items() if not met]

    @property
    def verdict(self) -> Verdict:
        """The `outcome`, or inconclusive at settings that cannot test the claim."""
        return "inconclusive" if self.unmet else self.outcome


Rows = Callable[..., Claim | Iterable[Claim]]


@dataclass(frozen=True)
class Check:
    """A function that gives one claim or several, from the `Evidence` of each of `targets`."""

    rows: Rows
    targets: tuple[str, ...]
    optional: tuple[str, ...]

    @property
    def name(self) -> str:
        """FOLDER.FUNCTION."""
        return f"{self.rows.__module__.split('.')[-2]}.{self.rows.__name__}"

    def claims(self, evidence: Mapping[str, Evidence]) -> list[Claim]:
        """Its rows of the report: none, if one of `targets` is not built."""
        if not all(target in evidence for target in self.targets):
            return []
        found = self.rows(*map(evidence.get, (*self.targets, *self.optional)))
        return [found] if isinstance(found, Claim) else list(found)


def check(*targets: str, optional: tuple[str, ...] = ()) -> Callable[[Rows], Check]:
    """Mark a function of a target's `claims.py` as giving rows of the report.

    Parameters
    ----------
    *targets
        The function takes the `Evidence` of each, in this order, and runs only if all are built.
    optional
        It takes these next, with None for any that is not built.
    """
    return lambda rows: Check(rows, targets, optional)
