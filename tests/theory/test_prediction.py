import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PRIORS, assert_mean_near, decades, instance

import sparse_cavity as sc


@given(
    decades(-6, 1),
    decades(-6, 0),
    decades(-12, 3),
    st.just(0) | decades(-3, 3),
    st.just(0) | decades(-12, 2),
    st.sampled_from(PRIORS),
)
def test_every_answer_is_self_consistent(alpha, rho, lambda1, ratio, noise_var, prior):
    point = sc.predict(alpha, rho, lambda1, ratio * lambda1, 1, noise_var, prior)
    np.testing.assert_allclose(point.sigma_xi**2, noise_var + point.mse / alpha, rtol=1e-8)
    np.testing.assert_allclose(point.sigma_eff2, 1 + point.chi / alpha, rtol=1e-8)
    kept = (1 - rho) * point.false_positive_rate + rho * (1 - point.false_negative_rate)
    assert point.rho_hat == pytest.approx(kept, abs=1e-12)


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_theory_follows_simulation(prior):
    rng, weights, found = np.random.default_rng(2), (0.2, 0.1), []
    for _ in range(60):
        H, y, signal = instance(rng, 240, 400, 60, 0.02, prior)
        x = sc.solve(H, y, *weights).x
        found.append(
            [np.mean((x - signal) ** 2), np.mean(x != 0), sc.susceptibility(H, x, *weights)]
        )
    point = sc.predict(0.6, 0.15, *weights, 1, 0.02, prior)
    assert_mean_near(found, [point.mse, point.rho_hat, point.chi], bias=0.01)


def test_arguments_broadcast():
    alphas, lambdas = np.array([[0.3], [0.7]]), np.array([0, 1e-6, 0.1])
    grid = sc.predict(alphas, 0.15, lambdas, 0.01).mse
    one_by_one = [
        [sc.predict(a, 0.15, weight, 0.01).mse for weight in lambdas] for a in alphas[:, 0]
    ]
    np.testing.assert_allclose(grid, one_by_one, rtol=1e-12)
    assert isinstance(one_by_one[0][0], float)
    assert sc.predict([], 0.15, 1).mse.shape == sc.boundary([]).alpha.shape == (0,)


def test_the_constraint_recovers_the_signal_above_the_boundary():
    exact, limit = sc.predict(0.7, 0.15, 1, sigma2=0), sc.predict(0.7, 0.15, 1e-12)
    assert (exact.mse, exact.chi, exact.rho_hat) == (0, 0, 0.15)
    assert exact.tau == pytest.approx(limit.tau, rel=1e-9)


def test_ridge_closed_forms():
    assert sc.predict(0.4, 0.15, 0, 1, sigma2=0).mse == pytest.approx(0.6 * 0.15)  # Eq. 5.7
    assert sc.predict(3, 0.15, 0, noise_var=0.2).mse == pytest.approx(0.2 * 3 / 2)  # least squares
    settings = np.array([0.2, 0.999, 1, 4])[:, None], 0.15, [1e-8, 0.1, 30], 1, 0.01
    ridge = sc.predict(*settings[:2], 0, *settings[2:]).mse
    np.testing.assert_allclose(ridge, sc.ridge_from_spectrum(*settings), rtol=1e-8)
    np.testing.assert_allclose(
        ridge, sc.predict(*settings[:2], 1e-20, *settings[2:]).mse, rtol=1e-8
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"alpha": 0}, "alpha"),
        ({"rho": 1.5}, "rho"),
        ({"lambda1": -1}, "lambda1"),
        ({"noise_var": np.nan}, "noise_var"),
        ({"lambda2": "big"}, "lambda2"),
        ({"prior": "gaussian"}, "prior"),
        ({"lambda1": 0}, "not unique"),
        ({"alpha": 2, "sigma2": 0, "noise_var": 0.1}, "inconsistent"),
    ],
)
def test_bad_arguments(change, message):
    with pytest.raises(ValueError, match=message):
        sc.predict(**{"alpha": 0.5, "rho": 0.15, "lambda1": 0.1} | change)


def test_donoho_tanner_conversion():
    # Their weak threshold at δ = 1/2 is ρ = 0.3857 (Donoho and Tanner).
    alpha, rho = sc.from_donoho_tanner(0.5, 0.3857)
    assert sc.boundary(rho).alpha == pytest.approx(alpha, abs=1e-4)
    assert sc.to_donoho_tanner(alpha, rho) == pytest.approx((0.5, 0.3857))


def test_theory_never_imports_a_solver():
    code = (
        "import sys, sparse_cavity as sc; sc.tune(0.5, 0.1, 0.1); sc.recovery_probability(9, 2, 5);"
        "print({'numba', 'cvxopt', 'matplotlib', 'snakemake'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
