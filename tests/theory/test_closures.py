"""Matrices of any spectrum, against reference values, high precision and simulation."""

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, stats
from support import assert_mean_near, decades, instance

import sparse_cavity as sc
from sparse_cavity.model.ensembles import autoregressive_covariance
from sparse_cavity.model.spectra import marchenko_pastur_quantiles

# By damped iteration with Gauss–Legendre quadrature, in a separate implementation: singular
# values, prior, alpha, rho, lambda1, lambda2, noise_var, then the MSE to nine digits.
REFERENCE = [
    ([1], sc.Gaussian(), 0.5, 0.15, 0.1, 0, 0.01, 0.00960800472),
    ([1], sc.Gaussian(), 0.3, 0.15, 0.05, 0.04, 0.001, 0.0639162166),
    ([1, 3], sc.Gaussian(), 0.5, 0.15, 0.1, 0, 0.01, 0.0192181463),
    ([1, 2, 10], sc.Rademacher(), 0.7, 0.2, 0.02, 0, 0.05, 0.27456784),
]
SPECTRA = [[1], [1, 30], np.geomspace(1, 1e5, 40), sc.RowCorrelated([1, 4, 50])]


@pytest.mark.parametrize("row", REFERENCE)
def test_reference_values(row):
    values, prior, *weights, noise_var, mse = row
    found = sc.predict(*weights, 1, noise_var, prior, singular_values=values)
    assert found.mse == pytest.approx(mse, rel=1e-8)


def message_passing(shape, guess, offset, rho, lambda1, noise_var):
    """The fixed point of vector message passing in its plain form, for LASSO at α_c + offset."""

    def nulls(tau):
        return (1 + tau**2) * mp.ncdf(-tau) - tau * mp.npdf(tau)

    def b2(tau):
        return 2 * (1 - rho) * nulls(tau) + rho * (1 + tau**2)

    alpha = b2(mp.findroot(lambda tau: mp.diff(b2, tau), 1)) + offset
    squares = [mp.mpf(value) ** 2 for value in shape]
    spectrum = [(d * len(shape) / (alpha * sum(squares)), alpha / len(shape)) for d in squares]
    spectrum.append((0, 1 - alpha))

    def evaluate(log_s, log_v):
        s, v = mp.exp(log_s), mp.exp(log_v)
        spread = mp.sqrt(1 + s**2)
        tau, edge = lambda1 * v / s, lambda1 * v / spread
        a = 2 * (1 - rho) * mp.ncdf(-tau) + 2 * rho * mp.ncdf(-edge)
        q = 2 * (1 - rho) * s**2 * nulls(tau)
        q += rho * (2 * spread**2 * nulls(edge) - 4 * mp.ncdf(-edge) + 1)
        gamma, e = (1 - a) / (a * v), (q - a**2 * s**2) / (1 - a) ** 2
        b, square = (sum(m * (gamma / (gamma + d)) ** k for d, m in spectrum) for k in (1, 2))
        noise = noise_var * sum(m * d / (gamma + d) ** 2 for d, m in spectrum)
        return (
            b / (gamma * (1 - b) * v) - 1,
            (e * (square - b**2) + noise) / (s * (1 - b)) ** 2 - 1,
            q,
        )

    start = mp.log(guess.sigma_xi), mp.log(guess.sigma_eff2)
    return float(evaluate(*mp.findroot(lambda *x: evaluate(*x)[:2], start, tol=1e-80))[2])


@pytest.mark.parametrize("shape", [[1], [1, 2, 30]])
@pytest.mark.parametrize("offset", [-0.1, -1e-9, 0, 1e-9, 0.2])
@pytest.mark.parametrize(("lambda1", "noise_var"), [(1e-18, 0), (1e-9, 1e-14), (0.3, 0.1)])
def test_the_precision_holds_next_to_the_boundary(shape, offset, lambda1, noise_var):
    point = sc.predict_critical(offset, 0.15, lambda1, 0, 1, noise_var, singular_values=shape)
    with mp.workdps(120):
        expected = message_passing(shape, point, *map(mp.mpf, (offset, 0.15, lambda1, noise_var)))
    assert point.mse == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize("alpha", [0.3, 0.9, 2.5])
def test_independent_entries_are_a_case_of_both_closures(alpha):
    settings = alpha, 0.15, [0, 1e-6, 0.1], [0.2, 0, 0.05], 1, 0.01
    typical = marchenko_pastur_quantiles(round(alpha * 10**5), 10**5)
    for values in (typical, sc.RowCorrelated([3])):
        np.testing.assert_allclose(
            sc.predict(*settings, singular_values=values).as_rows(),
            sc.predict(*settings).as_rows(),
            rtol=1e-6,
        )


@pytest.mark.parametrize("values", SPECTRA, ids=range(4))
def test_the_constraint_does_not_see_the_spectrum(values):
    settings = [0.2, 0.42, 0.6], 0.15, 1, 0, 0
    found = sc.predict(*settings, singular_values=values)
    np.testing.assert_allclose(found.mse, sc.predict(*settings).mse, rtol=1e-10)
    limit = sc.predict(0.6, 0.15, 1e-22, singular_values=values)
    assert found.tau[2] == pytest.approx(limit.tau, rel=1e-8)


@settings(max_examples=60)
@given(decades(-2, 1), decades(-6, 2), st.just(0) | decades(-4, 1), st.sampled_from(SPECTRA[:3]))
def test_ridge_is_a_sum_over_the_singular_values(alpha, lambda2, noise_var, values):
    seen = min(alpha, 1)
    eigenvalues = np.square(values) / np.mean(np.square(values)) / seen
    errors = (lambda2**2 * 0.15 + noise_var * eigenvalues) / (eigenvalues + lambda2) ** 2
    found = sc.predict(alpha, 0.15, [0, 1e-25], lambda2, 1, noise_var, singular_values=values)
    np.testing.assert_allclose(found.mse, (1 - seen) * 0.15 + seen * errors.mean(), rtol=1e-8)


def test_orthogonal_columns_only_denoise():
    clean = sc.predict([1, 3], 0.2, 0.1, prior=sc.Rademacher(), singular_values=[1])
    np.testing.assert_allclose(clean.mse, 0.2 * 0.1**2)
    assert sc.predict(1, 0.2, 0, 0, 1, 0.3, singular_values=[1]).mse == pytest.approx(0.3)


@pytest.mark.parametrize("rows", [120, 300])
@pytest.mark.parametrize("kind", ["spectrum", "rows"])
def test_theory_follows_simulation(rows, kind):
    rng, weights, found, rank = np.random.default_rng(8), (0.15, 0.05), [], min(rows, 200)
    if kind == "rows":
        covariance = autoregressive_covariance(rows, 0.8)
        values, root = sc.RowCorrelated(linalg.eigvalsh(covariance)), np.linalg.cholesky(covariance)
    else:
        values = np.geomspace(1, 8, rank)
        values *= np.sqrt(200 / np.sum(values**2))
        fixed = np.zeros((rows, 200))
        fixed[:rank] = values[:, None] * stats.ortho_group.rvs(200, random_state=rng)[:rank]
    for _ in range(150):
        white, _, signal = instance(rng, rows, 200, 30)
        H = root @ white if kind == "rows" else fixed
        x = sc.solve(H, H @ signal + 0.15 * rng.standard_normal(rows), *weights).x
        found.append(
            [np.mean((x - signal) ** 2), np.mean(x != 0), sc.susceptibility(H, x, *weights)]
        )
    point = sc.predict(rows / 200, 0.15, *weights, 1, 0.15**2, singular_values=values)
    assert_mean_near(found, [point.mse, point.rho_hat, point.chi], bias=0.02)


@pytest.mark.parametrize("values", SPECTRA, ids=range(4))
def test_no_lambda_beats_the_tuned_one(values):
    alpha, noise_var = np.array([0.3, 0.6, 2]), np.array([0, 1e-6, 0.5])
    best = sc.tune(alpha, 0.15, noise_var, 0.2, 3, singular_values=values)
    grid = best.lambda1 * np.append(np.geomspace(1e-3, 1e3, 20), [0.99, 1.01])[:, None]
    errors = sc.predict(alpha, 0.15, grid, 0.2 * grid, 3, noise_var, singular_values=values).mse
    assert (best.mse <= errors.min(axis=0) * (1 + 1e-9)).all()


def test_comparing_errors_finds_the_analytic_optimum():
    found, exact = (
        sc.tune(0.5, 0.4, 0.1, None, singular_values=s) for s in (sc.RowCorrelated(1), None)
    )
    np.testing.assert_allclose(
        [found.lambda1, found.lambda2], [exact.lambda1, exact.lambda2], rtol=3e-3
    )
    with pytest.raises(ValueError, match="sigma2 = 0"):
        sc.tune(0.7, 0.15, 0, singular_values=[1])


@pytest.mark.parametrize("values", [[], [1, 0], [1, np.nan], np.eye(2) + 1, [1, 1e-17], "flat"])
def test_bad_singular_values(values):
    with pytest.raises(ValueError, match="singular_values"):
        sc.predict(0.5, 0.15, 0.1, singular_values=values)
