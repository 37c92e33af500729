"""Proposition 1 in its plain form, solved with 80 digits, where nothing that cancels matters."""

from itertools import product

import mpmath as mp
import numpy as np
import pytest

import sparse_cavity as sc


def upper(z):
    return mp.ncdf(-z)


def gaussian_averages(variance, s, theta, shrink):
    """E(x̂ − x0)² and P(x̂ ≠ 0) for x0 ~ N(0, variance)."""
    spread = mp.sqrt(variance + s**2)
    edge = theta / spread
    square = 2 * spread**2 * ((1 + edge**2) * upper(edge) - edge * mp.npdf(edge))
    kept = 2 * upper(edge)
    return shrink**2 * square - 2 * shrink * variance * kept + variance, kept


def point_averages(x0, s, theta, shrink):
    square = mean = kept = 0
    for sign in (1, -1):
        edge = (theta - sign * x0) / s
        square += s**2 * ((1 + edge**2) * upper(edge) - edge * mp.npdf(edge))
        mean += sign * s * (mp.npdf(edge) - edge * upper(edge))
        kept += upper(edge)
    return shrink**2 * square - 2 * shrink * x0 * mean + x0**2, kept


def oracle(averages, guess, *parameters):
    """Newton's method in (ln s, ln τ). The fixed point is unique, so the guess only saves time."""
    alpha, rho, lambda1, lambda2, sigma2, noise_var = map(mp.mpf, parameters)

    def evaluate(log_s, log_tau):
        s, tau = mp.exp(log_s), mp.exp(log_tau)
        v = tau * s / lambda1
        shrink = 1 / (1 + lambda2 * v)
        zeros, nonzeros = gaussian_averages(0, s, tau * s, shrink), averages(s, tau * s, shrink)
        q, rho_hat = ((1 - rho) * a + rho * b for a, b in zip(zeros, nonzeros, strict=True))
        chi = rho_hat * v * shrink
        return (
            (noise_var + q / alpha) / s**2 - 1,
            (sigma2 + chi / alpha) / v - 1,
            q,
            rho_hat,
            tau,
            chi,
        )

    start = mp.log(guess.sigma_xi), mp.log(guess.tau)
    root = mp.findroot(lambda *x: evaluate(*x)[:2], start, tol=mp.mpf(10) ** -80)
    return [float(value) for value in evaluate(*root)[2:]]


CASES = [
    (sc.Gaussian(), lambda *point: gaussian_averages(1, *point)),
    (sc.Rademacher(), lambda *point: point_averages(1, *point)),
]


@pytest.mark.parametrize(("prior", "averages"), CASES)
@pytest.mark.parametrize("rho", [1e-6, 0.15, 0.99])
@pytest.mark.parametrize("ratio", [0, 0.75])
def test_everywhere(prior, averages, rho, ratio):
    alpha_c = sc.boundary(rho, ratio, prior).alpha
    alphas = [alpha_c * factor for factor in (0.3, 1 - 1e-4, 1 - 1e-10, 1, 1 + 1e-10)]
    weights = [(1.0, 0), (1e-12, 1), (1e-5, 1), (0.5, 1)]
    for alpha, (lambda1, sigma2), noise in product([*alphas, 1.0, 3.0], weights, [0, 1e-10, 0.5]):
        if sigma2 == 0 and alpha >= (1 if noise else alpha_c):
            continue  # inconsistent, or recovered exactly
        parameters = alpha, rho, lambda1, ratio * lambda1, sigma2, noise
        point = sc.predict(*parameters, prior=prior)
        with mp.workdps(100):
            expected = oracle(averages, point, *parameters)
        found = [point.mse, point.rho_hat, point.tau, point.chi]
        np.testing.assert_allclose(found, expected, rtol=1e-8, err_msg=str(parameters))


DENSITIES = [
    (sc.Laplace(2), lambda x: mp.exp(-x / 2) / 2, 200),
    (sc.Uniform(), lambda x: 1, 1),
    (sc.PowerLaw(-0.5), lambda x: x**-0.5 / 2, 1),
    (sc.PowerLaw(300), lambda x: 301 * x**300, 1),
    (sc.PowerLaw(3, scale=2), lambda x: x**3 / 4, 2),
]


@pytest.mark.parametrize(("prior", "density", "end"), DENSITIES)
@pytest.mark.parametrize(
    "parameters", [(0.3, 0.15, 0.1, 0.05, 1, 0.01), (0.5, 1e-3, 0.01, 0, 1, 0)]
)
def test_quadrature_of_other_priors(prior, density, end, parameters):
    point = sc.predict(*parameters, prior=prior)
    s, theta = point.sigma_xi, point.tau * point.sigma_xi
    shrink, rho = 1 / (1 + parameters[3] * point.sigma_eff2), parameters[1]
    edges = sorted({0, end, *np.clip(theta + s * np.array([-9, 0, 9]), 0, end)})
    with mp.workdps(25):
        zeros = gaussian_averages(0, mp.mpf(s), mp.mpf(theta), shrink)
        for part, found in enumerate([point.mse, point.rho_hat]):
            nonzeros = mp.quad(
                lambda x, part=part: density(x) * point_averages(x, mp.mpf(s), theta, shrink)[part],
                edges,
            )
            assert found == pytest.approx(
                float((1 - rho) * zeros[part] + rho * nonzeros), rel=1e-9, abs=0
            )


@pytest.mark.parametrize("parameters", [(0.3, 0.15, 0.1, 0.05, 1, 0.01), (0.7, 0.1, 1e-3, 0, 1, 0)])
def test_empirical_prior_equals_the_sum_over_its_samples(parameters):
    samples = np.random.default_rng(1).laplace(size=500)
    point = sc.predict(*parameters, prior=sc.Empirical(samples))
    s, rho = mp.mpf(point.sigma_xi), parameters[1]
    with mp.workdps(30):
        channel = s, point.tau * s, 1 / (1 + parameters[3] * mp.mpf(point.sigma_eff2))
        nonzeros = np.mean([point_averages(mp.mpf(x), *channel) for x in samples], axis=0)
        expected = (1 - rho) * np.array(gaussian_averages(0, *channel)) + rho * nonzeros
    np.testing.assert_allclose([point.mse, point.rho_hat], expected.astype(float), rtol=1e-9)
