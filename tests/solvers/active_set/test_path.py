"""Whole paths in one call, and the dependent columns that real tables have."""

import numpy as np
import pytest
from optimality import assert_minimiser, objective
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import lars_path
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.methods import METHODS
from sparse_cavity.solvers.active_set import path
from sparse_cavity.solvers.problem import Data

PLAIN = sc.L1()


def traced(H, y, lambdas, ratio=0.0, penalty=PLAIN):
    """The path's own points, all of which must pass without a single solve's help."""
    x, _, passed = path.trace_path(Data(H, y), lambdas / 2, ratio * lambdas / 2, 2.0, penalty)
    assert passed.all()
    return x


def grid(H, y, depth, points=30):
    return np.abs(y @ H).max() * np.geomspace(1.2, depth, points)


def fingerprints(seed):
    """Binary columns that come in families of near and exact copies."""
    rng = np.random.default_rng(seed)
    H = (rng.random((80, 25)) < 0.15)[:, rng.integers(25, size=600)]
    H = (H ^ (rng.random(H.shape) < 0.008)).astype(float)
    y = H[:, :10] @ rng.standard_normal(10) + rng.standard_normal(80)
    return H - H.mean(axis=0), y - y.mean()


def one_hot(_):
    """Every level of three factors, a constant, and a pixel that is always blank."""
    pixels, digit = load_digits(return_X_y=True)
    levels = [pixels[:400, [j]] == np.arange(17) for j in (20, 28, 36)]
    return np.column_stack([*levels, pixels[:400, :30], np.ones(400)]), digit[:400] * 1.0


def raw_units(_):
    """Norms that differ by 1e5, with a sum, a mean and a negated copy of other columns."""
    H, y = load_breast_cancer(return_X_y=True)
    return np.column_stack([H, H[:, 0] + H[:, 1], (H[:, 2] + H[:, 3]) / 2, -H[:, 23]]), y * 1.0


@pytest.mark.parametrize("rows", [30, 200])
def test_the_path_is_that_of_lars(rows):
    H, y, _ = instance(np.random.default_rng(rows), rows, 45, 10, noise_var=0.05)
    knots, _, points = lars_path(H, y, method="lasso")
    lambdas = grid(H, y, 1e-3)
    expected = [np.interp(-lambdas, -rows * knots, coefficient) for coefficient in points]
    np.testing.assert_allclose(traced(H, y, lambdas).T, expected, atol=1e-10)


@pytest.mark.parametrize(
    ("penalty", "ratio"),
    [
        (PLAIN, 0.7),
        (sc.L1(lower=0), 0),
        (sc.L1(np.arange(45) % 4, lower=-0.4, upper=0.6), 0),
        (sc.L1(np.arange(45) % 4, lower=-0.4, upper=0.6), 0.7),
        (sc.L1(lower=np.linspace(-1, 0.1, 45)), 0),
    ],
    ids=repr,
)
def test_the_path_equals_single_solves(penalty, ratio):
    H, y, _ = instance(np.random.default_rng(0), 35, 45, 10, noise_var=0.05)
    lambdas = np.repeat(grid(H, y, 1e-4, 10), 2)
    expected = [sc.solve(H, y, each, ratio * each, penalty=penalty).x for each in lambdas]
    np.testing.assert_allclose(traced(H, y, lambdas, ratio, penalty), expected, atol=1e-9)


def test_points_that_the_path_gets_wrong_or_leaves_out_are_solved_singly(monkeypatch):
    H, y, _ = instance(np.random.default_rng(1), 60, 20, 8, noise_var=0.05)
    lambdas, honest = np.array([0.5, 0.1, 0.01, 0]), path._trace
    error = np.array([[1], [1 + 1e-5], [1], [1]])
    monkeypatch.setattr(path, "_trace", lambda *arguments: error * honest(*arguments))
    found = sc.solve_path(H, y, lambdas)
    assert found.route == ("homotopy", "descent", "homotopy", "linear")
    np.testing.assert_allclose(found.x, [sc.solve(H, y, each).x for each in lambdas], atol=1e-12)


@pytest.mark.parametrize(
    ("table", "seed"), [*((fingerprints, seed) for seed in range(4)), (one_hot, 0), (raw_units, 0)]
)
def test_dependent_columns(table, seed):
    H, y = table(seed)
    lambdas = grid(H, y, 1e-6, 60)
    points = traced(H, y, lambdas)
    for at in 15, 30, 45, 59:
        for method in METHODS:
            solution = sc.solve(H, y, lambdas[at], method=method)
            assert solution.route != "fallback"
            assert_minimiser(solution, H, y, lambdas[at])
            values = (objective(x, H, y, lambdas[at]) for x in (solution.x, points[at]))
            np.testing.assert_allclose(*values, rtol=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_columns_that_differ_in_the_seventh_digit(seed):
    rng = np.random.default_rng(seed)
    H = rng.standard_normal((30, 20))
    H = np.hstack([H, H + 1e-7 * np.flip(H)])
    y = H @ np.round(rng.standard_normal(40) * (rng.random(40) < 0.4))
    lambda1 = 1e-7 * np.abs(y @ H).max()
    assert_minimiser(sc.solve(H, y, lambda1), H, y, lambda1)
