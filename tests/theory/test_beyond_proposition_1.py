"""Finite N, finite temperature and correlated matrices, each against simulation."""

import numpy as np
import pytest
from scipy import integrate
from support import assert_mean_near, instance

import sparse_cavity as sc
from sparse_cavity.model.ensembles import autoregressive_covariance
from sparse_cavity.model.objective import Objective
from sparse_cavity.simulation.procedures.thermal import thermal_averages


@pytest.mark.parametrize(("nonzeros", "ratio"), [(30, 0), (15, 0.8), (10, 0)])
def test_recovery_probability_is_within_five_points(nonzeros, ratio):
    rng, counts = np.random.default_rng(4), np.arange(201)
    draws = (instance(rng, 200, 200, nonzeros) for _ in range(2000))
    critical = np.array([sc.critical_measurements(H, signal, ratio) for H, _, signal in draws])
    rates = np.mean(critical[:, None] <= counts, axis=0)
    np.testing.assert_allclose(
        sc.recovery_probability(200, nonzeros, counts, ratio), rates, atol=0.05
    )


def test_measurements_needed_is_the_least_that_suffices():
    needed = sc.measurements_needed(10_000, 200, 0.99)
    short, enough = sc.recovery_probability(10_000, 200, [needed - 1, needed])
    assert short < 0.99 <= enough
    assert list(sc.recovery_probability(50, 49, [48, 50])) == [0, 1]
    with pytest.raises(ValueError, match="nonzeros"):
        sc.recovery_probability(10, 11, 5)


def test_the_sampler_against_quadrature_in_one_dimension():
    def moment(order):
        def weighted(x):
            return x**order * np.exp(-3 * ((1 - x) ** 2 / 2 + 0.7 * abs(x)))

        return integrate.quad(weighted, -9, 9, points=[0])[0]

    mean, rng, one = moment(1) / moment(0), np.random.default_rng(5), np.ones(1)
    found = [thermal_averages(np.eye(1), one, one, Objective(0.7), 3, 200, rng) for _ in range(40)]
    assert_mean_near(found, [(mean - 1) ** 2, moment(2) / moment(0) - mean**2], bias=0)


@pytest.mark.parametrize("weights", [(0.0, 0.2), (0.2, 0.0)])
def test_thermal_averages(weights):
    rng = np.random.default_rng(6)
    draws = (instance(rng, 60, 100, 15, 0.01) for _ in range(40))
    found = [thermal_averages(*draw, Objective(*weights), 30, 100, rng) for draw in draws]
    theory = sc.predict_thermal(30, 0.6, 0.15, *weights, noise_var=0.01)
    assert_mean_near(found, [theory.q, theory.delta_q], bias=0.03)


def test_the_cold_limit_is_proposition_1():
    settings = 0.5, 0.15, 0.1, 0.05, 1, 0.01
    cold, ground = sc.predict_thermal(1e8, *settings), sc.predict(*settings)
    np.testing.assert_allclose([cold.q, 1e8 * cold.delta_q], [ground.mse, ground.chi], rtol=1e-4)


@pytest.mark.parametrize("weights", [(0.0, 0.1), (0.15, 0.0), (0.15, 0.1)])
def test_proposition_2(weights):
    C, D = autoregressive_covariance(100, 0.5), autoregressive_covariance(200, 0.7)
    rng, errors, others = np.random.default_rng(7), [], []
    for _ in range(400):
        white, _, signal = instance(rng, 100, 200, 30)
        H = np.linalg.cholesky(C) @ white @ np.linalg.cholesky(D).T
        x = sc.solve(H, H @ signal + 0.1 * rng.standard_normal(100), *weights).x
        errors.append(np.mean((x - signal) ** 2))
        if len(others) < 60:
            kept, chi = x != 0, sc.susceptibility(H, x, *weights)
            others.append(
                [kept.mean(), chi, kept[signal == 0].mean(), 1 - kept[signal != 0].mean()]
            )
    theory = sc.predict_correlated(C, D, 0.15, *weights, noise_var=0.01, samples=24)
    assert_mean_near(errors, theory.mse, bias=0.02 + 3 * theory.mse_se / theory.mse)
    rates = theory.false_positive_rate, theory.false_negative_rate
    np.testing.assert_allclose(
        np.mean(others, axis=0), [theory.rho_hat, theory.chi, *rates], rtol=0.1
    )


def test_proposition_2_without_correlations_is_proposition_1():
    ridge = sc.predict_correlated(np.eye(50), np.eye(100), 0.15, 0, 0.1, noise_var=0.01)
    assert ridge.mse == pytest.approx(sc.predict(0.5, 0.15, 0, 0.1, noise_var=0.01).mse, rel=1e-9)
    assert sc.boundary_correlated(np.eye(400), 0.1, samples=100) == pytest.approx(0.3288, abs=0.01)
