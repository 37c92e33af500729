import numpy as np
import pytest
from hard_matrices import KINDS
from hypothesis import given, settings
from hypothesis import strategies as st
from optimality import assert_minimiser, objective
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.methods import METHODS

method = pytest.mark.parametrize("method", METHODS)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60)
@given(
    seed=st.integers(0, 2**32),
    shape=st.tuples(st.integers(1, 40), st.integers(1, 60)),
    depth=st.sampled_from([0, 1e-7, 1e-3, 0.1, 0.7, 1, 2]),
    ratio=st.sampled_from([0, 0, 0.8]),
    sigma2=st.sampled_from([0, 1, 0.01]),
    scales=st.tuples(*[st.sampled_from([1, 1e-8, 1e8])] * 2),
)
def test_the_methods_agree_on_a_minimiser(kind, seed, shape, depth, ratio, sigma2, scales):
    rng = np.random.default_rng(seed)
    H = KINDS[kind](rng.standard_normal(shape))
    signal = np.round(rng.standard_normal(H.shape[1]) * (rng.random(H.shape[1]) < 0.4))
    noise = np.round(rng.standard_normal(len(H))) * (sigma2 > 0) * (seed % 2)
    H, y = scales[0] * H, scales[1] * (H @ signal + noise)
    lambda1 = depth * np.abs(y @ H).max() / (sigma2 or 1)
    weights = lambda1, ratio * (lambda1 * scales[0] / scales[1] or scales[0] ** 2), sigma2
    solutions = [sc.solve(H, y, *weights, method) for method in METHODS]
    for solution in solutions:
        assert_minimiser(solution, H, y, *weights)
    values = [objective(solution.x, H, y, *weights) for solution in solutions]
    np.testing.assert_allclose(values, values[0], rtol=1e-5)


@method
def test_exact_tie(method):
    x = sc.solve([[0, 1, 0], [0, 0, 1]], [3, 3], 1, method=method).x
    np.testing.assert_allclose(x, [0, 2, 2], atol=1e-14)


@method
def test_trivial_problems(method):
    H, y, _ = instance(np.random.default_rng(0), 10, 20, 3)
    for sigma2 in (0, 1):
        assert not sc.solve(H, 0 * y, 1, sigma2=sigma2, method=method).x.any()
    assert not sc.solve(H, y, 1.0001 * np.abs(y @ H).max(), method=method).x.any()
    assert not sc.solve(0 * H, y, 1, method=method).x.any()
    assert sc.solve([[2]], [5], 1, method=method).x == pytest.approx([9 / 4])
    assert sc.solve([[1, -3]], [6], 1, sigma2=0, method=method).x == pytest.approx([0, -2])


@method
@pytest.mark.parametrize("weights", [(1, 0), (1, 1), (0, 1), (0, 0)])
@pytest.mark.parametrize(
    ("H", "y"),
    [([[1, 2, 3], [1, 2, 3]], [1, 2]), ([[1], [2], [3]], [1, 2, 3.000001]), ([[0, 0]], [1])],
)
def test_inconsistent_constraint(H, y, weights, method):
    with pytest.raises(ValueError, match="inconsistent"):
        sc.solve(H, y, *weights, sigma2=0, method=method)


def _read_only(array):
    array = array.astype(float)
    array.flags.writeable = False
    return array


@method
@pytest.mark.parametrize(
    "form",
    [np.copy, np.float32, np.float64, np.asfortranarray, _read_only, lambda a: a.repeat(2, 0)[::2]],
)
def test_array_types_give_one_answer_and_are_left_alone(form, method):
    rng = np.random.default_rng(1)
    H, y = rng.integers(-9, 9, (15, 30)), rng.integers(-9, 9, 15)
    matrix, vector = form(H), form(y)
    writeable = matrix.flags.writeable
    x = sc.solve(matrix, vector, 0.5, method=method).x
    np.testing.assert_array_equal(x, sc.solve(H.tolist(), y.tolist(), 0.5, method=method).x)
    assert (matrix == H).all()
    assert (vector == y).all()
    assert matrix.flags.writeable == writeable


@method
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"H": [[1, np.nan]]}, "H must be finite"),
        ({"y": [np.inf]}, "y must be finite"),
        ({"H": [[1j, 1]]}, "complex"),
        ({"y": [1, 2]}, "one entry for each"),
        ({"H": [1, 2]}, "matrix"),
        ({"H": [[1e200, 1]]}, "rescale"),
        ({"y": [1e-200]}, "rescale"),
        ({"lambda1": -1}, "lambda1"),
        ({"lambda2": [1, 2]}, "lambda2"),
        ({"sigma2": np.nan}, "sigma2"),
        ({"method": "lars"}, "method"),
    ],
)
def test_bad_input(change, message, method):
    with pytest.raises(ValueError, match=message):
        sc.solve(**{"H": [[1, 2]], "y": [1], "lambda1": 0.1, "method": method} | change)
