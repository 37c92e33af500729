"""The intercept, scaling, weights, labels and the automatic grid, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.datasets import load_diabetes
from sklearn.linear_model import ElasticNet
from sklearn.preprocessing import StandardScaler

import sparse_cavity as sc

H, y = load_diabetes(return_X_y=True, scaled=False)
FORMS = [np.asarray, sparse.csr_array, aslinearoperator]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("weights", [None, np.arange(442) % 4 / 3])
def test_the_fit_is_that_of_scikit_learn(form, standardize, weights):
    table = np.column_stack([H, np.full(442, 0.1), np.zeros(442)])
    scales = StandardScaler().fit(table, sample_weight=weights).scale_ if standardize else 1
    peer = ElasticNet(2.0, l1_ratio=0.75, tol=1e-13, max_iter=10**5).fit(table / scales, y, weights)
    total = 442 if weights is None else weights.sum()
    options = {"intercept": True, "standardize": standardize, "sample_weight": weights}
    solution = sc.solve(form(table), y, 1.5, 0.5, total, **options)
    path = sc.solve_path(form(table), y, [1.5, 9], 0.5, total, **options)
    for x, intercept in [(solution.x, solution.intercept), (path.x[0], path.intercept[0])]:
        np.testing.assert_allclose(x, peer.coef_ / scales, atol=1e-7)
        assert intercept == pytest.approx(peer.intercept_, abs=1e-5)
        assert not x[-2:].any()
    residual = (y - peer.predict(table / scales)) * (1 if weights is None else weights)
    np.testing.assert_allclose(solution.dual, residual / total, atol=1e-8)


def test_a_standardised_fit_ignores_the_units_and_origin_of_a_column():
    units, origins = np.geomspace(1e-7, 1e7, 10), 1e3 * np.arange(10)
    options = {"intercept": True, "standardize": True}
    plain = sc.solve(H, y, 500, **options)
    for form in FORMS:
        moved = sc.solve(form((H + origins) * units), y, 500, **options)
        np.testing.assert_allclose(moved.x * units, plain.x, atol=1e-8)


@pytest.mark.parametrize("form", FORMS)
def test_a_column_of_dates_keeps_its_coefficient(form):
    dated = H + 1.7e9 * (np.arange(10) == 0)
    expected = np.linalg.lstsq(H - H.mean(axis=0), y - y.mean())[0]
    np.testing.assert_allclose(sc.solve(form(dated), y, 0, intercept=True).x, expected, atol=1e-3)
    if form is not aslinearoperator:  # an operator has rounded its products before we centre them
        options = {"penalty": sc.Huber(0.1), "intercept": True, "standardize": True}
        expected = sc.solve(H, y, 0.1, **options).x
        np.testing.assert_allclose(sc.solve(form(dated), y, 0.1, **options).x, expected, atol=1e-6)


def test_bounds_stay_in_the_units_of_the_user():
    x = sc.solve(
        H, y, 100, penalty=sc.L1(lower=-0.7, upper=0.7), intercept=True, standardize=True
    ).x
    assert (x.min(), x.max()) == (-0.7, 0.7)
    scales = H.std(axis=0)
    penalty = sc.L1(scales, lower=-0.7, upper=0.7)
    np.testing.assert_allclose(x, sc.solve(H, y, 100, penalty=penalty, intercept=True).x, atol=1e-9)


def test_a_constant_y_is_all_intercept():
    solution = sc.solve(H, np.full(442, 0.1), 0, intercept=True)
    assert not solution.x.any()
    assert solution.intercept == pytest.approx(0.1)


@pytest.mark.parametrize("form", FORMS[:2])
@pytest.mark.parametrize("penalty", [sc.L1(), sc.L1(upper=0), sc.L1(np.arange(10) % 4)], ids=repr)
def test_the_automatic_grid_starts_where_the_first_variable_enters(form, penalty):
    path = sc.solve_path(form(H), y, sigma2=3, penalty=penalty, intercept=True, standardize=True)
    penalised = np.broadcast_to(penalty.weights, 10) > 0
    assert path.x.shape == (100, 10)
    assert np.abs(path.x[0, penalised]).max() < 1e-10
    assert np.abs(path.x[1, penalised]).max() > 1e-3
    assert path.lambda1[-1] == pytest.approx(1e-4 * path.lambda1[0])


def test_the_automatic_grid_of_a_smooth_penalty_spans_the_shrinkage():
    path = sc.solve_path(H, y, penalty=sc.Lp(1.5), intercept=True, standardize=True)
    sizes = np.linalg.norm(path.x * H.std(axis=0), axis=1)
    assert sizes[0] < 0.05 * sizes[-1]


def test_labelled_rows_are_paired_by_label():
    table, shuffled = pd.DataFrame(H), pd.Series(y).sample(frac=1, random_state=0)
    np.testing.assert_array_equal(sc.solve(table, shuffled, 100).x, sc.solve(H, y, 100).x)
    np.testing.assert_array_equal(sc.solve_path(table, shuffled).x, sc.solve_path(H, y).x)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample_weight": -np.ones(442)}, "sample_weight must be zero or positive"),
        ({"sample_weight": np.zeros(442)}, "all zero"),
        ({"sample_weight": [1, 2]}, "one entry for each"),
        ({"lambda1": [3, np.nan, 1]}, "lambda1 must be finite"),
        ({"lambda1": [np.inf, 1]}, "lambda1 must be finite"),
        ({"lambda1": [1, -1]}, "lambda1 must be zero or positive"),
        ({"lambda1": []}, "non-empty"),
        ({"lambda2": -1.0}, "lambda2 must be zero or positive"),
        ({"method": "lars"}, "method must be"),
        ({"sigma2": 0}, "give lambda1"),
        ({"penalty": "l1"}, "penalty must be"),
        ({"penalty": sc.L1(upper=0)}, "every lambda1 gives the same x"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        sc.solve_path(H, y, **options)
