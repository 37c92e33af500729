"""Instances have the laws that the theory assumes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from sparse_cavity.designs.convert import as_design
from sparse_cavity.model.ensembles import ENSEMBLES
from sparse_cavity.simulation.instances import Family

FAST = ["fast_gaussian", "fast_orthonormal", {"name": "fast_conditioned", "condition_number": 30}]


def family(**settings):
    return Family(**{"seed": 1, "size": 400, "nonzeros": 40, "rows": 300} | settings)


def dense(H):
    return as_design(H).columns(np.arange(H.shape[1]))


def test_the_noise_has_the_variance_asked_for():
    instance = family(size=10, nonzeros=2, rows=20_000).instance(0)
    H, y = instance.measure(20_000, noise_var=0.04)
    assert stats.kstest(y - H @ instance.signal, stats.norm(scale=0.2).cdf).pvalue > 1e-3
    H, y = instance.measure(50)
    np.testing.assert_array_equal(y, H @ instance.signal)


@pytest.mark.parametrize("ensemble", [*ENSEMBLES, *FAST], ids=str)
@pytest.mark.parametrize("rows", [100, 300])
def test_columns_have_unit_mean_square_norm(ensemble, rows):
    H = dense(family(ensemble=ensemble).instance(0).design(rows))
    assert H.shape == (rows, 400)
    assert np.sum(H**2) / 400 == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(("rows", "columns"), [(0.6, 0), (0, -0.7), (0.3, 0.8)])
def test_correlated_entries_follow_eq_5_31(rows, columns):
    ensemble = {"row_correlation": rows, "column_correlation": columns}
    H = family(size=1000, rows=1000, ensemble=ensemble).matrix(0)
    for down, across in [(0, 0), (1, 0), (0, 1), (0, 2), (1, 1)]:
        covariance = np.mean(H[down:, across:] * H[: 1000 - down, : 1000 - across])
        assert covariance == pytest.approx(rows**down * columns**across, abs=0.02)


def test_transforms_have_their_singular_values():
    gaussian, flat, conditioned, real = (
        np.linalg.svd(dense(family(ensemble=name).instance(0).design(200)), compute_uv=False)
        for name in [*FAST, "gaussian"]
    )
    np.testing.assert_allclose(gaussian, real, atol=0.05)
    np.testing.assert_allclose(flat, 2**0.5)
    assert conditioned[0] / conditioned[-1] == pytest.approx(30)


@given(st.integers(1, 60), st.integers(0, 10**6), st.booleans(), st.booleans())
def test_a_signal_has_exactly_its_nonzeros(nonzeros, trial, positive, stratified):
    prior = {"name": "laplace", "positive": positive, "stratified": stratified}
    signal = family(size=60, nonzeros=nonzeros, prior=prior).signal(trial)
    assert np.count_nonzero(signal) == nonzeros
    assert signal.min() >= 0 or not positive
    if stratified:
        quantiles = stats.expon.ppf((np.arange(nonzeros) + 0.5) / nonzeros)
        np.testing.assert_allclose(np.sort(np.abs(signal))[-nonzeros:], quantiles)


def test_seeds_trials_and_streams_are_independent():
    one = family(size=2000, rows=2000)
    draws = [
        one.noise(0),
        one.noise(1),
        family(seed=2, size=2000, rows=2000).noise(0),
        one.matrix(0)[0],
    ]
    assert np.abs(np.corrcoef(draws) - np.eye(4)).max() < 0.1


@pytest.mark.parametrize("ensemble", ["gaussian", "fast_gaussian"])
def test_a_stored_instance_is_the_drawn_one(ensemble):
    one = family(size=40, nonzeros=4, rows=30, ensemble=ensemble)
    stored = {part: array[1] for part, array in one.store(range(5, 8)).items()}
    assert len(stored) == 3
    np.testing.assert_array_equal(
        one.instance(6, stored).measure(20, 0.1)[1], one.instance(6).measure(20, 0.1)[1]
    )


def test_a_file_counts_by_its_contents_and_stays_sparse(tmp_path):
    path, matrix = tmp_path / "H.npz", sparse.random_array((30, 40), density=0.3, rng=0)
    settings = {"size": 40, "rows": 30, "ensemble": {"name": "file", "path": path}}
    sparse.save_npz(path, matrix)
    before = family(**settings)
    assert (before.instance(0).design(20) != matrix.tocsr()[:20]).nnz == 0
    sparse.save_npz(path, 2 * matrix)
    assert family(**settings).model_dump() != before.model_dump()
    with pytest.raises(ValueError, match="has changed"):
        Family.model_validate(before.model_dump())


@pytest.mark.parametrize("name", ENSEMBLES)
def test_more_rows_extend_an_instance(name):
    ensemble = {"name": name, "row_correlation": 0.5}
    few, many = (family(rows=rows, ensemble=ensemble).instance(3) for rows in (10, 60))
    for short, long in zip(few.measure(8, 0.1), many.measure(8, 0.1), strict=True):
        np.testing.assert_allclose(short, long, atol=1e-13)
