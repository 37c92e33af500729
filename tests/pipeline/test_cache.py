"""The cache redoes exactly what has changed."""

import os
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from project import Project, edited_source

from sparse_cavity.workbench.load import load

REDRAW = {"tables": 1, "plot": 1, "publish": 1}
EVERYTHING = REDRAW | {"instances": 1, "solve": 1, "theory": 1}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """As in a fresh clone, whose committed figure is newer than anything."""
    project = Project(tmp_path_factory.mktemp("built"))
    (project.directory / "figures").mkdir()
    (committed := project.directory / "figures" / "fig5_5.pdf").write_text("committed")
    os.utime(committed, (4e9, 4e9))
    assert project.figure() == EVERYTHING
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "copy")


def dates(folder):
    return {path: path.stat().st_mtime_ns for path in folder.iterdir()}


def test_a_run_tells_what_it_does_in_a_few_plain_lines(built):
    assert len(built.output.splitlines()) < 10
    assert "fig5_5: solving trials 0 to 3 at N = 40" in built.output
    assert "Wrote figures/fig5_5.png, .pdf, .csv" in built.output
    assert not re.search(r"[0-9a-f]{20}|\r|\x1b", built.output)
    (solved,) = built.directory.glob("results/solve/*")
    assert solved.name.startswith("N40-K6-M24-")


def test_from_one_config_to_another_and_back(project, built):
    assert project.figure(lambda1="1.0E-6") == {}
    shutil.rmtree(project.directory / ".snakemake")
    assert project.figure(lambda1=0.1) == REDRAW | {"solve": 1, "theory": 1}
    assert project.published() != built.published()
    shutil.rmtree(project.directory / ".snakemake")
    assert project.figure() == {"publish": 1}
    assert project.published() == built.published()


def test_several_targets_at_once_and_a_dry_run_changes_nothing(project):
    def both(*options, **changes):
        return project.jobs("figures/fig5_2.pdf", *project.figure_arguments(**changes), *options)

    figures = project.directory / "figures"
    before = dates(figures)
    planned = both("-n", trials=3)
    assert dates(figures) == before
    assert not list(project.directory.glob("results/tables/fig5_2*"))
    assert both(trials=3) == planned == {"theory": 1, "tables": 2, "plot": 2, "publish": 2}
    assert set(project.table().trials) == {3}
    assert both("fig5_2={smallest_rho: 1e-6}", "-n")["publish"] == 2


def test_more_trials_or_one_more_ratio_solve_only_what_is_new(project, built):
    shutil.rmtree(project.directory / "results" / "instances")
    assert project.figure("-n", ratios=[0.4, 0]) == EVERYTHING
    assert project.figure(trials=7) == REDRAW | {"instances": 1, "solve": 1}
    assert project.solved() == ["0-4", "4-7"]
    in_two_batches = project.published()
    for stage in ("solve", "tables", "plot"):
        shutil.rmtree(project.directory / "results" / stage)
    assert project.figure("--quiet", "host", trials=7)["solve"] == 1
    assert project.published() == in_two_batches != built.published()


def test_whatever_is_damaged_is_made_again_in_the_same_run(project, built):
    for path in project.directory.glob("results/**/*.*"):
        content = path.read_bytes()
        if path.suffix in (".json", ".zip", ".npz"):
            at = re.compile(rb"[0-8]").search(content, len(content) // 2).start()
            dated = path.stat()
            path.write_bytes(content[:at] + b"9" + content[at + 1 :])
            os.utime(path, ns=(dated.st_atime_ns, dated.st_mtime_ns))
    assert project.figure() == EVERYTHING
    assert project.published() == built.published()


def test_a_style_only_redraws_and_an_svg_goes_when_it_is_no_longer_wanted(project, built):
    assert project.figure("style={svg: true, width: 3}") == {"plot": 1, "publish": 1}
    files = project.published()
    assert b'width="216pt"' in files["fig5_5.svg"]
    assert files["fig5_5.csv"] == built.published()["fig5_5.csv"]
    assert project.run(*project.figure_arguments(), "--quiet").count("\n") <= 1
    assert project.published() == built.published()


@pytest.mark.parametrize(
    "options",
    [("--report", "page.html"), ("--reporter", "html", "--report-html-path", "page.html")],
)
def test_a_report_never_shows_an_old_figure_under_new_settings(project, options):
    output = project.run(*project.figure_arguments(trials=3), *options, fails=True)
    assert "Not built for this config and code: fig5_5" in output
    assert "Traceback" not in output
    assert not list(project.directory.glob("*.html"))


def test_prune_keeps_what_any_settings_could_use(project):
    (mine := project.directory / "results" / "solve" / "notes.txt").write_text("mine")
    (released := project.directory / "results" / "solve" / ("0" * 20)).mkdir()
    project.run("prune")
    assert not released.exists()
    assert project.figure("-n") == {}

    assert "results/solve/N40-K6-M24-" in project.run("prune_unused", "-n")
    assert project.solved()
    project.run("prune_unused", *project.figure_arguments(trials=5)[1:])
    assert project.solved()
    assert not list(project.directory.glob("results/plot/*"))
    project.run("prune_unused")
    assert not project.solved()
    assert mine.exists()


def test_changed_code_reruns_and_prunes_what_imports_it(project, tmp_path):
    module = "simulation/procedures/minimisers.py"
    source = edited_source(tmp_path / "src", module, '# why\n"""and how"""\n')
    edited = Project(project.directory, source)
    assert edited.figure("-n") == {}
    with (source / "sparse_cavity" / module).open("a") as stream:
        stream.write("EDITED = True\n")
    assert edited.figure("-n") == REDRAW | {"solve": 1}
    edited.run("prune")
    stages = {path.parent.name for path in project.directory.glob("results/*/*")}
    assert stages == {"instances", "theory", "specs", "logs"}


def test_the_trials_are_listed_when_asked_for_then_kept_current_and_load_gives_them(project):
    jobs = project.jobs("figures/fig5_5.trials.csv", *project.figure_arguments())
    assert (jobs["trials"], jobs["solve"]) == (1, 0)
    project.figure("seed=7", trials=3)
    listed = pd.read_csv(project.directory / "figures/fig5_5.trials.csv")
    np.testing.assert_allclose(listed.groupby("alpha").mse.mean(), project.table().mse)
    assert list(listed.trial) == [0, 1, 2] * 2

    result = load("fig5_5", project.directory)
    pd.testing.assert_frame_equal(result.summary, project.table())
    pd.testing.assert_frame_equal(result.trials, listed, check_dtype=False)
    H, _, x0, x = result.instance(1)
    assert (H.shape, np.mean((x - x0) ** 2)) == ((12, 40), pytest.approx(listed.mse[1]))

    shutil.rmtree(project.directory / "results")  # as in a clone
    pd.testing.assert_frame_equal(load("fig5_5", project.directory).trials, result.trials)


def test_load_gives_nothing_but_what_was_published(project):
    with pytest.raises(ValueError, match=r"snakemake figures/ridge\.pdf"):
        load("ridge", project.directory)
    record = project.directory / "figures/fig5_5.provenance.json"
    record.write_text(record.read_text().replace('"computed_by": "', '"computed_by": "0'))
    with pytest.raises(ValueError, match="another version"):
        _ = load("fig5_5", project.directory).trials
    (project.directory / "figures/fig5_5.csv").write_text("mse\n0\n")
    with pytest.raises(ValueError, match=r"fig5_5\.csv has changed"):
        load("fig5_5", project.directory)
