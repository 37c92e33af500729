"""The Gram matrix and its factor, on both sides of each size at which the method changes."""

import numpy as np
import pytest

from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.active_set.gram import whole_gram
from sparse_cavity.solvers.active_set.solver import ActiveSetSolver
from sparse_cavity.solvers.active_set.standard_form import StandardForm
from sparse_cavity.solvers.active_set.working_set import WorkingSet
from sparse_cavity.solvers.problem import Data


@pytest.mark.parametrize("rows", [1, 7, 64, 2001])
def test_the_gram_matrix_as_columns_join(rows):
    rng = np.random.default_rng(rows)
    H = rng.standard_normal((rows, 90))
    data, order = Data(H, np.ones(rows)), rng.permutation(90)
    work, problem = WorkingSet(data), StandardForm(data, Objective(1.0))
    for count in 1, 8, 9, 31, 48, 90:
        work.admit(problem, 1.0 * (order < count), np.zeros(90), 1.0, 0)
        assert sorted(order[work.members]) == list(range(count))
        expected = np.zeros(work.columns.shape)
        expected[:rows, :count] = H[:, work.members]
        np.testing.assert_array_equal(work.columns, expected)
        np.testing.assert_allclose(work.gram, expected.T @ expected, atol=1e-14 * rows)


@pytest.mark.parametrize("rows", [1, 4, 5, 11, 12, 1030])
@pytest.mark.parametrize("size", [1, 3, 8, 13, 400, 403])
def test_the_sums_over_a_whole_matrix(size, rows):
    H = np.random.default_rng(size).integers(-9, 9, (rows, size)).astype(float)
    y, expected = np.arange(rows) % 7 - 2.0, H.T @ H
    np.testing.assert_array_equal(whole_gram(Data(H, y).H), np.pad(expected, (0, -size % 8)))
    np.testing.assert_array_equal(Data(H, y).norms, np.sqrt(expected.diagonal()))
    np.testing.assert_array_equal(Data(H, y).correlation, y @ H)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 8, 9, 23, 255, 256, 301])
@pytest.mark.parametrize("lambda2", [0.0, 0.5])
@pytest.mark.parametrize("copies", [0, 1])
def test_the_right_signs_need_no_bend(copies, lambda2, size):
    rng = np.random.default_rng(size)
    H, x = rng.standard_normal((2 * size + 1, size)), rng.choice([-2.0, -1.5, 1.5, 2.0], size)
    H, x = np.hstack([H, H[:, :copies]]), np.append(x, x[:copies])
    dual = np.linalg.lstsq(H.T, np.sign(x) + lambda2 * x)[0]  # makes x a minimiser
    solver, y = ActiveSetSolver("auto"), H @ x + dual
    found = solver.solve(Data(H, y), Objective(1.0, lambda2), start=(np.sign(x), dual)).x
    np.testing.assert_allclose(H @ found, H @ x, atol=1e-11)
    assert solver.bends == 0
