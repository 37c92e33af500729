import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from support import instance

import sparse_cavity as sc


@pytest.fixture
def problem(tmp_path):
    H, y, _ = instance(np.random.default_rng(0), 100, 150, 10, noise_var=0.01)
    np.save(tmp_path / "H.npy", H)
    np.savetxt(tmp_path / "y.txt", y)
    return H, y


def test_solve_writes_intervals(run, problem):
    summary = run("solve H.npy y.txt --lambda1 0.1 --level 0.8 --output x.csv --json")
    table, expected = pd.read_csv("x.csv"), sc.debias(*problem, 0.1, level=0.8)
    assert list(table) == ["x", "debiased", "standard_error", "lower", "upper"]
    for name in table:
        np.testing.assert_allclose(table[name], getattr(expected, name), atol=1e-12)
    assert summary["certificate"] < 1e-6
    assert summary["route"] == sc.solve(*problem, 0.1).route
    assert summary["rho_hat"] == np.mean(expected.x != 0)
    assert summary["chi"] == pytest.approx(sc.susceptibility(problem[0], expected.x, 0.1))
    assert summary["largest"][0]["index"] == np.abs(expected.x).argmax()


def test_an_intercept_is_fitted_only_when_lambda_is_chosen(run, problem):
    H, y = problem
    np.save("y.npy", y + 7)
    chosen, expected = run("solve H.npy y.npy --json"), sc.choose_lambda(H, y + 7)
    assert chosen["lambda1"] == pytest.approx(expected.lambda1)
    assert chosen["intercept"] == pytest.approx(7, abs=0.05)
    given = run("solve H.npy y.npy --lambda1 0.1 --json")
    np.testing.assert_allclose(given["x"], sc.solve(H, y + 7, 0.1).x)
    assert "--intercept" in given["caution"]


def test_refused_intervals_leave_the_solution(run, problem):
    assert "no intervals" in run("solve H.npy y.txt --lambda1 1e-6 --output x.csv")
    assert list(pd.read_csv("x.csv")) == ["x"]


def test_labelled_files_give_names(run, problem):
    table = pd.DataFrame(problem[0]).add_prefix("g").rename_axis("sample")
    table.to_csv("H.csv")
    (2 * table.g2 + table.g7).rename("y").rename_axis(None).sort_values().to_csv("y.csv")
    assert "--labels 1 to skip it" in run("solve H.csv y.csv", fails=True)
    printed = run("solve H.csv y.csv --labels 1 --lambda1 0.01")
    assert "skipped the header on line 1, the row labels in column 'sample'" in printed
    assert [line.split()[0] for line in printed.splitlines()[-3:]] == ["name", "g2", "g7"]


def test_a_sparse_matrix_with_bounds_and_weights(run, problem):
    H, y = problem
    sparse.save_npz("H.npz", sparse.csr_array(H))
    weights, upper = np.arange(150) % 3, np.where(np.arange(150) % 2, np.inf, 0.1)
    np.savetxt("w.txt", weights, "%d")  # its first 0 is data
    pd.Series(upper).to_csv("u.csv", index=False)  # its first 0 is a header
    found = run("solve H.npz y.txt --lambda1 0.1 --positive --weights w.txt --upper u.csv --json")
    expected = sc.solve(H, y, 0.1, penalty=sc.L1(weights, 0, upper))
    np.testing.assert_allclose(found["x"], expected.x, atol=1e-6)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve H.npy missing.csv --output x.csv", "missing.csv"),
        ("solve H.npy y.txt --lambda1 -1 --output x.csv", "lambda1"),
        ("solve H.npy y.txt --output H.npy", "replace an input"),
        ("solve H.npy y.txt --output nowhere/x.csv", "folder"),
        ("solve H.npy y.txt --lower 1 --upper 0 --output x.csv", "infeasible"),
    ],
)
def test_a_failure_loses_nothing(run, problem, line, message):
    Path("x.csv").write_text("precious")
    assert message in run(line, fails=True)
    assert Path("x.csv").read_text() == "precious"


def test_the_help_and_the_readers_load_nothing_heavy():
    code = (
        "import sys, sparse_cavity.cli.app, sparse_cavity.files.arrays\n"
        "print(*{'numba', 'pandas', 'pydantic', 'scipy', 'matplotlib'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
