import os
import subprocess
import sys

import numpy as np
import pytest
from optimality import assert_minimiser
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.methods import METHODS
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.problem import Data


@pytest.mark.parametrize("size", [200, 600])
@pytest.mark.parametrize("alpha", [0.1, 0.3, 0.45, 0.7, 1.0, 1.4])
@pytest.mark.parametrize("ratio", [0, 0.8])
@pytest.mark.parametrize(("lambda1", "sigma2"), [(1e-6, 1), (1e-12, 1), (1, 0), (0.05, 1)])
def test_the_settings_of_the_thesis(size, alpha, ratio, lambda1, sigma2):
    H, y, _ = instance(np.random.default_rng(size), round(alpha * size), size, round(0.15 * size))
    weights = lambda1, ratio * lambda1, sigma2
    solutions = [sc.solve(H, y, *weights, method) for method in METHODS]
    for solution in solutions:
        assert solution.residual <= 1e-6
        assert_minimiser(solution, H, y, *weights)
        np.testing.assert_allclose(solution.x, solutions[0].x, atol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_the_constraint_returns_exactly_the_support(method):
    H, y, signal = instance(np.random.default_rng(0), 140, 200, 30)
    x = sc.solve(H, y, 1, sigma2=0, method=method).x
    np.testing.assert_allclose(x, signal, rtol=1e-11)


@pytest.mark.parametrize("rows", [30, 50, 80])
def test_ridge_and_least_squares(rows):
    H, y, _ = instance(np.random.default_rng(rows), rows, 50, 10, noise_var=0.1)
    ridge = np.linalg.solve(H.T @ H / 2 + 0.3 * np.eye(50), H.T @ y / 2)
    np.testing.assert_allclose(sc.solve(H, y, 0, 0.3, 2).x, ridge, atol=1e-12)
    np.testing.assert_allclose(H @ sc.solve(H, y, 0).x, H @ np.linalg.lstsq(H, y)[0], atol=1e-11)


@pytest.mark.parametrize("ratio", [0, 0.5])
@pytest.mark.parametrize("size", [100, 500])
def test_a_path_equals_separate_solves_in_the_order_given(size, ratio):
    rng = np.random.default_rng(size)
    H, y, _ = instance(rng, size // 2, size, size // 8, noise_var=1e-3)
    lambdas = rng.permutation(np.geomspace(1e-7, 10, 25))
    separate = [sc.solve(H, y, weight, ratio * weight).x for weight in lambdas]
    np.testing.assert_allclose(sc.solve_path(H, y, lambdas, ratio * lambdas).x, separate, atol=1e-8)


@pytest.mark.parametrize("sigma2", [0, 1])
def test_the_certificate_rejects_near_misses(sigma2):
    H, y, _ = instance(np.random.default_rng(1), 60, 200, 30)
    data, objective, exact = Data(H, y), Objective(1e-6, 0, sigma2), sc.solve(H, y, 1e-6, 0, sigma2)
    assert certify(data, objective, exact.x, exact.dual).passed
    feasible_but_worse = exact.x + 1e-9 * np.linalg.svd(H)[2][-1]
    for x in (exact.x * (1 + 1e-10), feasible_but_worse, exact.x * np.nan):
        assert not certify(data, objective, x, exact.dual).passed
    assert not certify(data, objective, exact.x, exact.dual * 1.00001).passed


@pytest.mark.parametrize("method", METHODS)
def test_a_wrong_answer_is_never_returned(method, monkeypatch):
    honest = WorkingSet.minimise

    def faulty(*arguments):
        x, dual = honest(*arguments)
        return 1.001 * x, dual

    monkeypatch.setattr(WorkingSet, "minimise", faulty)
    H, y, _ = instance(np.random.default_rng(2), 20, 40, 5)
    with pytest.raises(sc.ConvergenceError):
        sc.solve(H, y, 0.01, method=method)


def test_susceptibility_is_the_response_to_a_force():
    H, y, _ = instance(np.random.default_rng(3), 40, 25, 5, noise_var=0.05)
    x, step = sc.solve(H, y, 0.2, 0.1, 2).x, 1e-7
    # For a tall H, this change of y adds the force `step` to one variable.
    pushes = step * 2 * np.linalg.pinv(H)
    moved = [sc.solve(H, y + push, 0.2, 0.1, 2).x[a] - x[a] for a, push in enumerate(pushes)]
    assert sc.susceptibility(H, x, 0.2, 0.1, 2) == pytest.approx(np.mean(moved) / step, rel=1e-6)


def printing_a_solve(*weights):
    return (
        "import numpy as np, sparse_cavity as sc; H = np.random.default_rng(0).normal(size=(40, "
        f"90)); s = sc.solve(H, H[:, :20].sum(1), *{weights}); "
        "print(s.x.tobytes().hex(), s.residual)"
    )


def test_a_process_that_loads_the_cache_agrees_with_this_one(capsys):
    code = printing_a_solve(1e-6)
    exec(code)  # in a fresh checkout, this process has compiled the solver itself
    assert capsys.readouterr().out == subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )


def test_processes_that_compile_together_agree_with_one_that_loads_the_cache(tmp_path):
    code = printing_a_solve(0, 0.1)  # ridge needs only the certificate, which is quick to compile

    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.Popen(
            [sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE
        )

    outputs = [process.communicate()[0] for process in [start(), start()]]
    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")}
    outputs.append(start().communicate()[0])
    assert outputs[0]
    assert len(set(outputs)) == 1
    assert written
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")}
