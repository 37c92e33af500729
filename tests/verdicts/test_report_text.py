import json
import re
from pathlib import Path

from published import published

from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.targets.report import documents
from sparse_cavity.verdicts.claim import Claim
from sparse_cavity.verdicts.report import Report

RELEASED_KEYS = ["where", "says", "found", "tolerance", "verdict", "evidence", "derivation"]


def claim(outcome="reproduced", **details):
    cells = "Eq. 1", "|x| is 1.", "It is.", "0.1"
    return Claim(*cells, outcome, ("a.png", "b.png"), **{"kind": "numerics"} | details)


def test_unmet_needs_make_a_row_inconclusive_and_are_shown():
    report = Report([claim("not reproduced", needs={"N ≥ 100": False, "no noise": True})], {})
    assert "| N ≥ 100; no noise | **inconclusive**: this run lacks N ≥ 100 |" in report.markdown()
    (row,) = json.loads(report.json())["claims"]
    assert (row["verdict"], row["unmet"]) == ("inconclusive", ["N ≥ 100"])
    assert list(row)[:7] == RELEASED_KEYS


def test_illustrations_are_counted_apart():
    claims = [claim(), claim("corrected", kind="simulation"), claim(illustration=True)]
    text = Report(claims, {}).markdown()
    assert "Of 2 claims: 1 reproduced, 1 corrected." in text
    assert "1 numerics, 1 simulation" in text
    assert "1 textbook illustrations: 1 reproduced" in text


def test_a_bar_in_a_cell_does_not_split_it():
    text = Report([claim()], {}).markdown()
    assert [line.count("|") for line in text.splitlines() if "Eq. 1" in line] == [8]


def test_missing_rows_are_announced_and_stale_figures_are_not_linked():
    text = Report([claim()], {}, ["c", "d"], outdated=["c"], earlier=["a"]).markdown()
    assert "**This report is incomplete.** The figures of c were" in text
    assert "Not built here: d." in text
    assert "The rows of a come from an earlier version" in text
    assert "b.png" in text
    assert "a.png" not in text


def report_of(names):
    evidence = {name: (published(name).settings, published(name).tables) for name in names}
    return json.loads(documents(evidence)["json"])


def test_a_bare_run_names_what_it_lacks_and_links_to_nothing_unbuilt():
    extended = [name for name, target in built_in().items() if target.study.extended]
    report = report_of(set(built_in()) - set(extended))
    assert report["not_built"] == extended
    linked = {file.split(".")[0] for row in report["claims"] for file in row["evidence"]}
    assert linked
    assert not linked & set(extended)


def test_every_note_that_a_row_cites_exists():
    notes = (Path(__file__).parents[2] / "docs" / "findings.md").read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.*)", notes, re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
    assert {row["derivation"] for row in report_of(built_in())["claims"]} <= {"", *anchors}
