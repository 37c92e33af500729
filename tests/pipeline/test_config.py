"""From layers of settings to studies, or to one clear message."""

import json
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from support import ROOT

from sparse_cavity.pipeline.config import load_config, parse_config
from sparse_cavity.pipeline.layers import ConfigError, Layer, read_argument, read_file
from sparse_cavity.targets.catalogue import built_in

DEFAULTS = read_file(ROOT / "config.yaml")
STUDY = {"size": 50, "rho": 0.1, "lambda1": 0.1, "sweep": {"parameter": "alpha", "values": [0.5]}}
MINE = Layer("mine.yaml", {"studies": {"mine": STUDY}})


def load(*arguments):
    return load_config([DEFAULTS], [MINE, *map(read_argument, arguments)])


@pytest.mark.parametrize("text", ["1e-6", "1E-6", "1.0e-6", "1.e-06", "0.000001", "'1e-6'"])
def test_numbers_written_any_usual_way(text):
    assert load(f"fig5_5={{lambda1: {text}, sigma2: 1.000}}") == load()


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("fig5_5={trails: 3}", "fig5_5.trails: unknown key. Did you mean trials"),
        ("fig5_5={trails: null}", "fig5_5.trails: unknown key"),
        ("fig5_5={trials: 1,000}", "fig5_5.000: unknown key"),
        ("fig55={}", "Did you mean fig5_5"),
        ("fig5_5={N: 3}", "Did you mean size"),
        ("fig5_5={prior: {zzz: 1}}", "prior.zzz: unknown key. The keys are name, scale, gamma"),
        ("studies={mine: {sweep: {zzz: 1}}}", "sweep.zzz: .* The keys are parameter, values$"),
        ("fig5_5={stile: {}}", "Did you mean style"),
        ("fig5_5={style: {widht: 3}}", "fig5_5.style.widht: unknown key. Did you mean width"),
        ("style={palette: [red]}", r"style.palette\[0\]"),
        ("style={palette: pink}", "style.palette: input should be 'okabe_ito'"),
        ("fig5_5={nonzeros: 201}", r"nonzeros \(201\) cannot exceed size"),
        ("fig5_5={lambda1: -1}", "fig5_5.lambda1"),
        ("fig5_5={ratios: [0, .nan]}", r"fig5_5.ratios\[1\]"),
        ("fig5_5={alphas: []}", "fig5_5.alphas: cannot be an empty list"),
        ("fig5_5={alphas: [0.001]}", "no measurements"),
        ("fig5_5={trials: true}", "fig5_5.trials: must be a number"),
        ("fig5_5={trials: 2.5}", "fig5_5.trials"),
        ("fig5_5={trials: 1.000}", "fig5_5.trials: .* thousands"),
        ("fig5_5={size: 1000000}", "fig5_5: size 1,000,000 .* memory"),
        ("fig5_5={prior: cauchy}", "fig5_5.prior: unknown prior"),
        ("fig5_5={prior: {name: empirical, samples: no.csv}}", "prior.samples: no.csv"),
        ("fig5_5=", "fig5_5: is empty"),
        ("temperature={solver: cvxopt}", "temperature: solver: cvxopt would be ignored"),
        ("solver=lars", "solver"),
        ("studies=[1]", "studies"),
        (f"studies={json.dumps({'../up': STUDY})}", "not a safe file name"),
        (f"studies={json.dumps({'Fig5_5': STUDY})}", "clashes"),
        (f"studies={json.dumps({'ridge': STUDY})}", "clashes"),
        (f"studies={json.dumps({'replication': STUDY})}", "clashes"),
        (f"studies={json.dumps({'Mine': STUDY})}", "but for letter case"),
        ("studies={mine: {nonzeros: 5}}", "studies.mine: give either nonzeros or rho"),
        ("studies={mine: {measure: [speed]}}", r"studies.mine.measure\[0\]"),
        ("studies={mine: {sweep: {parameter: size}}}", "sweep.values: is required"),
    ],
)
def test_each_fault_has_one_clear_message(argument, message):
    with pytest.raises(ConfigError, match=f"^--config: .*{message}"):
        load(argument)


def test_the_message_names_the_layer_at_fault():
    layers = [
        Layer("a.yaml", {"fig5_5": {"trials": -1}}),
        Layer("b.yaml", {"fig5_5": {"size": 90}}),
    ]
    with pytest.raises(ConfigError, match=r"^a\.yaml: fig5_5\.trials"):
        load_config([DEFAULTS], layers)


def test_null_clears_a_key_or_a_study():
    assert load("studies={mine: {rho: null, nonzeros: 8}}").studies["mine"].rho is None
    assert load("fig5_5={trials: 3}", "fig5_5={trials: null, solver: null}") == load()
    assert "mine" not in load("studies={mine: null}").studies


def test_a_config_from_before_a_target_keeps_its_study_of_that_name():
    assert parse_config({"studies": {"ridge": STUDY}}).is_own("ridge")


def test_smoke_sizes_lie_between_config_yaml_and_the_command_line():
    study = load("fig5_5={trials: 2}", "smoke=true").studies["fig5_5"]
    assert (study.size, study.trials) == (study.smoke["size"], 2)


def test_a_targets_style_lies_over_the_common_one():
    styles = load("style={width: 3, font_size: 8}", "fig5_5={style: {width: 5}}").styles
    assert (styles["fig5_5"].width, styles["fig5_5"].font_size, styles["mine"].width) == (5, 8, 3)


def test_every_target_takes_a_prior_from_a_file(tmp_path):
    (tmp_path / "values.csv").write_text("value\n1.5\n-2\n0\n")
    prior = {"name": "Empirical", "samples": str(tmp_path / "values.csv"), "scale": 2}
    names = [name for name, target in built_in().items() if "prior" in target.study.model_fields]
    config = parse_config({name: {"prior": prior} for name in names})
    assert {config.studies[name].prior.distribution.moment(1) for name in names} == {3.5}


def test_conda_files_follow_pyproject():
    def packages(path):
        spec = yaml.safe_load((ROOT / path).read_text())
        assert spec["channels"] == ["conda-forge"]
        lists = [item["pip"] if isinstance(item, dict) else [item] for item in spec["dependencies"]]
        names = {name.replace("-base", "") for names in lists for name in names}
        return {name for name in names if not name.startswith(("python", "pip", "--"))}

    declared = set(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert packages("environment.yml") == declared
    allowed = {each.name: each.specifier for each in map(Requirement, declared)}
    for_jobs = list(map(Requirement, packages("envs/jobs.yaml")))
    for_the_host = {"snakemake", "filelock", "joblib", "psutil", "pyyaml", "typer"}
    assert {each.name for each in for_jobs} == allowed.keys() - for_the_host
    assert all(each.version in allowed[job.name] for job in for_jobs for each in job.specifier)
