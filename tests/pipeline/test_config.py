import copy
import tomllib

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from project import Project
from support import ROOT

from sparse_cavity.model.ensembles import ENSEMBLES
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.config import ConfigError, parse_config
from sparse_cavity.simulation.instances import Family
from sparse_cavity.targets.catalogue import built_in

DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_text())
STUDY = {"size": 50, "rho": 0.1, "lambda1": 0.1, "sweep": {"parameter": "alpha", "values": [0.5]}}


def parse(**sections):
    raw = copy.deepcopy(DEFAULTS)
    for name, section in sections.items():
        mergeable = isinstance(section, dict) and isinstance(raw.get(name), dict)
        raw[name] = raw[name] | section if mergeable else section
    return parse_config(raw)


@pytest.mark.parametrize("text", ["1e-6", "1E-6", "1.0e-6", "1.e-06", "0.000001", "'1e-6'"])
def test_numbers_written_any_usual_way(text):
    assert parse(fig5_5={"lambda1": yaml.safe_load(text)}) == parse()


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"fig5_5": {"trails": 3}}, "fig5_5.trails: unknown key. Did you mean trials"),
        ({"fig55": {}}, "Did you mean fig5_5"),
        ({"fig5_5": {"N": 3}}, "Did you mean size"),
        ({"fig5_5": {"nonzeros": 201}}, r"nonzeros \(201\) cannot exceed size"),
        ({"fig5_5": {"lambda1": -1}}, "fig5_5.lambda1"),
        ({"fig5_5": {"ratios": [0, float("nan")]}}, r"fig5_5.ratios\[1\]"),
        ({"fig5_5": {"alphas": []}}, "fig5_5.alphas: cannot be an empty list"),
        ({"fig5_5": {"alphas": [0.001]}}, "no measurements"),
        ({"fig5_5": {"trials": True}}, "fig5_5.trials: must be a number"),
        ({"fig5_5": {"trials": 2.5}}, "fig5_5.trials"),
        ({"fig5_5": {"size": 10**6}}, "fig5_5: size 1,000,000 .* memory"),
        ({"fig5_5": {"prior": "cauchy"}}, "fig5_5.prior: unknown prior"),
        (
            {"fig5_5": {"prior": {"name": "empirical", "samples": "no.csv"}}},
            "prior.samples: no.csv",
        ),
        ({"fig5_5": None}, "fig5_5: is empty"),
        ({"solver": "lars"}, "solver"),
        ({"studies": {"../up": STUDY}}, "not a safe file name"),
        ({"studies": {"a b": STUDY}}, "not a safe file name"),
        ({"studies": {"Fig5_5": STUDY}}, "clashes"),
        ({"studies": {"replication": STUDY}}, "clashes"),
        (
            {"studies": {"mine": STUDY | {"nonzeros": 5}}},
            "studies.mine: give either nonzeros or rho",
        ),
        ({"studies": {"mine": STUDY | {"measure": ["speed"]}}}, r"studies.mine.measure\[0\]"),
        ({"studies": {"mine": STUDY | {"sweep": {"parameter": "alpha", "values": [-1]}}}}, "alpha"),
    ],
)
def test_each_fault_has_one_clear_message(sections, message):
    with pytest.raises(ConfigError, match=message):
        parse(**sections)


def test_snakemake_shows_the_message_before_any_job(tmp_path):
    output = Project(tmp_path).run(
        "figures/fig5_5.pdf", "--config", "fig5_5={trails: 7}", fails=True
    )
    assert "Did you mean trials?" in output
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_every_target_takes_a_prior_from_a_file(tmp_path):
    (tmp_path / "values.csv").write_text("value\n1.5\n-2\n0\n")
    prior = {"name": "Empirical", "samples": str(tmp_path / "values.csv"), "scale": 2}
    names = [name for name, target in built_in().items() if "prior" in target.study.model_fields]
    config = parse(**{name: {"prior": prior} for name in names})
    assert {config.studies[name].prior.distribution.moment(1) for name in names} == {3.5}


def test_a_million_solves_are_few_jobs(tmp_path):
    output = Project(tmp_path).run("figures/fig5_5.pdf", "-n", "--config", "fig5_5={trials: 20000}")
    assert 10 <= output.count("rule solve:") <= 100


@given(st.lists(st.tuples(st.integers(1, 60), st.integers(1, 20)), min_size=1, max_size=4))
def test_batches_cover_each_trial_once(tmp_path_factory, history):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("cover"))
        (store.ROOT / "solve" / "key").mkdir(parents=True)
        for trials, batch in history:
            batches = store.cover("key", trials, batch)
            assert [trial for held in batches for trial in held][:trials] == list(range(trials))
            for held in batches[::2]:  # as if the run had been killed halfway
                store.batch_path("solve", "key", held).touch()


@pytest.mark.parametrize("name", ENSEMBLES)
def test_more_rows_extend_an_instance(name):
    ensemble = {"name": name, "row_correlation": 0.5}
    few, many = (
        Family(seed=1, size=64, nonzeros=5, rows=rows, ensemble=ensemble).instance(3)
        for rows in (10, 60)
    )
    for short, long in zip(few.measure(8, 0.1), many.measure(8, 0.1), strict=True):
        np.testing.assert_allclose(short, long, atol=1e-13)
    assert np.mean(many.matrix**2) == pytest.approx(1, abs=0.15)


def test_conda_files_follow_pyproject():
    def packages(path):
        spec = yaml.safe_load((ROOT / path).read_text())
        assert spec["channels"] == ["conda-forge"]
        lists = [item["pip"] if isinstance(item, dict) else [item] for item in spec["dependencies"]]
        names = {name.replace("-base", "") for names in lists for name in names}
        return {name for name in names if not name.startswith(("python>", "pip", "--"))}

    declared = set(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert packages("environment.yml") == declared
    for_the_host = ("snakemake", "filelock", "psutil", "pyyaml", "typer")
    assert packages("envs/jobs.yaml") == {
        name for name in declared if not name.startswith(for_the_host)
    }
