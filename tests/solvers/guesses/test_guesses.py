"""Each guess does its own work. The finishing step would hide a broken one, at a cost in bends."""

import numpy as np
import pytest
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.solver import ActiveSetSolver
from sparse_cavity.solvers.active_set.standard_form import StandardForm
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.guesses import cone
from sparse_cavity.solvers.guesses.descent import descent_guess
from sparse_cavity.solvers.guesses.messages import message_guess
from sparse_cavity.solvers.problem import Data

SIZE = 200
WEIGHTS = np.geomspace(0.5, 2, SIZE)
PENALTIES = {
    "plain": sc.L1(),
    "nonnegative": sc.L1(lower=0),
    "weighted": sc.L1(WEIGHTS),
    "partly free": sc.L1(np.arange(SIZE) >= 10),
    "box": sc.L1(lower=-0.5, upper=0.7),
    "off zero": sc.L1(lower=np.where(np.arange(SIZE) < 20, 0.3, -np.inf)),
}
each_penalty = pytest.mark.parametrize("penalty", PENALTIES.values(), ids=PENALTIES)
each_ratio = pytest.mark.parametrize("ratio", [0, 0.8])


def planted(penalty, rows, noise=0.0, size=SIZE):
    rng = np.random.default_rng(rows)
    H, _, signal = instance(rng, rows, size, size // 7)
    return H, H @ np.clip(signal, penalty.lower, penalty.upper) + noise * rng.standard_normal(rows)


def distance(x, exact):
    return np.linalg.norm(x - exact) / np.linalg.norm(exact)


def solved_with_few_bends(method, route, data, objective):
    """The answer, which took under a third of the bends of the path from zero."""
    guided, unguided = ActiveSetSolver(method), ActiveSetSolver("homotopy")
    solution, exact = guided.solve(data, objective), unguided.solve(data, objective)
    assert (solution.route, exact.route) == (route, "homotopy")
    assert 3 * guided.bends < unguided.bends
    np.testing.assert_allclose(solution.x, exact.x, atol=1e-9)
    return solution


@each_penalty
@each_ratio
@pytest.mark.parametrize("rows", [60, 140, 260])
@pytest.mark.parametrize(("lambda1", "sigma2"), [(1e-6, 1.0), (0.05, 1.0), (1.0, 0.0)])
def test_cvxopt_itself_is_near_the_minimiser(lambda1, sigma2, rows, ratio, penalty):
    data = Data(*planted(penalty, rows))
    objective = Objective(lambda1, ratio * lambda1, sigma2, penalty)
    solution = ActiveSetSolver("cvxopt").solve(data, objective)
    assert solution.route == "cvxopt"
    # An interior point is near the minimiser, but never on it.
    assert 0 < distance(solution.iterate, solution.x) < 0.02


@each_penalty
@each_ratio
def test_the_finishing_step_starts_from_cvxopt(ratio, penalty):
    objective = Objective(1e-3, ratio * 1e-3, 1.0, penalty)
    data = Data(*planted(penalty, 60, 0.1))
    exact = solved_with_few_bends("cvxopt", "cvxopt", data, objective)
    assert distance(cone.cone_guess(StandardForm(data, objective))[0].dual, exact.dual) < 0.05


def test_a_run_of_cvxopt_that_did_not_converge_gets_no_credit(monkeypatch):
    H, y = planted(sc.L1(), 60)
    exact = sc.solve(H, y, 1e-6)
    assert exact.iterate is None
    monkeypatch.setitem(cone._OPTIONS, "maxiters", 1)
    solution = sc.solve(H, y, 1e-6, method="cvxopt")
    assert solution.route == "homotopy"
    assert distance(solution.iterate, exact.x) > 0.1
    np.testing.assert_allclose(solution.x, exact.x, atol=1e-9)


def test_a_breakdown_of_cvxopt_gets_no_credit(monkeypatch):
    monkeypatch.setattr(cone, "_DIAGONAL_SHIFT", -2.0)
    solution = sc.solve(*planted(sc.L1(), 60), 1e-6, method="cvxopt")
    assert (solution.route, solution.iterate) == ("homotopy", None)


def test_the_fallback_gets_its_own_name(monkeypatch):
    honest = cone.cone_guess

    def misleading(problem):
        guess, iterate = honest(problem)
        return guess._replace(dual=guess.dual * np.nan), iterate

    monkeypatch.setattr(cone, "cone_guess", misleading)
    solution = sc.solve(*planted(sc.L1(), 60), 1e-6, method="cvxopt")
    assert solution.route == "fallback"
    assert solution.iterate is not None


@each_penalty
@each_ratio
@pytest.mark.parametrize(("rows", "noise", "lambda1"), [(150, 0, 1e-6), (90, 0.1, 0.05)])
def test_messages_find_the_support(rows, noise, lambda1, ratio, penalty):
    H, y = planted(penalty, rows, noise)
    data = Data(H * np.geomspace(0.8, 1.25, SIZE)[::-1] if noise else H, y)
    objective = Objective(lambda1, ratio * lambda1, 1.0, penalty)
    exact = solved_with_few_bends("auto", "messages", data, objective)
    problem = StandardForm(data, objective)
    guess = message_guess(problem)
    assert distance(problem.restore(guess.x), exact.x) < 0.03
    if noise:
        assert distance(guess.dual, exact.dual) < 0.05


def test_messages_that_do_not_settle_get_no_credit():
    H, y = planted(sc.L1(), 100)
    data, objective = Data(H.cumsum(axis=1), y), Objective(1e-6)
    assert message_guess(StandardForm(data, objective)) is None
    assert ActiveSetSolver("auto").solve(data, objective).route == "homotopy"


@each_penalty
@each_ratio
def test_descent_finds_the_support(ratio, penalty):
    data, objective = Data(*planted(penalty, 150, 0.1)), Objective(0.2, ratio * 0.2, 1.0, penalty)
    exact = solved_with_few_bends("auto", "descent", data, objective)
    problem = StandardForm(data, objective)
    guess = descent_guess(WorkingSet(data), problem, np.zeros(SIZE))
    assert distance(problem.restore(guess.x), exact.x) < 0.02


@each_ratio
@pytest.mark.parametrize(
    "penalty", [sc.L1(), sc.L1(np.geomspace(0.5, 2, 301), lower=-0.5, upper=0.7)], ids=repr
)
def test_descent_alone_reaches_the_certificate_on_a_tall_matrix(penalty, ratio, monkeypatch):
    H, y = planted(penalty, 1203, 0.05, size=301)
    H *= np.geomspace(0.5, 2, 301)
    weights = 0.02, ratio * 0.02
    exact = sc.solve(H, y, *weights, method="homotopy", penalty=penalty)
    monkeypatch.delattr(WorkingSet, "admit")
    solution = sc.solve(H, y, *weights, penalty=penalty)
    assert solution.route == "descent"
    np.testing.assert_allclose(solution.x, exact.x, atol=1e-8)


def test_descent_hands_an_ill_conditioned_tall_matrix_to_the_finishing_step():
    H, y = planted(sc.L1(), 700, 0.05, size=301)
    H = H + 0.9 * np.roll(H, 1, axis=1) + 0.5 * H[:, :1]
    exact = sc.solve(H, y, 0.02, method="homotopy")
    np.testing.assert_allclose(sc.solve(H, y, 0.02).x, exact.x, atol=1e-11)
