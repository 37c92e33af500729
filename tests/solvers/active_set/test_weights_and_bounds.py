"""The L1 family against other solvers, and against its optimality conditions on hard matrices."""

import numpy as np
import pytest
from hard_matrices import KINDS
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize
from sklearn.linear_model import ElasticNet
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.methods import METHODS
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.solver import ActiveSetSolver
from sparse_cavity.solvers.problem import Data

method = pytest.mark.parametrize("method", METHODS)


def solve(H, y, method, *terms):
    """By the active set alone, with no fallback to hide a failure."""
    return ActiveSetSolver(method).solve(Data(H, y), Objective(*terms))


def mixed_penalty(rng, size, unit=1.0):
    """Free, weighted, one-sided, boxed and fixed variables, and bounds that exclude zero."""
    lower = rng.choice([-np.inf, -np.inf, -2, 0, 0.3], size)
    upper = np.maximum(lower, rng.choice([np.inf, np.inf, 1.7, 0, -0.1], size))
    weights = rng.lognormal(size=size) * (rng.random(size) > 0.15)
    return sc.L1(weights, unit * lower, unit * upper)


def planted(seed, rows, size=50):
    rng = np.random.default_rng(seed)
    (H, _, signal), penalty = instance(rng, rows, size, size // 2), mixed_penalty(rng, size)
    return H, H @ np.clip(signal, penalty.lower, penalty.upper), penalty


@method
@pytest.mark.parametrize("rows", [12, 25, 45, 70])
def test_the_constraint_against_highs(rows, method):
    H, y, penalty = planted(rows, rows)
    eye, zeros = np.eye(50), np.zeros(50)
    program = optimize.linprog(  # in (x, t), with |x| ≤ t
        np.append(zeros, penalty.weights),
        np.block([[eye, -eye], [-eye, -eye]]),
        np.zeros(100),
        np.hstack([H, 0 * H]),
        y,
        [*zip(penalty.lower, penalty.upper, strict=True), *[(0, None)] * 50],
    )
    x = solve(H, y, method, 2.0, 0.0, 0.0, penalty).x
    np.testing.assert_allclose(x, program.x[:50], atol=1e-8)


@method
@pytest.mark.parametrize(("rows", "lambda2"), [(70, 0.0), (70, 0.3), (20, 0.3), (20, 1e-5)])
def test_bounds_alone_against_bounded_least_squares(rows, lambda2, method):
    H, y, penalty = planted(rows, rows)
    y, upper = y + np.cos(np.arange(rows)), penalty.upper + 0.5 * (penalty.lower == penalty.upper)
    stacked = np.vstack([H, np.sqrt(2 * lambda2) * np.eye(50)]), np.append(y, np.zeros(50))
    expected = optimize.lsq_linear(*stacked, (penalty.lower, upper), "bvls", tol=1e-15).x
    x = solve(H, y, method, 0.0, lambda2, 2.0, sc.L1(lower=penalty.lower, upper=upper)).x
    np.testing.assert_allclose(x, expected, atol=1e-9)


@method
@pytest.mark.parametrize("lambda2", [0.0, 0.1])
@pytest.mark.parametrize("positive", [False, True])
def test_against_scikit_learn(positive, lambda2, method):
    H, y, _ = instance(np.random.default_rng(1), 40, 60, 12, noise_var=0.01)
    weights = np.ones(60) if lambda2 else np.geomspace(0.2, 5, 60)
    total = 0.05 + lambda2
    options = {"fit_intercept": False, "positive": positive, "tol": 1e-14, "max_iter": 10**5}
    model = ElasticNet(total / 40, l1_ratio=0.05 / total, **options).fit(H / weights, y)
    penalty = sc.L1(weights, lower=0 if positive else None)
    solution = sc.solve(H, y, 0.05, lambda2, method=method, penalty=penalty)
    assert solution.route != "fallback"
    np.testing.assert_allclose(solution.x, model.coef_ / weights, atol=1e-9)


@method
@pytest.mark.parametrize("lambda1", [0.0, 1.0])
def test_a_box_recovers_a_binary_signal_exactly(lambda1, method):
    rng = np.random.default_rng(2)
    H, signal = rng.standard_normal((70, 100)), 1.0 * (rng.random(100) < 0.5)
    x = solve(H, H @ signal, method, lambda1, 0.0, 0.0, sc.L1(lower=0, upper=1)).x
    np.testing.assert_array_equal(x, signal)


@method
def test_a_large_penalty_leaves_the_nearest_bounds_and_the_free_variables(method):
    penalty = sc.L1([1, 1, 1, 0], lower=[0.1, -3, -1, -9], upper=[2, -0.7, 1, 9])
    x = sc.solve(np.eye(4), [5, 5, 5, 5], 100, method=method, penalty=penalty).x
    assert x.tolist() == [0.1, -0.7, 0, pytest.approx(5, rel=1e-14)]
    solution = sc.solve(np.eye(2), [-1, -2], 0.1, method=method, penalty=sc.L1(lower=0))
    assert (solution.route, solution.x.tolist()) == ("zero", [0, 0])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_variable_ends_exactly_on_the_far_bound(sign):
    near, far = sign * np.sort(np.random.default_rng(4).lognormal(size=(2, 200)), axis=0)
    assert (np.abs(near + (far - near)) < np.abs(far)).any()
    penalty = sc.L1(lower=np.minimum(near, far), upper=np.maximum(near, far))
    x = solve(np.eye(200), far + 2 * sign, "auto", 1.0, 0.0, 1.0, penalty).x
    np.testing.assert_array_equal(x, far)


@method
@pytest.mark.parametrize("weights", [(1, 0), (1, 1), (0, 1), (0, 0)])
@pytest.mark.parametrize(
    ("y", "penalty"),
    [([-1, 1], sc.L1(lower=0)), ([7, 1], sc.L1(upper=1)), ([0, 0], sc.L1(lower=1))],
    ids=repr,
)
def test_a_constraint_that_the_bounds_exclude(y, penalty, weights, method):
    with pytest.raises(ValueError, match="infeasible: no x within the bounds"):
        sc.solve([[1, 2, 3], [1, 0, 0]], y, *weights, sigma2=0, method=method, penalty=penalty)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "collinear" not in kind])
@settings(max_examples=40)
@given(
    seed=st.integers(0, 2**32),
    shape=st.tuples(st.integers(1, 40), st.integers(1, 60)),
    depth=st.sampled_from([0, 1e-7, 1e-3, 0.1, 2]),
    ratio=st.sampled_from([0, 0, 0.8]),
    sigma2=st.sampled_from([0, 1, 0.01]),
    unit=st.sampled_from([1, 1e-8, 1e8]),
)
def test_no_small_move_of_one_variable_helps(kind, seed, shape, depth, ratio, sigma2, unit):
    rng = np.random.default_rng(seed)
    H = KINDS[kind](rng.standard_normal(shape))
    penalty = mixed_penalty(rng, H.shape[1], unit)
    signal = np.clip(unit * np.round(rng.standard_normal(H.shape[1])), penalty.lower, penalty.upper)
    y = H @ signal + unit * np.round(rng.standard_normal(len(H))) * (sigma2 > 0)
    lambda1 = depth * np.abs(y @ H).max() / (sigma2 or 1)
    lambda2, slopes = ratio * (lambda1 / unit or 1), lambda1 * penalty.weights
    for method in METHODS:
        solution = solve(H, y, method, lambda1, lambda2, sigma2, penalty)
        x, dual, norms = solution.x, solution.dual, np.linalg.norm(H, axis=0)
        rounding = 1e-14 * (np.linalg.norm(y) + norms @ np.abs(x))
        assert np.linalg.norm(y - H @ x - sigma2 * dual) <= rounding
        assert ((penalty.lower <= x) & (x <= penalty.upper)).all()
        allowed = 1e-6 * max(slopes.max(), lambda2 * np.abs(x).max())
        allowed += norms * (rounding / sigma2 if sigma2 else 1e-14 * np.linalg.norm(dual))
        for side, bound in (1, penalty.upper), (-1, penalty.lower):
            rise = side * (lambda2 * x - dual @ H) + np.where(side * x < 0, -slopes, slopes)
            assert (rise >= -allowed)[x != bound].all()


@pytest.mark.parametrize("ratio", [0, 0.5])
def test_a_warm_start_is_quicker_and_gives_the_same(ratio):
    H, y, penalty = planted(3, 30)
    data, warm, cold, bends = Data(H, y), ActiveSetSolver("homotopy"), 0, 0
    for at, lambda1 in enumerate(np.geomspace(0.3, 1e-3, 12)):
        objective, fresh = (
            Objective(lambda1, ratio * lambda1, 1.0, penalty),
            ActiveSetSolver("homotopy"),
        )
        solution = warm.solve(data, objective)
        assert solution.route == ("warm" if at else "homotopy")
        np.testing.assert_allclose(solution.x, fresh.solve(data, objective).x, atol=1e-10)
        bends, cold = bends + warm.bends, cold + fresh.bends
    assert 4 * bends < cold
    solver = ActiveSetSolver("auto")
    solver.solve(data, objective, start=(solution.x, solution.dual))
    assert solver.bends <= 2
