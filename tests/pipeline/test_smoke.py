"""Every target and every example, from nothing, at small sizes."""

import json
import re

import numpy as np
import pytest
from project import Project, jobs_in
from support import ROOT

from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.verdicts.rule import judge

BUILT_IN = built_in()
EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
SMALL = {path.stem: {"size": 60, "trials": 5} for path in EXAMPLES}
CONFIG = "--configfile", ROOT / "tests" / "smoke.yaml", *EXAMPLES, "--config", f"studies={SMALL}"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("smoke with spaces"))
    project.run("extended", *CONFIG)
    return project


@pytest.mark.parametrize("name", [*BUILT_IN, *SMALL])
def test_each_target_has_its_three_files(project, name):
    files = project.published()
    assert b"/FontFile2" in files[f"{name}.pdf"]
    assert files[f"{name}.png"].startswith(b"\x89PNG")
    assert len(project.table(name))


def test_figure_5_5_follows_the_theory(project):
    table = project.table()
    assert list(table)[:6] == ["ratio", "alpha", "theory_mse", "mse", "mse_se", "trials"]
    assert table.certificate.max() <= 1e-6
    below, above = table.query("alpha < 0.3"), table.query("alpha > 0.8")
    np.testing.assert_array_less((below.mse - below.theory_mse).abs(), 4 * below.mse_se)
    assert above.mse.max() < 1e-10


def test_the_fast_solver_gives_the_same_numbers(project, tmp_path):
    fast = Project(tmp_path)
    fast.run("figures/fig5_5.pdf", *CONFIG, "solver=auto")
    np.testing.assert_allclose(fast.table().mse, project.table().mse, rtol=1e-8)


def test_table_5_2(project):
    table = project.table("table5_2")
    assert list(table)[:6] == ["method", "regime", "thesis", "derived", "measured", "verdict"]
    np.testing.assert_allclose(table.measured, [2, 2 / 3, 4 / 3, 1] * 2, atol=0.005)
    assert list(table.verdict) == ["reproduced"] * 6 + ["corrected", "reproduced"]


def test_small_samples_are_inconclusive_and_all_evidence_exists(project):
    files = project.published()
    report = json.loads(files["replication.json"])
    verdicts = {claim["where"]: claim["verdict"] for claim in report["claims"]}
    assert verdicts["Eqs. 5.68, 5.70, 5.72"] == "inconclusive"
    assert verdicts["Remark 4, Fig. 5.4"] == "corrected"
    assert not report["not_built"]
    headings = re.findall(r"^#+ (.*)", (ROOT / "docs" / "findings.md").read_text(), re.MULTILINE)
    anchors = {"", *(heading.lower().replace(" ", "-") for heading in headings)}
    for claim in report["claims"]:
        assert set(claim["evidence"]) <= set(files)
        assert claim["derivation"] in anchors


@pytest.mark.parametrize(
    ("measured", "error", "verdict"),
    [
        (1.0, 0.0, "reproduced"),
        (2.0, 0.01, "corrected"),
        (3.0, 0.0, "not reproduced"),
        (1.0, 0.5, "inconclusive"),
        (1.0, np.nan, "inconclusive"),
    ],
)
def test_verdicts_follow_the_numbers(measured, error, verdict):
    assert judge(measured, claimed=1, tolerance=0.05, corrected=2, error=error) == verdict


def test_a_study_says_where_the_theory_does_not_apply(project):
    applies = project.table("matrices").groupby("ensemble", sort=False).theory_applies.all()
    assert list(applies) == [True, False, False]


def test_nothing_is_left_to_do_and_the_html_report_has_every_figure(project):
    assert jobs_in(project.run(*CONFIG)) == {}
    project.run("extended", "--report", "report.html", *CONFIG)
    page = (project.directory / "report.html").read_text()
    assert all(f"{name}.png" in page for name in BUILT_IN)
    assert page.count("data:image/png") >= len(BUILT_IN)
