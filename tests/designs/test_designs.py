"""Every kind of design against the array that it stands for."""

import numpy as np
import pylops
import pytest
from scipy import fft, sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from sparse_cavity.designs.convert import as_design
from sparse_cavity.designs.standardized import standardize
from sparse_cavity.designs.transform import PartialTransform

FORMS = {
    "dense": np.asfortranarray,
    "csr": sparse.csr_matrix,
    "coo": sparse.coo_array,
    "scipy": aslinearoperator,
    "pylops": pylops.MatrixMult,
}


def table(rows=12, size=7):
    rng = np.random.default_rng([rows, size])
    return rng.standard_normal((rows, size)) * (rng.random((rows, size)) < 0.6)


def assert_stands_for(design, matrix, atol=1e-12):
    rng = np.random.default_rng(0)
    rows, size = matrix.shape
    x, z, some = rng.normal(size=(size, 3)), rng.normal(size=(3, rows)), np.array([5, 0, 2, 2])
    assert design.shape == matrix.shape
    for ours, theirs in [
        (design @ x[:, 0], matrix @ x[:, 0]),
        (z[0] @ design, z[0] @ matrix),
        (design @ x, matrix @ x),
        (z @ design, z @ matrix),
        (design.columns(some), matrix[:, some]),
        (design.norms, np.linalg.norm(matrix, axis=0)),
        (design.take_rows(some) @ x, matrix[some] @ x),
        (z[0, :4] @ design.take_rows(some), z[0, :4] @ matrix[some]),
        (design.take_columns(some) @ x[:4], matrix[:, some] @ x[:4]),
        (z @ design.take_columns(some), z @ matrix[:, some]),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=atol)
    np.testing.assert_allclose(design.gram(), matrix.T @ matrix, atol=100 * atol)
    np.testing.assert_allclose(design.transposed().gram(), matrix @ matrix.T, atol=100 * atol)
    assert design.columns(some).flags.c_contiguous


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", [(12, 7), (7, 12)])
def test_each_form_stands_for_its_matrix(form, shape):
    design = as_design(FORMS[form](table(*shape)))
    assert_stands_for(design, table(*shape))
    assert design.row_spectrum is None


def test_the_partial_transform_is_its_three_factors():
    rng = np.random.default_rng(1)
    signs, rows, values = rng.choice([-1, 1], 21), np.array([9, 0, 20, 3, 4, 15]), rng.random(6) + 1
    matrix = values[:, None] * fft.dct(np.eye(21), norm="ortho", axis=0)[rows] * signs
    design = PartialTransform(signs, rows, values)
    assert_stands_for(design, matrix)
    np.testing.assert_allclose(design.row_spectrum, values**2)
    np.testing.assert_allclose(as_design(aslinearoperator(matrix)).row_spectrum, values**2)
    matrix[0] += 1e-9 * matrix[1]
    assert as_design(aslinearoperator(matrix)).row_spectrum is None
    with pytest.raises(ValueError, match="different"):
        PartialTransform(signs, [1, 1], 1)


@pytest.mark.parametrize("spread", [1, 1e4])
def test_rough_norms_of_a_large_operator(spread):
    matrix = table(150, 200) * np.geomspace(1, spread, 200)
    ratios = as_design(aslinearoperator(matrix)).rough_norms / np.linalg.norm(matrix, axis=0)
    assert 0.25 < ratios.min() < ratios.max() < 2


def test_repeated_sparse_entries_add_up_and_the_input_is_left_alone():
    matrix = sparse.csc_array(([1, 2, 4], [1, 0, 1], [0, 3]), shape=(2, 1))
    assert as_design(matrix).norms == pytest.approx([29**0.5])
    assert matrix.indices.tolist() == [1, 0, 1]


@pytest.mark.parametrize("form", ["dense", "csr", "scipy"])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_standardising_agrees_with_repeating_rows(form, intercept, scale, weighted):
    H, y = table(), np.arange(12.0) ** 2
    H[:, 1], H[:, 3], H[:, 4] = 0.1, 0, 1000 + H[:, 4]
    counts = np.arange(12) % 3 if weighted else np.ones(12, int)
    repeated = np.repeat(H, counts, axis=0)
    means, y_mean = intercept * repeated.mean(axis=0), intercept * np.repeat(y, counts).mean()
    spreads = np.sqrt(np.mean((repeated - means) ** 2, axis=0))
    scales = np.where((spreads > 1e-12) & scale, spreads, 1)

    problem = standardize(FORMS[form](H), y, intercept, scale, counts if weighted else None)
    assert_stands_for(problem.design, np.sqrt(counts)[:, None] * (H - means) / scales, atol=1e-10)
    np.testing.assert_allclose(problem.y, np.sqrt(counts) * (y - y_mean), atol=1e-12)
    x, offset = problem.restore(np.ones(7))
    np.testing.assert_allclose(H @ x + offset, (H - means) @ (1 / scales) + y_mean, atol=1e-9)


@pytest.mark.parametrize(
    ("forward", "adjoint", "message"),
    [
        (lambda x: table() @ x, lambda z: 1.01 * z @ table(), "not the adjoint"),
        (lambda x: table() @ x + 1, lambda z: z @ table(), "not the adjoint"),
        (lambda x: table() @ x, None, "needs an adjoint"),
        (lambda x: table() @ x * np.nan, lambda z: z @ table(), "matvec returned NaN"),
        (lambda x: table() @ x * 1j, lambda z: z @ table(), "complex"),
        (lambda x: np.float32(table() @ x), lambda z: z @ table(), "float64"),
    ],
)
def test_a_faulty_operator_is_refused_with_the_cause(forward, adjoint, message):
    with pytest.raises(ValueError, match=message):
        as_design(LinearOperator((12, 7), forward, adjoint, dtype=float))


@pytest.mark.parametrize(("value", "message"), [(np.nan, "finite"), (1j, "complex")])
def test_bad_sparse_entries_are_refused(value, message):
    with pytest.raises(ValueError, match=message):
        as_design(sparse.csr_array([[value, 0]]))
