"""What each stage's key depends on, and the store that holds the entries."""

import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import ROOT

from sparse_cavity.pipeline import launch, store
from sparse_cavity.pipeline.config import parse_config
from sparse_cavity.pipeline.keys import Keys
from sparse_cavity.pipeline.layers import ConfigError

CONDA = ROOT / "envs" / "jobs.yaml"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_restyling_computes_nothing_and_no_simulation_depends_on_the_theory():
    study = {"size": 50, "rho": 0.1, "lambda1": 1, "sweep": {"parameter": "alpha", "values": [1]}}
    config = parse_config({"studies": {"mine": study}})
    keys = Keys(config)
    for target in config.studies:
        keys.plot(target, {})
    for (stage, name), spec in keys.specs.items():
        modules = keys.sources.closure(spec["code"])
        assert ("matplotlib" in spec["libraries"]) == (stage == "plot"), name
        assert not any(module.endswith(".claims") for module in modules), name
        if stage == "solve":
            assert "sparse_cavity.theory" not in modules, name


def test_under_conda_a_key_names_the_versions_that_its_job_then_insists_on(tmp_path):
    pinned = CONDA.read_text()
    (older := tmp_path / "older.yaml").write_text(re.sub("==.*", "==0.1", pinned))
    config = parse_config({})
    names = [Keys(config, file).theory("fig5_2") for file in (None, CONDA, older)]
    assert len(set(names)) == 3
    with pytest.raises(SystemExit, match=r"planned for \w+ 0\.1,"):
        launch.main(str(store.spec_path("theory", names[2])), "theory.json")
    launch.main(str(store.spec_path("theory", names[0])), "theory.json")

    older.write_text(pinned.replace("numpy==", "numpy>="))
    with pytest.raises(ConfigError, match="give numpy an exact version"):
        Keys(config, older)


def test_a_job_refuses_code_that_has_changed_since_planning():
    path = store.spec_path("theory", Keys(parse_config({})).theory("fig5_2"))
    store.write_json(path, store.read_json(path) | {"source": "another"})
    with pytest.raises(SystemExit, match="The code has changed"):
        launch.main(str(path), "theory.json")


@pytest.mark.parametrize(
    ("name", "write", "read", "anyone"),
    [
        ("a.json", store.write_json, store.read_json, lambda path: json.loads(path.read_text())),
        ("a.npz", store.write_arrays, store.read_arrays, lambda path: dict(np.load(path))),
    ],
)
def test_any_changed_or_lost_byte_is_noticed(tmp_path, name, write, read, anyone):
    write(path := tmp_path / name, {"mse": [0.25]})
    assert list(read(path)["mse"]) == list(anyone(path)["mse"]) == [0.25]
    content = path.read_bytes()
    for at, byte in enumerate(content):
        for damaged in (content[:at], content[:at] + bytes([byte ^ 1]) + content[at + 1 :]):
            path.write_bytes(damaged)
            assert not store.is_intact(path)
    with pytest.raises(store.DamagedFile, match=name):
        read(path)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 60), st.integers(1, 20)), min_size=1, max_size=4))
def test_batches_cover_each_trial_once(tmp_path_factory, history):
    root = tmp_path_factory.mktemp("cover")
    store.path_of("solve", "key", root).mkdir(parents=True)
    for trials, batch in history:
        batches = store.cover("key", trials, batch, root)
        assert [trial for held in batches for trial in held][:trials] == list(range(trials))
        for held in batches[::2]:  # as if the run had been killed halfway
            store.batch_path("solve", "key", held, root).touch()
