import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PRIORS, decades

import sparse_cavity as sc
from sparse_cavity.theory.exponents import REGIMES


@pytest.mark.parametrize(
    ("prior", "ratio", "expected"),
    [
        (sc.Gaussian(), 0, [2, 2 / 3, 4 / 3, 1]),
        (sc.Laplace(), 0.4, [2, 2 / 3, 4 / 3, 1]),
        (sc.PowerLaw(1), 0, [1, 1 / 2, 1, 2 / 3]),
        (sc.PowerLaw(0.1), 0.4, [2, 2 / 3, 4 / 3, 1]),
        (sc.PowerLaw(-0.9), 0.4, [20, 2 / 2.1, 4 / 2.1, 2 / 1.1]),
        (sc.Rademacher(), 0, [0, 0, 0, 0]),
        (sc.Rademacher(), 0.4, [2, 2 / 3, 4 / 3, 1]),
    ],
)
def test_measured_exponents(prior, ratio, expected):
    exponents = [sc.critical_exponent(regime, 0.15, ratio, prior) for regime in REGIMES]
    np.testing.assert_allclose([exponent.derived for exponent in exponents], expected)
    np.testing.assert_allclose([exponent.measured for exponent in exponents], expected, atol=0.005)


def test_offsets_agree_with_plain_alphas():
    alpha_c = sc.boundary(0.15, 0.4).alpha
    near = sc.predict_critical([-0.01, 0.2], 0.15, 1e-3, 4e-4).mse
    np.testing.assert_allclose(
        near, sc.predict(alpha_c + np.array([-0.01, 0.2]), 0.15, 1e-3, 4e-4).mse
    )


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
@pytest.mark.parametrize("ratio", [0, 0.5, 20])
@pytest.mark.parametrize(("alpha", "noise_var"), [(0.2, 0), (0.5, 1e-4), (1.5, 0.1), (0.3, 30)])
def test_no_lambda_beats_the_tuned_one(prior, ratio, alpha, noise_var):
    best = sc.tune(alpha, 0.15, noise_var, ratio, sigma2=2, prior=prior)
    grid = np.append(np.geomspace(1e-6, 1e3, 60), best.lambda1 * np.array([0.99, 1.01]))
    errors = sc.predict(alpha, 0.15, grid, ratio * grid, 2, noise_var, prior).mse
    assert best.mse <= errors.min() * (1 + 1e-10)


@settings(max_examples=80)
@given(
    decades(-3, 1),
    decades(-4, 0),
    decades(-9, 2),
    st.just(0) | decades(-2, 2),
    st.sampled_from(PRIORS),
)
def test_tuning_finds_the_global_minimum(alpha, rho, noise_var, ratio, prior):
    best = sc.tune(alpha, rho, noise_var, ratio, prior=prior)
    grid = best.lambda1 * np.geomspace(1e-3, 1e3, 31)
    assert best.mse <= sc.predict(alpha, rho, grid, ratio * grid, 1, noise_var, prior).mse.min() * (
        1 + 1e-9
    )


@pytest.mark.parametrize("rho", [0.1, 0.6, 1.0])
def test_no_pair_beats_the_tuned_one(rho):
    best, grid = sc.tune(0.5, rho, 0.05, ratio=None), np.geomspace(1e-4, 10, 50)
    errors = sc.predict(0.5, rho, grid[:, None], np.append(0, grid), noise_var=0.05).mse
    assert best.mse <= errors.min() * (1 + 1e-8)


def test_without_noise_the_recovered_phase_has_no_best_lambda():
    with pytest.raises(ValueError, match="sigma2 = 0"):
        sc.tune(0.7, 0.15, 0)
