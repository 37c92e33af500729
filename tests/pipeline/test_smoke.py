"""Every target and every example, from nothing, at small sizes."""

import json
import re
import shutil

import numpy as np
import pytest
from project import Project
from support import ROOT

from sparse_cavity.plotting.style import render
from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.workbench.load import load

BUILT_IN = built_in()
EXTENDED = [name for name, target in BUILT_IN.items() if target.study.extended]
EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
SMALL = {path.stem: {"size": 60, "trials": 5} for path in EXAMPLES}
CONFIG = "--configfile", ROOT / "tests" / "smoke.yaml", *EXAMPLES, "--config", f"studies={SMALL}"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("smoke with spaces"))
    project.compute_here("extended", *CONFIG)
    assert project.jobs("extended", *CONFIG).keys() == {"publish", "extended"}
    return project


@pytest.fixture
def clone(project, tmp_path):
    """As after a bare run in a fresh clone: the extended figures are there, with no cache."""
    clone = project.copy(tmp_path / "clone")
    for name in EXTENDED:
        for entry in clone.directory.glob(f"results/*/{name}-*"):
            entry.unlink()
    shutil.rmtree(clone.directory / ".snakemake")
    return clone


@pytest.mark.parametrize("name", [*BUILT_IN, *SMALL])
def test_each_target_is_published_and_can_be_loaded_and_drawn_again(project, name):
    files, result = project.published(), load(name, project.directory)
    assert b"/FontFile2" in files[f"{name}.pdf"]
    assert files[f"{name}.png"].startswith(b"\x89PNG")
    assert len(result.summary)
    assert render(result.plot(), "pdf", result.style) == files[f"{name}.pdf"]
    assert len(result.trials) or not result.study.runs(result.common)


def test_figure_5_5_follows_the_theory(project):
    table = project.table()
    assert list(table)[:6] == ["ratio", "alpha", "theory_mse", "mse", "mse_se", "trials"]
    assert table.certificate.max() <= 1e-6
    below, above = table.query("alpha < 0.3"), table.query("alpha > 0.8")
    np.testing.assert_array_less((below.mse - below.theory_mse).abs(), 4 * below.mse_se)
    assert above.mse.max() < 1e-10


def test_the_fast_solver_gives_the_same_numbers(project, tmp_path):
    fast = project.copy(tmp_path / "fast")
    assert "theory" not in fast.jobs("figures/fig5_5.pdf", *CONFIG, "solver=auto")
    assert "cvxopt" not in set(load("fig5_5", fast.directory).trials.route)
    np.testing.assert_allclose(fast.table().mse, project.table().mse, rtol=1e-8)


def test_table_5_2(project):
    table = project.table("table5_2")
    assert list(table)[:6] == ["method", "regime", "thesis", "derived", "measured", "verdict"]
    np.testing.assert_allclose(table.measured, [2, 2 / 3, 4 / 3, 1] * 2, atol=0.005)
    assert list(table.verdict) == ["reproduced"] * 6 + ["corrected", "reproduced"]


def test_small_samples_refute_nothing_and_all_evidence_exists(project):
    files = project.published()
    report = json.loads(files["replication.json"])
    assert {claim["verdict"] for claim in report["claims"]} == {
        "reproduced",
        "corrected",
        "inconclusive",
    }
    assert not report["not_built"]
    headings = re.findall(r"^#+ (.*)", (ROOT / "docs" / "findings.md").read_text(), re.MULTILINE)
    anchors = {
        "",
        *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings),
    }
    for claim in report["claims"]:
        assert set(claim["evidence"]) <= set(files)
        assert claim["derivation"] in anchors


def test_nothing_is_left_to_do_and_the_html_report_has_every_figure(project):
    assert project.jobs(*CONFIG) == {}
    project.run("extended", "--report", "report.html", *CONFIG)
    page = (project.directory / "report.html").read_text()
    assert all(f"{name}.png" in page for name in BUILT_IN)
    assert page.count("data:image/png") >= len(BUILT_IN)


def test_a_bare_run_keeps_the_committed_results_of_the_extended_targets(project, clone):
    assert {"solve", "theory"}.isdisjoint(clone.jobs(*CONFIG))
    assert "Warning" not in clone.output
    assert clone.published() == project.published()


def test_committed_results_are_not_passed_off_as_current(project, clone):
    figures = clone.directory / "figures"
    (figures / "temperature.csv").write_text("edited")
    changed = (
        *CONFIG,
        "ridge={trials: 7}",
        "fig2_1={style: {width: 3}}",
        "fig5_2={style: {width: 3}}",
    )
    assert {"solve", "theory"}.isdisjoint(clone.jobs("figures/replication.md", *changed))
    assert "leaves out ridge, temperature," in clone.output
    assert "takes fig2_1 from figures/" in clone.output
    assert json.loads((figures / "replication.json").read_text())["not_built"] == [
        "ridge",
        "temperature",
    ]
    links = set(re.findall(r"\]\((\w+)\.", (figures / "replication.md").read_text()))
    assert "fig5_2" in links
    assert links.isdisjoint({"ridge", "temperature", "fig2_1"})
    assert clone.published()["fig5_2.pdf"] != project.published()["fig5_2.pdf"]


def test_table_5_2_drops_simulated_slopes_of_other_settings_and_says_so(project, clone):
    assert "solve" not in clone.jobs("figures/table5_2.pdf", *CONFIG, "seed=1")
    assert "table5_2 leaves out exponents" in clone.output
    assert project.table("table5_2").simulated.notna().any()
    assert clone.table("table5_2").simulated.isna().all()


def test_the_html_report_refuses_outdated_verdicts(clone):
    (clone.directory / "figures" / "replication.md").write_text("of other settings")
    output = clone.run("figures/replication.md", "--report", "page.html", *CONFIG, fails=True)
    assert "Not built for this config and code" in output
