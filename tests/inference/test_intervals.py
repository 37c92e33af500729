import numpy as np
import pytest
from scipy import sparse, stats
from scipy.fft import dct
from support import instance

import sparse_cavity as sc


def covered(result, signal):
    return (result.lower <= signal) & (signal <= result.upper)


@pytest.mark.parametrize(
    ("lambda1", "lambda2", "uneven", "level"),
    [(0.1, 0, False, 0.95), (0.3, 0.1, False, 0.95), (0.1, 0, True, 0.95), (0.1, 0, False, 0.6)],
)
def test_cavity_intervals_cover(lambda1, lambda2, uneven, level):
    rng, everywhere, on_support = np.random.default_rng(8), [], []
    for _ in range(150):
        H, y, signal = instance(rng, 150, 300, 30, noise_var=0.02)
        scales, means = (rng.uniform(20, 80, 300), 9) if uneven else (40, 0)
        result = sc.debias(H * scales + means, y, 40 * lambda1, 1600 * lambda2, level=level)
        hits = covered(result, signal / scales)
        everywhere.append(hits.mean())
        on_support.append(hits[signal != 0].mean())
    assert result.method == "cavity"
    assert np.mean(everywhere) == pytest.approx(level, abs=0.02)
    assert np.mean(on_support) == pytest.approx(level, abs=0.02)


def test_a_large_penalty_biases_no_coefficient_of_a_fixed_matrix():
    rng = np.random.default_rng(1)
    H, signal = rng.standard_normal((120, 150)), 1.0 * (np.arange(150) < 5)
    noises = rng.standard_normal((400, 120))
    hits = [covered(sc.debias(H, H @ signal + noise, 60), signal) for noise in noises]
    assert np.mean(hits, axis=0).min() >= 0.9


@pytest.mark.parametrize(
    ("rows", "size", "count", "value"), [(120, 150, 6, 0.3), (200, 300, 30, 0.15)]
)
def test_weak_coefficients_bias_little_however_large_the_penalty(rows, size, count, value):
    rng = np.random.default_rng(1)
    H, signal = rng.standard_normal((rows, size)), value * (np.arange(size) < count)
    results = [sc.debias(H, H @ signal + noise, 1e4) for noise in rng.standard_normal((150, rows))]
    biases = np.mean([(each.debiased - signal) / each.standard_error for each in results], axis=0)
    assert np.sqrt(np.mean(biases**2)) < 0.33  # twice that would bring coverage down to 90%


@pytest.mark.parametrize("rows", [100, 400])
def test_noiseless_data_are_covered(rows):
    H, y, signal = instance(np.random.default_rng(6), rows, 150, 8)
    assert covered(sc.debias(H, y, 0.1), signal).all()


@pytest.mark.parametrize("level", [0.8, 0.99])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_a_tall_table_gets_the_textbook_interval(level, form):
    rng = np.random.default_rng(2)
    x = rng.exponential(size=12) + 50
    y = 3 + 2 * x + rng.standard_normal(12)
    line, result = stats.linregress(x, y), sc.debias(form(x[:, None]), y, 5.0, level=level)
    expected = stats.t.interval(level, 10, line.slope, line.stderr)
    np.testing.assert_allclose([result.lower[0], result.upper[0]], expected, rtol=1e-10)
    assert result.method == "least squares"
    assert result.intercept == pytest.approx(y.mean() - x.mean() * result.x[0])


def test_each_correlated_uncentred_column_is_covered():
    rng = np.random.default_rng(3)
    H = (rng.exponential(size=(40, 4)) + rng.exponential(size=(40, 1))) * [1, 1e5, 1e-3, 1]
    signal = np.array([1, 0, 1e3, 0])
    noises = rng.standard_normal((500, 40))
    hits = [covered(sc.debias(H, H @ signal + 1 + noise, 1e5), signal) for noise in noises]
    np.testing.assert_allclose(np.mean(hits, axis=0), 0.95, atol=0.04)


def test_only_undetermined_coefficients_are_unbounded():
    rng = np.random.default_rng(4)
    H, y = rng.standard_normal((50, 3)), rng.standard_normal(50) + 9
    result = sc.debias(np.c_[H, H[:, 0], np.full(50, 0.1)], y, 1.0, intercept=True)
    assert list(np.isinf(result.upper)) == [True, False, False, True, True]
    np.testing.assert_allclose(result.upper[1:3], sc.debias(H, y, 1.0).upper[1:])


def test_a_constant_column_is_the_intercept():
    rng = np.random.default_rng(5)
    H, y = np.c_[np.ones(50), rng.standard_normal((50, 2))], rng.standard_normal(50) + 9
    result = sc.debias(H, y, 1.0)
    assert result.intercept == 0
    np.testing.assert_allclose(result.debiased, np.linalg.lstsq(H, y)[0])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda H: H + 0.5 * np.roll(H, 1, axis=1), "correlated"),
        (lambda H: H + 0.03, "nonzero mean"),
        (lambda H: np.column_stack([H, H[:, 0]]), "correlated"),
        (lambda H: np.column_stack([H, np.eye(100)[0]]), "dominates column 201"),
        (lambda H: H[np.arange(100) // 2], "rows are dependent"),
        (lambda H: H * np.geomspace(1, 30, 100)[:, None], "different sizes|heavy"),
        (lambda H: dct(np.eye(200), norm="ortho")[::2], "orthogonal|correlated"),
        (lambda H: H * (np.arange(200) > 0), "column 1 of H is zero"),
        (lambda H: H[:20], "only 20 rows"),
    ],
)
def test_intervals_are_refused_for_other_matrices(spoil, reason):
    H = spoil(instance(np.random.default_rng(9), 100, 200, 10)[0])
    with pytest.raises(ValueError, match=reason):
        sc.debias(H, H[:, 5:15].sum(axis=1), 0.2, intercept=False)


@pytest.mark.parametrize(
    ("lambda1", "sigma2", "reason"), [(1e-6, 1, "freedom"), (1, 0, "constraint")]
)
def test_intervals_are_refused_for_an_exact_fit(lambda1, sigma2, reason):
    H, y, _ = instance(np.random.default_rng(10), 100, 200, 10, noise_var=0.01)
    with pytest.raises(ValueError, match=reason):
        sc.debias(H, y, lambda1, sigma2=sigma2)
