"""Gather the claims of every target into the replication report."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.targets.unchecked import UNCHECKED
from sparse_cavity.verdicts.claim import Check, Evidence
from sparse_cavity.verdicts.report import Report


def checks() -> list[Check]:
    """Every function marked with `check`, in the `claims.py` of any target's folder."""
    modules = dict.fromkeys(target.claims for target in built_in().values() if target.claims)
    found = (value for module in modules for value in vars(import_module(module)).values())
    return [value for value in found if isinstance(value, Check)]


def documents(
    evidence: Mapping[str, tuple[Any, Any]],
    earlier: Sequence[str] = (),
    outdated: Sequence[str] = (),
) -> dict[str, str]:
    """The texts of replication.md and replication.json, by suffix.

    Parameters
    ----------
    evidence
        For each target that is built, its settings and its tables as DataFrames.
    earlier
        Those of them that an earlier version of the code built.
    outdated
        Targets left out of `evidence` because their figures are for other settings.
    """
    built = {name: Evidence(*pair) for name, pair in evidence.items()}
    claims = [claim for check in checks() for claim in check.claims(built)]
    not_built = [name for name in built_in() if name not in built]
    report = Report(claims, UNCHECKED, not_built, outdated, earlier)
    return {"md": report.markdown(), "json": report.json()}
