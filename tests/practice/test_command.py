import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import instance

import sparse_cavity as sc

COMMAND = Path(sys.executable).with_name("sparse-cavity")


@pytest.fixture
def run(tmp_path):
    def call(line, fails=False):
        done = subprocess.run(
            [COMMAND, *line.split()], cwd=tmp_path, capture_output=True, text=True
        )
        assert (done.returncode != 0) == fails, done.stderr
        assert "Traceback" not in done.stderr
        return (
            done.stderr if fails else json.loads(done.stdout) if "--json" in line else done.stdout
        )

    return call


@pytest.fixture
def problem(tmp_path):
    H, y, _ = instance(np.random.default_rng(0), 100, 150, 10, noise_var=0.01)
    np.save(tmp_path / "H.npy", H)
    np.savetxt(tmp_path / "y.txt", y)
    return H, y


def test_theory_commands_print_the_library_values(run, tmp_path):
    plan = run("plan --size 10000 --nonzeros 200 --probability 0.99 --json")
    assert plan["measurements"] == sc.measurements_needed(10_000, 200, 0.99)
    assert "rough" in run("plan --size 500 --nonzeros 2")
    found = run("boundary --rho 0.15 --ratio 0.4 --prior power-law --gamma 1 --json")
    assert found["alpha_c"] == sc.boundary(0.15, 0.4, sc.PowerLaw(1)).alpha
    found = run(
        "predict --alpha 0.5 --rho 0.15 --lambda1 0.05 --noise-var 0.01 --plot a.pdf --json"
    )
    assert found["mse"] == sc.predict(0.5, 0.15, 0.05, noise_var=0.01).mse
    found = run("tune --alpha 0.5 --rho 0.6 --noise-var 0.1 --elastic-net --plot b.png --json")
    assert found["lambda2"] == sc.tune(0.5, 0.6, 0.1, None).lambda2 > 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")


def test_solve_writes_intervals(run, problem, tmp_path):
    summary = run("solve H.npy y.txt --lambda1 0.1 --output x.csv --json")
    table, expected = pd.read_csv(tmp_path / "x.csv"), sc.debias(*problem, 0.1)
    np.testing.assert_allclose(table, np.column_stack(list(vars(expected).values())), atol=1e-12)
    assert summary["certificate"] < 1e-6
    assert summary["rho_hat"] == np.mean(expected.x != 0)


def test_solve_chooses_lambda(run, problem):
    assert run("solve H.npy y.txt --json")["lambda1"] == pytest.approx(
        sc.choose_lambda(*problem).lambda1
    )


def test_refused_intervals_leave_the_solution(run, problem, tmp_path):
    assert "no intervals" in run("solve H.npy y.txt --lambda1 1e-6 --output x.csv")
    assert list(pd.read_csv(tmp_path / "x.csv")) == ["x"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve H.npy missing.csv --output x.csv", "missing.csv"),
        ("solve H.npy y.txt --lambda1 -1 --output x.csv", "lambda1"),
        ("solve H.npy y.txt --output H.npy", "replace an input"),
        ("solve H.npy y.txt --output nowhere/x.csv", "folder"),
        ("boundary --rho 2", "rho"),
        ("boundary --rho 0.1 --prior cauchy", "choose from"),
        ("plan --size 10 --nonzeros 20", "nonzeros"),
    ],
)
def test_a_failure_is_one_line_and_loses_nothing(run, problem, tmp_path, line, message):
    (tmp_path / "x.csv").write_text("precious")
    error = run(line, fails=True)
    assert message in error
    assert error.count("\n") == 1
    assert (tmp_path / "x.csv").read_text() == "precious"


def test_init_never_overwrites(run, tmp_path):
    run("init study")
    (tmp_path / "study" / "config.yaml").write_text("mine")
    assert "already has" in run("init study", fails=True)
    assert (tmp_path / "study" / "config.yaml").read_text() == "mine"
