import numpy as np
import pytest
from scipy import sparse
from sklearn import linear_model
from sklearn.datasets import load_diabetes
from sklearn.model_selection import GridSearchCV, GroupKFold, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from sparse_cavity import estimators

X, Y = load_diabetes(return_X_y=True)
X = np.maximum(X, 0)  # uncentred, and half zeros
WEIGHTS = np.random.default_rng(0).integers(0, 4, len(Y))
TIGHT = {"tol": 1e-12, "max_iter": 10**5}


def both(name, form=np.asarray, weights=None, y=Y, **options):
    ours = getattr(estimators, name)(**options).fit(form(X), y, sample_weight=weights)
    theirs = getattr(linear_model, name)(**options, **TIGHT).fit(X, y, sample_weight=weights)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5, strict=True)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5)
    return ours, theirs


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("name", estimators.__all__)
def test_scikit_learns_own_checks(name):
    short = {"alphas": [1, 0.1, 0.01]} if name.endswith("CV") else {}
    check_estimator(getattr(estimators, name)(**short))


@pytest.mark.parametrize("options", [{}, {"positive": True}, {"fit_intercept": False}], ids=str)
@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_parameters_mean_what_they_do_in_scikit_learn(form, weights, options):
    both("Lasso", form, weights, alpha=0.1, **options)
    both("ElasticNet", form, weights, alpha=0.01, l1_ratio=0.7, **options)
    ours, theirs = both("LassoCV", form, weights, cv=3, eps=0.01, **options)
    np.testing.assert_allclose(ours.alphas_, theirs.alphas_)
    np.testing.assert_allclose(ours.mse_path_, theirs.mse_path_, rtol=1e-7)


@pytest.mark.parametrize("options", [{"cv": TimeSeriesSplit(3)}, {"alphas": [0.01, 1, 0.1]}])
def test_several_ratios(options):
    ours, theirs = both("ElasticNetCV", l1_ratio=[0.5, 1, 0.9], **options)
    assert (ours.alpha_, ours.l1_ratio_) == pytest.approx((theirs.alpha_, theirs.l1_ratio_))
    np.testing.assert_allclose(ours.alphas_, theirs.alphas_, strict=True)
    np.testing.assert_allclose(ours.mse_path_, theirs.mse_path_, rtol=1e-7, strict=True)


def test_several_targets():
    both("Lasso", y=np.c_[Y, Y[::-1]], alpha=0.1)


def test_a_fold_with_no_weight_is_refused():
    with pytest.raises(ValueError, match="each fold"):
        estimators.LassoCV().fit(X, Y, sample_weight=np.arange(len(Y)) > 100)


def test_groups_reach_the_splitter():
    groups = np.arange(len(Y)) % 7
    found = estimators.LassoCV(cv=GroupKFold(3)).fit(X, Y, groups=groups)
    _, expected = both("LassoCV", cv=list(GroupKFold(3).split(X, Y, groups)))
    np.testing.assert_allclose(found.mse_path_, expected.mse_path_, rtol=1e-7)


def test_a_grid_search_over_a_pipeline():
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), lasso), {"lasso__alpha": [0.1, 1, 10]})
        .fit(X, Y)
        .cv_results_["mean_test_score"]
        for lasso in (estimators.Lasso(), linear_model.Lasso(**TIGHT))
    )
    np.testing.assert_allclose(ours, theirs)
