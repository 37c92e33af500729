import numpy as np
import pytest

from sparse_cavity.designs.transform import PartialTransform
from sparse_cavity.simulation.fixed import FixedPicture, FixedRows, inverses
from sparse_cavity.simulation.picture import haar, inverse_haar, scene
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.trials import run_trial


def test_the_haar_basis_is_orthonormal_and_makes_a_plain_picture_sparse():
    basis = np.array([haar(pixel.reshape(8, 8)).ravel() for pixel in np.eye(64)])
    assert basis @ basis.T == pytest.approx(np.eye(64))
    assert np.count_nonzero(haar(np.ones((8, 8))).round(12)) == 1
    assert inverse_haar(haar(scene(32))) == pytest.approx(scene(32))


def test_the_error_of_the_coefficients_is_that_of_the_pixels():
    problem = Problem.of(size=256, rho=1, alpha=0.5, lambda1=0.05, ensemble="fast_orthonormal")
    found = run_trial(FixedPicture.of([problem], seed=1, pixels=True), 0)
    assert found["mse"][0] == pytest.approx(np.mean((found["pixels"][0] - scene(16).ravel()) ** 2))


@pytest.mark.parametrize("size", [2, 257, 300])
def test_inverses_hold_every_frequency_once(size):
    assert sorted(inverses(size)) == list(range(size))


def test_inverses_give_nearly_orthogonal_columns():
    H = PartialTransform(np.ones(512), inverses(512)[:256], 2**0.5).columns(np.arange(512))
    assert np.abs(np.triu(H.T @ H, 1)).max() < 0.25  # the lowest frequencies reach 0.9


def test_fixed_rows_use_nothing_of_the_drawn_matrix():
    problem = Problem.of(size=64, rho=0.1, alpha=0.5, lambda1=0.1, ensemble="fast_orthonormal")
    experiment = FixedRows.of([problem], seed=1, rows="inverses")
    other = experiment.instance(0, {"matrix": experiment.family.matrix(1)})
    assert run_trial(experiment, 0, other)["mse"] == run_trial(experiment, 0)["mse"]
