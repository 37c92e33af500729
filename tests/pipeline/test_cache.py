"""The cache redoes exactly what has changed."""

import shutil

import pytest
from project import Project
from support import ROOT

REDRAW = {"tables": 1, "plot": 1, "publish": 1}
EVERYTHING = REDRAW | {"instances": 1, "solve": 1, "theory": 1}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built"))
    assert project.figure() == EVERYTHING
    return project


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built.directory, tmp_path / "copy"))


def test_from_one_config_to_another_and_back(project, built):
    assert project.figure() == {}
    assert project.figure(lambda1="1.0E-6") == {}
    assert project.figure(lambda1=0.1) == REDRAW | {"solve": 1, "theory": 1}
    assert project.published() != built.published()
    assert project.figure() == {"publish": 1}
    assert project.published() == built.published()


def test_more_trials_solve_only_the_new_ones_and_batching_changes_nothing(project, tmp_path):
    assert project.figure(trials=7) == REDRAW | {"instances": 1, "solve": 1}
    assert project.solved() == ["0-4", "4-7"]
    at_once = Project(tmp_path / "at_once")
    at_once.figure("--cores", "1", trials=7)
    assert at_once.published() == project.published()
    assert project.figure(trials=5) == REDRAW
    assert set(project.table().trials) == {5}


def test_one_more_ratio_solves_only_that_ratio(project, built):
    shutil.rmtree(project.directory / "results" / "instances")
    assert project.figure(ratios=[0.4, 0]) == EVERYTHING
    assert project.table().query("ratio == 0").mse.tolist() == built.table().mse.tolist()


def test_the_figure_follows_the_config_without_snakemakes_records(project, built):
    shutil.rmtree(project.directory / ".snakemake")
    assert project.figure(trials=3) == REDRAW
    shutil.rmtree(project.directory / ".snakemake")
    project.figure()
    assert project.published() == built.published()


def test_a_fresh_clone_rebuilds_its_committed_figure(built, tmp_path):
    clone = Project(tmp_path / "clone")
    (clone.directory / "figures").mkdir()
    for name in built.published():
        (clone.directory / "figures" / name).write_text("committed long ago")
    assert clone.figure() == EVERYTHING
    assert clone.published() == built.published()


def test_a_damaged_entry_is_never_read(project, built):
    for path in [
        *project.directory.glob("results/plot/*"),
        *project.directory.glob("results/solve/*/*"),
    ]:
        path.write_bytes(path.read_bytes()[:200])
    assert "damaged" in project.run(*project.figure_arguments(), fails=True)
    project.figure()
    assert project.published() == built.published()


def test_a_report_never_shows_an_old_figure_under_new_settings(project):
    output = project.run(*project.figure_arguments(trials=3), "--report", "page.html", fails=True)
    assert "Not built for this config" in output


def test_prune_drops_only_what_is_unused(project):
    project.figure(size=50)
    assert len(project.solved()) == 2
    project.run("prune", *project.figure_arguments()[1:])
    assert len(project.solved()) == 1
    assert project.figure() == {"publish": 1}


@pytest.mark.parametrize(
    ("module", "jobs"),
    [
        ("plotting/style.py", {"plot": 1, "publish": 1}),
        ("theory/channel.py", REDRAW | {"theory": 1}),
        ("simulation/trials.py", REDRAW | {"solve": 1}),
        ("model/ensembles.py", EVERYTHING),
        ("targets/fig5_2/plot.py", {}),
    ],
)
def test_changed_code_reruns_what_imports_it(project, tmp_path, module, jobs):
    source = shutil.copytree(ROOT / "src", tmp_path / "src")
    with (source / "sparse_cavity" / module).open("a") as stream:
        stream.write("EDITED = True\n")
    assert Project(project.directory, source).figure() == jobs
