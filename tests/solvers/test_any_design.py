"""Sparse and matrix-free H: each route against the dense solver, with its count of products."""

import os
import signal
import tracemalloc

import numpy as np
import pylops
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from optimality import assert_minimiser
from scipy import fft, sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator
from support import decades, instance

import sparse_cavity as sc
from sparse_cavity.designs.transform import PartialTransform
from sparse_cavity.solvers.proximal import coordinates, gathered, messages, newton, solver


@pytest.fixture
def no_finish(monkeypatch):
    """Treat every support as too large to gather."""
    monkeypatch.setattr(gathered, "_MOST_COLUMNS", 0)


def transform_problem(size, alpha, spread=1.0, noise=0.0):
    rng, rows = np.random.default_rng(size), round(alpha * size)
    values = rng.permutation(np.geomspace(1, spread, rows))
    values *= np.sqrt(size) / np.linalg.norm(values)
    H = PartialTransform(rng.choice([-1, 1], size), rng.permutation(size)[:rows], values)
    x0 = rng.standard_normal(size) * (rng.permutation(size) < 0.15 * size)
    return H, H @ x0 + noise * rng.standard_normal(rows), x0


def sparse_problem(rows, size, entries=8):
    rng = np.random.default_rng([rows, size])
    places = rng.integers(rows, size=entries * size), rng.integers(size, size=entries * size)
    H = sparse.csr_array((rng.standard_normal(entries * size), places), shape=(rows, size))
    return H, H @ (rng.random(size) < 0.1 * rows / size) + 0.3 * rng.standard_normal(rows)


class Counted(LinearOperator):
    def __init__(self, H):
        super().__init__(float, H.shape)
        self.matrix, self.products = H, 0

    def _matvec(self, x):
        self.products += 1
        return self.matrix @ x

    def _rmatvec(self, z):
        self.products += 1
        return z @ self.matrix


@pytest.mark.parametrize("form", [sparse.csr_matrix, aslinearoperator, pylops.MatrixMult])
@pytest.mark.parametrize("rows", [30, 60, 120])
@pytest.mark.parametrize("weights", [(0.05, 0, 1), (1e-9, 0, 1), (1, 0, 0), (1, 0.5, 0)])
def test_a_small_support_is_finished_exactly(form, rows, weights):
    H, y, _ = instance(np.random.default_rng(rows), rows, 100, 12)
    solution = sc.solve(form(H), y, *weights)
    assert solution.route == "gathered"
    assert_minimiser(solution, H, y, *weights)
    np.testing.assert_allclose(solution.x, sc.solve(H, y, *weights).x, atol=1e-11)


@pytest.mark.parametrize("form", [sparse.csr_array, aslinearoperator])
@pytest.mark.parametrize("rows", [30, 80])
def test_ridge_and_least_squares_on_any_design(form, rows):
    H, y, _ = instance(np.random.default_rng(rows), rows, 50, 10, noise_var=0.1)
    ridge = np.linalg.solve(H.T @ H / 2 + 0.3 * np.eye(50), H.T @ y / 2)
    np.testing.assert_allclose(sc.solve(form(H), y, 0, 0.3, 2).x, ridge, atol=1e-5)
    fit = H @ np.linalg.lstsq(H, y)[0]
    np.testing.assert_allclose(H @ sc.solve(form(H), y, 0).x, fit, atol=1e-11)
    np.testing.assert_allclose(H @ sc.solve(form(H), fit, 0, sigma2=0).x, fit, atol=1e-11)
    assert not sc.solve(form(H), 0 * y, 1, sigma2=0).x.any()
    assert not sc.solve(form(0 * H), y, 1).x.any()


@pytest.mark.parametrize(
    ("alpha", "spread", "noise", "weights", "most"),
    [
        (0.5, 1, 0.1, (0.05, 0, 1), 250),
        (0.6, 30, 0, (1e-6, 0, 1), 350),
        (0.6, 3, 0, (1, 0, 0), 500),
        (0.3, 3, 0, (1, 1, 0), 600),
    ],
)
def test_message_passing_is_right_and_quick(no_finish, alpha, spread, noise, weights, most):
    H, y, _ = transform_problem(512, alpha, spread, noise)
    matrix, operator = H.columns(np.arange(512)), Counted(H)
    exact = sc.solve(matrix, y, *weights)
    for form in (H, operator):
        solution = sc.solve(form, y, *weights)
        assert solution.route == "vector_messages"
        assert_minimiser(solution, matrix, y, *weights)
        np.testing.assert_allclose(solution.x, exact.x, atol=1e-5)
    assert operator.products < most


def test_a_large_signal_is_recovered_exactly_and_reproducibly():
    H, y, x0 = transform_problem(2**14, 0.55, spread=3)
    first, second = (sc.solve(H, y, 1, sigma2=0) for _ in range(2))
    assert first.route == "vector_messages"
    np.testing.assert_allclose(first.x, x0, atol=1e-10)
    assert np.array_equal(first.x != 0, x0 != 0)
    assert first.x.tobytes() == second.x.tobytes()


def test_the_safeguard_converges_where_the_cavity_steps_do_not(no_finish, monkeypatch):
    # Low frequencies alone, with no random signs: neighbouring columns are nearly equal.
    H = fft.dct(np.eye(200), norm="ortho", axis=0)[:60]
    y = H @ (np.arange(200) % 23 == 5) + 0.01 * np.random.default_rng(0).standard_normal(60)
    monkeypatch.setattr(messages, "_DAMPING", 1.9)
    monkeypatch.setattr(solver, "_NEWTON_STEPS", np.inf)
    solution = sc.solve(aslinearoperator(H), y, 0.02)
    assert solution.route == "vector_messages"
    assert_minimiser(solution, H, y, 0.02)


def test_gradient_steps_undo_a_blur(no_finish):
    rng, sites = np.random.default_rng(0), np.arange(400)
    H = np.exp(-0.5 * (sites[:, None] - sites) ** 2)
    y, operator = H @ (rng.random(400) < 0.05) + 0.01 * rng.standard_normal(400), Counted(H)
    solution = sc.solve(operator, y, 0.02)
    assert solution.route == "gradient"
    assert_minimiser(solution, H, y, 0.02)
    assert operator.products < 700


@pytest.mark.parametrize("weights", [(1e-3, 0, 1), (1, 0, 0), (1, 0.3, 0)])
def test_newton_alone_solves_badly_scaled_and_repeated_columns(no_finish, monkeypatch, weights):
    monkeypatch.setattr(solver, "_methods", lambda *_: [("newton", solver.newton)])
    H, y, _ = instance(np.random.default_rng(1), 30, 60, 12)
    H = np.hstack([H * np.geomspace(1e-2, 1e2, 60), H[:, :5], H[:, :5]])
    assert_minimiser(sc.solve(aslinearoperator(H), y, *weights), H, y, *weights)


@pytest.mark.parametrize("depth", [0.1, 0.003])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("penalty", [None, sc.L1(np.arange(1500) % 30 / 9, lower=-0.1, upper=0.5)])
def test_coordinate_descent_agrees_with_the_dense_solver(no_finish, depth, intercept, penalty):
    H, y = sparse_problem(200, 1500)
    H, y = abs(H), y + 1
    weights, options = (depth * np.abs(y @ H).max(), 0.01), {"penalty": penalty}
    solution = sc.solve(H, y, *weights, intercept=intercept, **options)
    exact = sc.solve(H.toarray(), y, *weights, intercept=intercept, **options)
    assert solution.route == "coordinates"
    np.testing.assert_allclose(solution.x, exact.x, atol=1e-4)
    assert solution.intercept == pytest.approx(exact.intercept, abs=1e-4)


def test_momentum_saves_sweeps_on_a_nearly_full_support(no_finish, monkeypatch):
    honest, sweeps = coordinates._minimise, []

    def counted(*arguments):
        result = honest(*arguments)
        sweeps.append(result[2])
        return result

    monkeypatch.setattr(coordinates, "_minimise", counted)
    H, y = sparse_problem(1000, 8000)
    solution = sc.solve(H, y, 0.01 * np.abs(y @ H).max())
    assert solution.route == "coordinates"
    assert np.count_nonzero(solution.x) > 750
    assert sum(sweeps) < 400


def test_sparse_input_is_never_made_dense():
    H, y = sparse_problem(5000, 30_000)
    sc.solve(H[:100], y[:100], 1.0, intercept=True)  # compiles
    tracemalloc.start()
    path = sc.solve_path(H, y, [600, 120], intercept=True, standardize=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.count_nonzero(path.x[1]) > 300
    assert peak < 0.04 * 8 * 5000 * 30_000


@pytest.mark.parametrize("finish", [False, True])
def test_a_path_starts_each_point_from_the_last(finish, monkeypatch):
    if not finish:
        monkeypatch.setattr(gathered, "_MOST_COLUMNS", 0)
    H, y, _ = transform_problem(400, 0.8, noise=0.1)
    lambdas, together, apart = np.geomspace(0.5, 0.1, 30), Counted(H), Counted(H)
    path = sc.solve_path(together, y, lambdas)
    np.testing.assert_allclose(path.x, [sc.solve(apart, y, each).x for each in lambdas], atol=1e-5)
    assert together.products < 0.85 * apart.products


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(1, 25),
    st.integers(1, 25),
    decades(-6, 0),
    st.sampled_from([0, 1]),
    decades(-8, 8),
    st.sampled_from([sparse.coo_array, aslinearoperator]),
)
def test_any_shape_and_units(rows, size, depth, ratio, unit, form):
    rng = np.random.default_rng([rows, size])
    H, y = unit * rng.integers(-1, 2, (rows, size)), rng.standard_normal(rows)
    weights = depth * unit, ratio * depth * unit**2
    assert_minimiser(sc.solve(form(H), y, *weights), H, y, *weights)


@pytest.mark.parametrize("form", [sparse.csr_array, aslinearoperator])
@pytest.mark.parametrize(("rows", "penalty"), [(30, None), (10, sc.L1(lower=0, upper=1e-3))])
def test_an_inconsistent_constraint_is_named(form, rows, penalty):
    H, y, _ = instance(np.random.default_rng(0), rows, 20, 5, noise_var=0.1)
    with pytest.raises(ValueError, match=r"inconsistent|infeasible"):
        sc.solve(form(H), y, 1, sigma2=0, penalty=penalty)


def test_iterating_never_returns_an_unconverged_answer(no_finish, monkeypatch):
    monkeypatch.setattr(solver, "_MOST_PRODUCTS", 2)
    monkeypatch.setattr(newton, "_ROUNDS", 1)
    H, y, _ = transform_problem(256, 0.4)
    with pytest.raises(sc.ConvergenceError, match="stalled"):
        sc.solve(H, y, 1e-3)


@pytest.mark.parametrize("fault", ["interrupt", "nan"])
def test_a_solve_stops_at_once_on_ctrl_c_or_nan(fault):
    class Faulty(Counted):
        def _matvec(self, x):
            if self.products > 20 and fault == "interrupt":
                os.kill(os.getpid(), signal.SIGINT)
            return super()._matvec(x) * (np.nan if self.products > 22 else 1)

    H, y, _ = transform_problem(4096, 0.4)
    operator = Faulty(H)
    with pytest.raises(KeyboardInterrupt if fault == "interrupt" else ValueError):
        sc.solve(operator, y, 1e-3)
    assert operator.products < 26


def test_progress_is_shown_only_when_asked_for(capsys):
    H, y, _ = transform_problem(256, 0.6)
    sc.solve(H, y, 0.1)
    assert not capsys.readouterr().err
    sc.solve(H, y, 0.1, progress=True)
    assert "KKT residual" in capsys.readouterr().err
    sc.solve_path(H, y, [0.3, 0.2, 0.1], progress=True)
    assert "3/3" in capsys.readouterr().err
