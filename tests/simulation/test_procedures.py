"""What a trial measures, against the same thing worked out by hand or by another method."""

import json

import numpy as np
import pytest
from scipy import integrate, optimize

import sparse_cavity as sc
from sparse_cavity.model.objective import Objective
from sparse_cavity.simulation.experiment import Experiment, Minimisers, Thresholds
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.procedures.minimisers import errors
from sparse_cavity.simulation.procedures.thermal import thermal_averages
from sparse_cavity.simulation.trials import run_trial


def problem(**settings):
    return Problem.of(**{"size": 80, "nonzeros": 12, "alpha": 0.5, "lambda1": 0.1} | settings)


def test_errors_by_hand():
    solution = sc.solve(np.eye(6), [3, 2, 2, 2, 0, 0], 1)  # 2, 1, 1, 1, 0, 0
    outcome = errors(solution, np.array([3.0, 0, 0, 0, -1, 0]))
    expected = {
        "mse": 5 / 6,
        "recovery": 0,
        "rho_hat": 4 / 6,
        "false_positive_rate": 3 / 4,
        "false_negative_rate": 1 / 2,
        "false_discovery_proportion": 3 / 4,
        "true_positive_proportion": 1 / 2,
    }
    assert {name: outcome[name] for name in expected} == pytest.approx(expected)
    assert errors(solution, solution.x * 1.0009)["recovery"] == 1
    assert errors(solution, solution.x * 1.0011)["recovery"] == 0


def test_each_problem_is_solved_on_its_own_rows_noise_and_weights():
    problems = [problem(), problem(noise_var=0.1), problem(alpha=0.8, ratio=2, sigma2=0.5)]
    experiment = Minimisers.of(problems, seed=3, susceptibility=True)
    assert Experiment.restore(experiment.describe()).problems == problems
    outcomes, instance = run_trial(experiment, 4), experiment.family.instance(4)
    for at, each in enumerate(problems):
        H, y = instance.measure(each.measurements, each.noise_var)
        weights = each.lambda1, each.lambda2, each.sigma2
        x = sc.solve(H, y, *weights).x
        assert outcomes["mse"][at] == pytest.approx(np.mean((x - instance.signal) ** 2))
        assert outcomes["chi"][at] == pytest.approx(sc.susceptibility(H, x, *weights))


def test_a_trial_records_what_cvxopt_itself_found():
    problems = [problem(lambda1=1e-6, alpha=0.3), problem(lambda1=1e-6, ratio=0.8)]
    outcomes = run_trial(Minimisers.of(problems, seed=0, solver="cvxopt"), 0)
    assert set(outcomes["route"]) == {"cvxopt"}
    assert (outcomes["cvxopt_distance"] > 1e-12).all()  # it is not the finished answer
    assert (outcomes["cvxopt_distance"] < 0.05).all()
    assert (outcomes["cvxopt_mse"] != outcomes["mse"]).all()
    np.testing.assert_allclose(outcomes["cvxopt_mse"], outcomes["mse"], atol=1e-3)


@pytest.mark.parametrize("ensemble", ["gaussian", "fast_orthonormal"])
def test_the_threshold_is_where_linear_programming_first_succeeds(ensemble):
    experiment = Thresholds.of([problem(alpha=1, sigma2=0, ensemble=ensemble)], seed=0)
    (critical,), instance = (
        run_trial(experiment, 0)["critical_measurements"],
        experiment.family.instance(0),
    )

    def recovers(rows):
        H = instance.design(rows) @ np.eye(80)
        parts = optimize.linprog(np.ones(160), A_eq=np.hstack([H, -H]), b_eq=H @ instance.signal).x
        return np.allclose(parts[:80] - parts[80:], instance.signal, atol=1e-6)

    assert recovers(critical)
    assert not recovers(critical - 1)


@pytest.mark.parametrize(("lambda1", "lambda2"), [(0, 0.7), (0.8, 0.2)])
def test_thermal_averages_of_one_variable_against_quadrature(lambda1, lambda2):
    def weight(x):
        return np.exp(-3 * ((1 - 1.5 * x) ** 2 / 4 + lambda1 * abs(x) + lambda2 * x**2 / 2))

    mass, mean, square = (
        integrate.quad(lambda x, k=k: x**k * weight(x), -9, 9, points=[0])[0] for k in range(3)
    )
    expected = (mean / mass - 1) ** 2, square / mass - (mean / mass) ** 2
    ones, rng = np.ones(40), np.random.default_rng(0)  # forty copies, side by side
    found = thermal_averages(
        1.5 * np.eye(40), ones, ones, Objective(lambda1, lambda2, 2), 3, 600, rng
    )
    assert found == pytest.approx(expected, rel=0.03 if lambda1 else 1e-8)


def test_a_known_support_is_unpenalised_and_is_really_in_the_support():
    known = problem(penalty={"known": 0.5})
    signal = Minimisers.of([known], seed=0).family.signal(0)
    free = known.objective_on(signal).penalty.weights == 0
    assert free.sum() == 6
    assert signal[free].all()


def test_weights_and_bounds_from_lists_and_files_survive_the_cache(tmp_path):
    (path := tmp_path / "weights.csv").write_text("weight\n0\n2\n1\n")
    penalty = {"weights": path, "lower": ["-.inf", "0", -1], "upper": "1e1"}
    experiment = Minimisers.of([problem(size=3, nonzeros=1, penalty=penalty)], seed=0)
    (restored,) = Experiment.restore(json.loads(json.dumps(experiment.describe()))).problems
    expected = [[0, 2, 1], [-np.inf, 0, -1], [10, 10, 10]]
    np.testing.assert_array_equal(restored.objective.penalty.arrays(3), expected)
