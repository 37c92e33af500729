"""The general route, against reference values, the Elastic Net's route and simulation."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support import (
    PENALTIES,
    PRIORS,
    Berhu,
    Hinge,
    assert_mean_near,
    decades,
    from_prox_alone,
    instance,
)

import sparse_cavity as sc
from sparse_cavity.theory.recovery import transition

POSITIVE, NONNEGATIVE = sc.Positive(sc.Gaussian()), sc.L1(lower=0)
DISGUISED_L1 = sc.L1(upper=1e9)  # never binds, but takes the general route
# By damped iteration with Gauss–Legendre quadrature, in a separate implementation: penalty,
# singular values, prior, alpha, rho, lambda1, lambda2, noise_var, then the MSE to nine digits.
REFERENCE = [
    (NONNEGATIVE, None, POSITIVE, 0.5, 0.15, 0.1, 0, 0.01, 0.00921783295),
    (NONNEGATIVE, None, POSITIVE, 0.25, 0.15, 0.02, 0.01, 0, 0.0457675745),
    (NONNEGATIVE, None, stats.halfnorm(), 0.25, 0.15, 0.02, 0.01, 0, 0.0457675745),
    (NONNEGATIVE, None, sc.Gaussian(), 0.6, 0.1, 0.1, 0, 0.01, 0.0834303734),
    (sc.L1(1, -1, 1), None, sc.Rademacher(), 0.5, 0.15, 0.1, 0, 0.01, 0.0312543852),
    (sc.Lp(1.5), None, sc.Gaussian(), 0.5, 0.15, 0.1, 0, 0.01, 0.0476451944),
    (NONNEGATIVE, [1], POSITIVE, 0.4, 0.15, 0.05, 0, 0.01, 0.00871729475),
]


@pytest.mark.parametrize("row", REFERENCE)
def test_reference_values(row):
    penalty, values, prior, *weights, noise_var, mse = row
    for form in (penalty, from_prox_alone(penalty)):
        found = sc.predict(*weights, 1, noise_var, prior, penalty=form, singular_values=values)
        assert found.mse == pytest.approx(mse, rel=2e-8)


def test_published_boundaries():
    # H. Monajemi's CompressedSensing, PTtools/MATLAB/PredPT.mat (BSD-3-Clause), good to 2e-4.
    rho = [0.00122632194314, 0.0240546673032, 0.120969960867, 0.278944662623, 0.648055918896]
    for penalty in (NONNEGATIVE, from_prox_alone(NONNEGATIVE)):
        found = sc.boundary(rho, prior=POSITIVE, penalty=penalty).alpha
        np.testing.assert_allclose(found, [0.01, 0.1, 0.3, 0.5, 0.8], atol=2e-4)
    box = sc.boundary([0.01, 0.3, 0.8], prior=stats.uniform(), penalty=sc.L1(0, 0, 1))
    np.testing.assert_allclose(box.alpha, [0.505, 0.65, 0.9], rtol=1e-10)


@settings(max_examples=60)
@given(
    decades(-3, 1),
    decades(-5, 0),
    decades(-8, 2),
    st.just(0) | decades(-3, 2),
    st.just(0) | decades(-10, 2),
    st.sampled_from(PRIORS),
    st.sampled_from([None, [1, 5]]),
)
def test_the_two_routes_agree_on_the_elastic_net(alpha, rho, lambda1, ratio, noise, prior, values):
    problem = alpha, rho, lambda1, ratio * lambda1, 1, noise, prior
    found = sc.predict(*problem, penalty=DISGUISED_L1, singular_values=values)
    exact = sc.predict(*problem, singular_values=values)
    assert found.mse == pytest.approx(exact.mse, rel=1e-6, abs=0)
    np.testing.assert_allclose(found.as_rows(), exact.as_rows(), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("prior", PRIORS, ids=repr)
def test_the_two_routes_agree_far_below_a_high_threshold(prior):
    problem = 0.77, 1e-4, 0.3, 4, 1, 0, prior
    found = sc.predict(*problem, penalty=DISGUISED_L1)
    assert found.mse == pytest.approx(sc.predict(*problem).mse, rel=1e-7)


@pytest.mark.parametrize("prior", [sc.Gaussian(), sc.Laplace()], ids=repr)
def test_a_users_own_l1_under_the_constraint(prior):
    problem = [0.3, 0.5, 0.7], 0.15, 2, 0.3, 0, [[0], [1e-3]], prior
    found = sc.predict(*problem, penalty=from_prox_alone(sc.L1()))
    np.testing.assert_allclose(found.as_rows(), sc.predict(*problem).as_rows(), rtol=1e-5)


def test_a_sharp_map_with_no_kinks_is_resolved():
    point = sc.predict(3, 0.01, 0.03, 0, 1, 1e-5, penalty=sc.Lp(1.05))
    z, mse = np.linspace(-8, 8, 400_001), 0
    for share, power in ((0.99, 0), (0.01, 1)):
        variance = power + point.sigma_xi**2
        w = np.sqrt(variance) * z
        error = sc.Lp(1.05).prox(w, 0.03 * point.sigma_eff2) - power / variance * w
        square = np.average(error**2, weights=np.exp(-(z**2) / 2))
        mse += share * (square + power * point.sigma_xi**2 / variance)
    assert point.mse == pytest.approx(mse, rel=1e-7)


def test_the_square_is_ridge():
    found = sc.predict([0.4, 2], 0.15, 0.1, 0.3, 2, 0.01, sc.Laplace(), penalty=sc.Lp(2))
    ridge = sc.ridge_from_spectrum([0.4, 2], 0.15, 0.5, 2, 0.01, sc.Laplace())
    np.testing.assert_allclose(found.mse, ridge, rtol=1e-8)
    best = sc.tune([0.5, 2], 0.15, [0.1, 1e-8], penalty=sc.Lp(2))
    np.testing.assert_allclose(best.lambda1, np.array([0.1, 1e-8]) / 0.3, rtol=1e-3)  # Bayes' rule


def test_the_susceptibility_of_huber_tends_to_that_of_l1():
    problem, widths = (0.5, 0.15, 0.1, 0, 1, 0.01), [1e-3, 1e-5, 1e-7]
    chi = [sc.predict(*problem, penalty=sc.Huber(width)).chi for width in widths]
    gaps = np.array(chi) / sc.predict(*problem).chi - 1
    np.testing.assert_allclose(gaps[1:] / gaps[:-1], 0.01, rtol=0.05)


@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
def test_simulation_follows_theory(penalty):
    rng, weights, found = np.random.default_rng(9), (0.2, 0.05), []
    prior = sc.Empirical([-0.5, 0.3, 1.5], weights=[1, 2, 3])
    for _ in range(40):
        H, y, signal = instance(rng, 150, 250, 50, 0.02, prior)
        x = sc.solve(H, y, *weights, penalty=penalty).x
        chi = sc.susceptibility(H, x, *weights, penalty=penalty)
        found.append([np.mean((x - signal) ** 2), np.mean(x != 0), chi])
    point = sc.predict(0.6, 0.2, *weights, 1, 0.02, prior, penalty=penalty)
    assert_mean_near(found, [point.mse, point.rho_hat, point.chi], bias=0.01)


def planted_blocks(rng, rows):
    """40 variables with 30 nonzeros, and 160 with 8."""
    H, signal = rng.standard_normal((rows, 200)) / np.sqrt(rows), np.zeros(200)
    signal[np.r_[:30, 40:48]] = rng.standard_normal(38)
    return H, signal


BLOCKS, BY_BLOCK = sc.Blocks([0.2, 0.8], [0.75, 0.05]), sc.L1([0.2, 1])
BY_VARIABLE = sc.L1(np.repeat([0.2, 1], [40, 160]))


def test_simulation_follows_the_theory_of_blocks():
    rng, found = np.random.default_rng(10), []
    for _ in range(200):
        H, signal = planted_blocks(rng, 100)
        x = sc.solve(H, H @ signal + 0.1 * rng.standard_normal(100), 0.1, penalty=BY_VARIABLE).x
        found.append(
            [np.mean((x - signal) ** 2), np.mean(x[signal == 0] != 0), np.mean(x[signal != 0] == 0)]
        )
    point = sc.predict(0.5, BLOCKS, 0.1, noise_var=0.01, penalty=BY_BLOCK)
    expected = [point.mse, point.false_positive_rate, point.false_negative_rate]
    assert_mean_near(found, expected, bias=0.03)


def test_weights_for_each_variable_make_blocks_of_one_density():
    even = sc.Blocks([0.2, 0.8], [[0.1, 0.1], [0.3, 0.3]])
    found = sc.predict(0.5, [0.1, 0.3], 0.1, penalty=BY_VARIABLE)
    np.testing.assert_allclose(found.mse, sc.predict(0.5, even, 0.1, penalty=BY_BLOCK).mse)
    assert sc.predict(0.5, BLOCKS, 0.1).mse == pytest.approx(sc.predict(0.5, 0.19, 0.1).mse)


@pytest.mark.parametrize("case", ["blocks", "nonnegative", "binary"])
def test_recovery_follows_simulation(case):
    nonzeros, prior, theory, penalty = {
        "blocks": (BLOCKS, sc.Gaussian(), BY_BLOCK, BY_VARIABLE),
        "nonnegative": (38, POSITIVE, NONNEGATIVE, NONNEGATIVE),
        "binary": (38, sc.Positive(sc.Rademacher()), sc.L1(1, 0, 1), sc.L1(1, 0, 1)),
    }[case]
    rng, chances = np.random.default_rng(11), [0.15, 0.85]
    counts = sc.measurements_needed(200, nonzeros, chances, prior=prior, penalty=theory)
    for rows in counts:
        recovered = []
        for _ in range(200):
            H, signal = planted_blocks(rng, rows)
            signal[signal != 0] = prior.sample(rng, 38)
            x = sc.solve(H, H @ signal, 1, sigma2=0, penalty=penalty).x
            recovered.append(np.allclose(x, signal, atol=1e-6))
        expected = sc.recovery_probability(200, nonzeros, rows, prior=prior, penalty=theory)
        assert_mean_near(recovered, expected, bias=0)


def test_the_general_cone_is_that_of_the_elastic_net():
    found = transition(200, [5, 30], 0.8, sc.Laplace(), penalty=sc.L1(2, upper=1e9))
    np.testing.assert_allclose(found, transition(200, [5, 30], 0.4, sc.Laplace()), rtol=1e-9)


@pytest.mark.parametrize("penalty", [Hinge(), Berhu(), sc.L1(1, -1, 1)], ids=repr)
def test_the_error_vanishes_at_the_boundary(penalty):
    prior = sc.Empirical([-1, 0.01, 0.5, 1])
    alpha = sc.boundary(0.2, 0.3, prior, penalty=penalty).alpha * np.array([0.9999, 1.0001])
    below, above = sc.predict(alpha, 0.2, 1, 0.3, 0, 0, prior, penalty=penalty).mse
    assert below > above == 0


@pytest.mark.parametrize("penalty", [NONNEGATIVE, sc.Huber(0.05), Berhu()], ids=repr)
def test_no_lambda_beats_the_tuned_one(penalty):
    best = sc.tune(0.5, 0.15, 0.02, sigma2=2, penalty=penalty)
    grid = best.lambda1 * np.array([1e-3, 0.1, 0.99, 1.01, 10])
    assert best.mse <= sc.predict(0.5, 0.15, grid, 0, 2, 0.02, penalty=penalty).mse.min()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sc.boundary(0.1, penalty=sc.Lp(2)), "no phase boundary"),
        (lambda: sc.measurements_needed(99, 9, penalty=sc.Huber(1)), "no phase boundary"),
        (lambda: sc.boundary(0.1, penalty=from_prox_alone(sc.Lp(1.5))), "no phase boundary"),
        (lambda: sc.boundary(0.1, penalty=NONNEGATIVE), "outside the penalty's bounds"),
        (lambda: sc.predict(0.3, 0.15, 0, 0, 1, 0.1, POSITIVE, penalty=NONNEGATIVE), "not unique"),
        (lambda: sc.predict(0.1, BLOCKS, 1, penalty=sc.L1([0, 1])), "not unique"),
        (lambda: sc.predict(0.8, 0.15, 1, 0, 0, penalty=NONNEGATIVE), "no x within the bounds"),
        (lambda: sc.predict(0.5, BLOCKS, 1, penalty=BY_VARIABLE), "each of the 2 blocks"),
        (lambda: sc.Blocks([0.5, 0.6], [0.1, 0.1]), "sum to 1"),
    ],
)
def test_what_a_penalty_lacks_is_an_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_unresolved_answer_is_not_returned():
    with pytest.raises(sc.ConvergenceError, match="does not resolve"):
        sc.predict(2, 0.15, 1e-13, penalty=sc.Lp(1.5))

    class Inexact(Hinge):
        def prox(self, w, step):
            return super().prox(w, step) + np.where(step < 0.01, 1e-4 * np.sin(1e7 * w), 0)

    with pytest.raises(sc.ConvergenceError, match="do not converge"):
        sc.predict(2, 0.15, 1e-3, prior=sc.Rademacher(), penalty=Inexact())
