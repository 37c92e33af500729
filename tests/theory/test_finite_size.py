"""The error at finite N, and the plans that rest on it."""

import numpy as np
import pytest
from support import assert_mean_near, instance

import sparse_cavity as sc
from sparse_cavity.theory.recovery import transition
from sparse_cavity.theory.threshold_law import threshold_law


def errors(rng, trials, rows, size, nonzeros, weights, noise_var=0.0, prior=None, penalty=None):
    draws = (instance(rng, rows, size, nonzeros, noise_var, prior) for _ in range(trials))
    return [np.mean((sc.solve(H, y, *weights, penalty=penalty).x - x0) ** 2) for H, y, x0 in draws]


@pytest.mark.parametrize(
    ("size", "nonzeros", "weights", "noise_var", "prior"),
    [
        (100, 25, (1e-6, 0), 0, sc.Gaussian()),
        (200, 25, (1e-6, 8e-7), 0, sc.Laplace()),
        (100, 25, (1e-6, 0), 0, sc.Rademacher()),
        (100, 10, (0.01, 0), 1e-3, sc.Uniform()),
    ],
)
def test_the_error_follows_simulation_up_to_the_centre(size, nonzeros, weights, noise_var, prior):
    rng = np.random.default_rng(12)
    centre, width = transition(size, nonzeros, weights[1] / weights[0], prior)
    counts = np.floor([centre - width, centre]).astype(int)
    theory = sc.predict_finite(size, nonzeros, counts, *weights, 1, noise_var, prior)
    assert theory.valid.all()
    for rows, expected in zip(counts, theory.mse, strict=True):
        found = errors(rng, 800, rows, size, nonzeros, weights, noise_var, prior)
        assert abs(np.mean(found) - expected) < 0.1 * expected + 3 * np.std(found) / np.sqrt(800)


@pytest.mark.parametrize(("ratio", "prior"), [(0, sc.Gaussian()), (0.8, sc.Laplace())])
def test_the_law_at_the_boundary_is_that_of_the_descent_cone(ratio, prior):
    alpha = sc.boundary(0.15, ratio, prior).alpha - np.array([1e-8])
    bias, variance = threshold_law(alpha, 0.15, ratio, prior)
    found = 200 * alpha + bias, np.sqrt(200 * variance)
    np.testing.assert_allclose(np.ravel(found), transition(200, 30, ratio, prior), rtol=1e-5)


def test_the_law_of_the_least_norm_solution_is_exact():
    # It keeps a share Beta(M/2, (N − M)/2) of the signal's power, whose mean is M/N.
    alpha = np.array([0.1, 0.4, 0.9])
    found = threshold_law(alpha, 1, 1e5, sc.Rademacher())
    np.testing.assert_allclose(found, [1 - 2 * alpha, 2 * alpha * (1 - alpha)], atol=3e-3)


def test_the_error_of_the_least_norm_solution_has_no_finite_size_correction():
    rows = np.array([140, 150, 160])
    found = sc.predict_finite(200, 200, rows, 1, 1e5, 0, prior=sc.Rademacher())
    np.testing.assert_allclose(found.mse, 1 - rows / 200, rtol=2e-3)


def test_the_growing_variance_acts_as_a_shift():
    # At leading order, q_N(M) = E q(α_c + (M − d − centre + width·z)/N).
    size, alpha_c, z = 10**5, sc.boundary(0.15).alpha, np.linspace(-7, 7, 2001)
    _, variances = threshold_law(alpha_c - np.array([2e-4, 1e-4]), 0.15, 0, sc.Gaussian())
    shift, (centre, width) = (variances[0] - variances[1]) / 1e-4, transition(size, 15_000)
    assert shift == pytest.approx(1.84, abs=0.01)
    curve = sc.predict_critical((width * z - shift) / size, 0.15, 1, 0, 0).mse
    expected = np.average(curve, weights=np.exp(-(z**2) / 2))
    assert sc.predict_finite(size, 15_000, centre, 1, 0, 0).mse == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize("rows", [10, 30, 57])
def test_the_error_follows_simulation_far_below_the_transition(rows):
    found = errors(np.random.default_rng(14), 1000, rows, 200, 30, (1e-6,))
    assert_mean_near(found, sc.predict_finite(200, 30, rows, 1e-6).mse, bias=0.02)


def test_it_tends_to_the_limit_and_says_where_it_holds():
    alpha = np.array([0.2, 0.6, 1.5])
    large = sc.predict_finite(10**7, 15 * 10**5, 10**7 * alpha, 0.1, 0.05, 1, 0.01)
    np.testing.assert_allclose(
        large.mse, sc.predict(alpha, 0.15, 0.1, 0.05, 1, 0.01).mse, rtol=1e-4
    )
    valid = sc.predict_finite([200, 200, 200, 100], [30, 30, 8, 60], [80, 95, 20, 80], 1e-6).valid
    assert list(valid) == [True, False, False, False]


@pytest.mark.parametrize(
    ("nonzeros", "mse", "noise_var", "prior", "penalty"),
    [
        (40, 0.008, 0.01, sc.Gaussian(), sc.L1()),
        (400, 0.003, 0, sc.Empirical(np.arange(1, 401) ** -0.5), sc.L1()),
        (40, 0.005, 0.01, sc.Positive(sc.Gaussian()), sc.L1(lower=0)),
    ],
)
def test_a_plan_reaches_its_error_and_no_more(nonzeros, mse, noise_var, prior, penalty):
    plan = sc.measurements_for_error(400, nonzeros, mse, noise_var, prior=prior, penalty=penalty)
    assert 0.97 * mse < plan.mse <= mse
    problem = plan.measurements, 400, nonzeros, (plan.lambda1,), noise_var, prior, penalty
    assert_mean_near(errors(np.random.default_rng(13), 60, *problem), mse, bias=0.05)


def test_an_error_below_that_of_denoising_is_out_of_reach():
    floor = sc.tune(1, 0.1, 0.01, singular_values=[1]).mse
    with pytest.raises(ValueError, match=f"levels off at {floor:.3g}"):
        sc.measurements_for_error(1000, 100, 0.9 * floor, 0.01)
