import pytest
from support import ROOT

from sparse_cavity.pipeline.config import parse_config
from sparse_cavity.pipeline.plan import Plan


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*.*")
        if path.is_file()
    }


def test_init_never_overwrites(run, tmp_path):
    run("init study")
    (tmp_path / "study" / "config.yaml").write_text("mine")
    assert "already has" in run("init study", fails=True)
    assert (tmp_path / "study" / "config.yaml").read_text() == "mine"


def test_an_upgrade_replaces_the_rules_and_loses_nothing(run, tmp_path):
    run("init study")
    study, rules = tmp_path / "study", "workflow/rules/setup.smk"
    mine = ["config.yaml", "profiles/slurm/config.yaml", "workflow/rules/mine.smk"]
    for file in (*mine, rules):
        (study / file).write_text(file)
    (study / "workflow/rules/prune.smk").unlink()

    run("init study --upgrade")
    assert all((study / file).read_text() == file for file in mine)
    assert (study / rules).read_bytes() == (ROOT / rules).read_bytes()
    assert (study / "before-upgrade-1" / rules).read_text() == rules
    assert (study / "workflow/rules/prune.smk").exists()
    upgraded = contents(study)
    run("init study --upgrade")
    assert contents(study) == upgraded


def test_only_our_own_workflow_is_upgraded(run, tmp_path):
    (tmp_path / "Snakefile").write_text("another project's")
    assert "no workflow of sparse-cavity" in run("init . --upgrade", fails=True)


def test_rules_of_another_version_ask_for_the_upgrade():
    with pytest.raises(SystemExit, match=r"sparse-cavity init \. --upgrade"):
        Plan(parse_config({}), None, "")
