"""Every verdict changes under a wrong theory, a wrong claim or a wrong measurement.

faults/FOLDER.yaml lists, for each check in targets/FOLDER/claims.py, edits of the published tables:

    FUNCTION:
      - TARGET.PART: column = expression     # for DataFrame.eval; `;` separates assignments
        OTHER_TARGET: column = expression    # made together with the first

Each fault must turn a verdict into another one that is not "inconclusive", and each row of the
report must be turned by some fault.
"""

from pathlib import Path

import pytest
import yaml
from published import evidence_for

from sparse_cavity.targets.report import checks
from sparse_cavity.verdicts.claim import Evidence

FAULTS = {
    f"{path.stem}.{function}": faults
    for path in Path(__file__).with_name("faults").glob("*.yaml")
    for function, faults in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}


def with_fault(evidence, fault):
    evidence = dict(evidence)
    for file, assignments in fault.items():
        name, _, part = file.partition(".")
        sound, part = evidence[name], part or "main"
        table = sound[part].eval(assignments.replace(";", "\n"), engine="python")
        assert list(table) == list(sound[part]), f"{file} has no such column: {assignments}"
        evidence[name] = Evidence(sound.settings, sound.tables | {part: table})
    return evidence


@pytest.mark.parametrize("check", checks(), ids=lambda check: check.name)
def test_each_verdict_can_change(check):
    evidence = evidence_for(check)
    sound = check.claims(evidence)
    assert not [claim.unmet for claim in sound if claim.unmet], "the defaults must test every claim"
    unmoved = set(range(len(sound)))
    for fault in FAULTS.get(check.name, []):
        pairs = enumerate(zip(sound, check.claims(with_fault(evidence, fault)), strict=True))
        moved = {at for at, (old, new) in pairs if new.verdict not in (old.verdict, "inconclusive")}
        assert moved, f"no verdict notices {fault}"
        unmoved -= moved
    assert not [sound[at].says for at in unmoved], f"these need a fault under {check.name}"


def test_each_fault_belongs_to_a_check():
    assert set(FAULTS) <= {check.name for check in checks()}
