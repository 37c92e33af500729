import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LassoCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support import instance

import sparse_cavity as sc
from sparse_cavity.inference.folds import random_splits


def refitted_error(H, y, choice):
    """Leave each row out in turn."""
    terms = choice.lambda1, choice.lambda2
    errors = []
    for row in range(len(y)):
        fit = sc.solve(
            np.delete(H, row, 0), np.delete(y, row), *terms, intercept=choice.has_intercept
        )
        errors.append(y[row] - fit.intercept - H[row] @ fit.x)
    return np.mean(np.square(errors))


@pytest.mark.parametrize("rows", [100, 400])
def test_the_choice_predicts_as_well_as_cross_validation(rows):
    rng, risks = np.random.default_rng(11), []
    for _ in range(6):
        H, y, signal = instance(rng, rows, 200, 15, noise_var=0.05)
        choice = sc.choose_lambda(H, y)
        assert choice.intercept == 0
        rival = LassoCV(cv=10, alphas=np.geomspace(2, 0.04, 30) / rows, fit_intercept=False)
        fits = choice.x, rival.fit(H, y).coef_
        risks.append([0.05 + np.sum((x - signal) ** 2) / rows for x in fits])
    ours, theirs = np.mean(risks, axis=0)
    assert ours <= 1.05 * theirs


@pytest.mark.parametrize(("rows", "size", "offset"), [(150, 100, 0), (200, 250, 5)])
def test_the_cavity_estimate_is_close_to_leaving_each_row_out(rows, size, offset):
    H, y, _ = instance(np.random.default_rng(12), rows, size, 10, noise_var=0.05)
    choice = sc.choose_lambda(H, y + offset, ratio=0.3)
    assert choice.method == "cavity"
    assert choice.prediction_error == pytest.approx(refitted_error(H, y + offset, choice), rel=0.05)


@pytest.mark.parametrize("rows", [60, 400])  # by rows, and by triangular factors
@pytest.mark.parametrize("standardize", [False, True])
def test_cross_validation_matches_scikit_learn(rows, standardize):
    rng = np.random.default_rng(0)
    H = np.c_[rng.exponential(size=(rows, 5)) * [1, 2, 3, 4, 5] + 100, np.eye(rows)[0]]
    y = H[:, 0] - H[:, 1] + 3 * H[:, 5] + rng.standard_normal(rows)
    choice = sc.choose_lambda(H, y, sigma2=rows, standardize=standardize, folds=4, seed=3)
    lasso = Lasso(choice.lambda1, tol=1e-12)
    model = make_pipeline(StandardScaler(with_std=standardize), lasso)
    errors = [
        np.mean((model.fit(H[fit], y[fit]).predict(H[held]) - y[held]) ** 2)
        for fit, held in random_splits(rows, 4, seed=3)
    ]
    assert choice.prediction_error == pytest.approx(np.mean(errors), rel=1e-7)
    np.testing.assert_allclose(
        choice.intercept + H @ choice.x, model.fit(H, y).predict(H), atol=1e-6
    )
    sparser = sc.choose_lambda(H, y, 0, rows, standardize=standardize, folds=4, seed=3, rule="1se")
    within = choice.errors <= np.mean(errors) + np.std(errors, ddof=1) / 2
    assert sparser.lambda1 == choice.tried[within].max() > choice.lambda1


def test_diabetes_gets_its_intercept():
    H, y = load_diabetes(return_X_y=True)
    choice = sc.choose_lambda(H, y)
    assert 1 - np.mean((y - choice.intercept - H @ choice.x) ** 2) / y.var() > 0.51
    assert sc.choose_lambda(H, y, intercept=False).intercept == 0


def test_an_intercept_is_found_in_the_columns_or_in_the_residual():
    rng = np.random.default_rng(1)
    H = rng.standard_normal((100, 5))
    y = H.sum(axis=1) + 0.01 * rng.standard_normal(100)
    assert not sc.choose_lambda(H, y).has_intercept
    assert sc.choose_lambda(H + 100, y).intercept == pytest.approx(-500, abs=1)
    assert sc.choose_lambda(H, y + 0.05).intercept == pytest.approx(0.05, abs=0.005)


def test_centring_the_data_changes_nothing():
    H, y, _ = instance(np.random.default_rng(2), 40, 100, 5, noise_var=0.01)
    raw, centred = sc.choose_lambda(H + 3, y + 3), sc.choose_lambda(H - H.mean(0), y - y.mean())
    np.testing.assert_allclose(centred.errors, raw.errors, rtol=1e-6)


@pytest.mark.parametrize("size", [10, 80])
def test_a_column_in_other_units_does_not_end_the_search(size):
    rng = np.random.default_rng(1)
    H = rng.standard_normal((200, size))
    y = H[:, :10].sum(axis=1) + 0.1 * rng.standard_normal(200)
    H[:, 0] *= 1e7
    choice = sc.choose_lambda(H, y)
    assert choice.prediction_error < 0.015
    assert choice.lambda1 > choice.tried[-1]


def test_overfitting_the_large_columns_does_not_end_the_search():
    rng = np.random.default_rng(1)
    H = rng.standard_normal((200, 45))
    y = H[:, :5].sum(axis=1) + 0.1 * rng.standard_normal(200)
    H[:, 5:] *= 1e5
    assert sc.choose_lambda(H, y).prediction_error < 0.02


def test_a_column_that_one_row_uses_is_cross_validated():
    rng = np.random.default_rng(3)
    H = np.c_[rng.standard_normal((100, 30)), 10 * np.eye(100)[:, :2]]
    y = H[:, :5].sum(axis=1) + 0.5 * H[:, -2:].sum(axis=1) + 0.3 * rng.standard_normal(100)
    choice = sc.choose_lambda(H, y)
    assert choice.method == "cross-validation"
    assert choice.prediction_error == pytest.approx(refitted_error(H, y, choice), rel=0.15)


def test_noiseless_data_are_recovered():
    H, y, signal = instance(np.random.default_rng(4), 100, 150, 8)
    np.testing.assert_allclose(sc.choose_lambda(H, y).x, signal, atol=1e-5)


@pytest.mark.parametrize("form", [sparse.csr_array, aslinearoperator])
def test_any_form_of_matrix_gives_the_same_choice(form):
    H, y, _ = instance(np.random.default_rng(5), 60, 20, 3, noise_var=0.01)
    dense, other = (sc.choose_lambda(each, y + 4, folds=3) for each in (H, form(H)))
    assert other.lambda1 == pytest.approx(dense.lambda1)
    np.testing.assert_allclose(other.x, dense.x, atol=1e-6)


@pytest.mark.parametrize("penalty", [sc.L1(lower=0), sc.L1(np.arange(8.0)), sc.Lp(1.5)], ids=repr)
def test_a_penalty_is_used_throughout(penalty):
    H, y, _ = instance(np.random.default_rng(6), 40, 8, 4, noise_var=0.05)
    choice = sc.choose_lambda(H, y, penalty=penalty, folds=2)
    errors = []
    for fit, held in random_splits(40, 2, seed=0):
        x = sc.solve(H[fit], y[fit], choice.lambda1 / 2, penalty=penalty).x
        errors.append(np.mean((y[held] - H[held] @ x) ** 2))
    assert choice.prediction_error == pytest.approx(np.mean(errors), rel=1e-4)


def test_rows_are_paired_by_label():
    H, y = load_diabetes(return_X_y=True, as_frame=True)
    assert sc.choose_lambda(H, y.sort_values()).lambda1 == sc.choose_lambda(H, y).lambda1


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        ([2, 2, 2], {}, "no lambda1 is best"),
        ([1, 2, 4], {"folds": 4}, "at least 4 rows"),
        ([1, 2, 4], {"rule": "best"}, "rule must be"),
        ([1, 2, np.nan], {}, "y must be finite"),
    ],
)
def test_bad_arguments_are_named(y, options, message):
    with pytest.raises(ValueError, match=message):
        sc.choose_lambda(pd.DataFrame([[1, 0], [2, 1], [0, 5]]), y, **options)
