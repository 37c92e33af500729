import numpy as np
import pytest
from scipy import linalg, sparse

import sparse_cavity as sc
from sparse_cavity.model import matrix_spectrum as module
from sparse_cavity.model.matrix_spectrum import matrix_spectrum
from sparse_cavity.model.spectra import marchenko_pastur_quantiles


@pytest.mark.parametrize("shape", [(200, 500), (300, 300), (500, 200)])
def test_the_quantiles_are_those_of_a_gaussian_matrix(shape):
    H = np.random.default_rng(0).standard_normal(shape) / np.sqrt(shape[0])
    np.testing.assert_allclose(marchenko_pastur_quantiles(*shape), linalg.svdvals(H), atol=0.04)


def test_the_quantiles_have_the_moments_of_the_law():
    eigenvalues = marchenko_pastur_quantiles(10**5, 4 * 10**5) ** 2 / 4
    np.testing.assert_allclose([np.mean(eigenvalues**2), np.mean(1 / eigenvalues)], [1.25, 4 / 3])


@pytest.mark.parametrize("form", [np.asarray, sparse.csc_array])
def test_repeated_rows_add_scale_and_no_rank(form):
    half = 3 * np.eye(10, 40)
    alpha, values, power = matrix_spectrum(form(np.vstack([half, half])))
    np.testing.assert_allclose([alpha, power, *values], [0.25, 4.5, *[np.sqrt(18)] * 10])


def test_the_estimate_for_a_large_matrix_predicts_the_same(monkeypatch):
    rng = np.random.default_rng(1)
    H = sparse.csc_array(rng.standard_normal((600, 1200)) * (rng.random((600, 1200)) < 0.02))
    exact = matrix_spectrum(H)
    monkeypatch.setattr(module, "_MOST_EXACT", 100)
    first, second = (
        sc.predict(alpha, 0.1, 0.1, 0, 1, 0.01, singular_values=values).mse
        for alpha, values, _ in (exact, matrix_spectrum(H))
    )
    assert first == pytest.approx(second, rel=0.02)
