"""The estimators that choose their penalty by cross-validation, on scikit-learn's grid."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn import linear_model
from sklearn.model_selection import check_cv

from sparse_cavity.estimators.translation import fit_one, record, regressions
from sparse_cavity.inference.folds import Folds
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, non_negative

_POINTS = 100


class _CrossValidated:
    alphas: Any
    cv: Any
    eps: float

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **params: Any) -> Self:
        """Take the penalty with the least mean held-out error, and refit on all samples.

        Parameters
        ----------
        X : array_like or sparse matrix
            A row for each sample.
        y : array_like
            A value for each sample.
        sample_weight : array_like, optional
            Weights the fits and the held-out errors.
        **params
            For the splitter, such as `groups`.

        Returns
        -------
        self
        """
        (problem,) = regressions(self, X, y, sample_weight, many=False)
        rows = np.arange(problem.design.rows)
        splits = check_cv(self.cv).split(X, problem.y, **params)
        folds = Folds(problem, [(rows[train], rows[test]) for train, test in splits])
        ratios = np.atleast_1d(getattr(self, "l1_ratio", 1.0))
        if not ((ratios >= 0) & (ratios <= 1)).all():
            raise ValueError(f"l1_ratio must be between 0 and 1, got {ratios}")
        grids = self._grids(problem, ratios)
        penalties = zip(grids * ratios[:, None], grids * (1 - ratios[:, None]), strict=True)
        errors = np.array([folds.errors(lambda1, lambda2).T for lambda1, lambda2 in penalties])
        row, best = np.unravel_index(errors.mean(axis=2).argmin(), errors.shape[:2])
        self.alpha_ = grids[row % len(grids), best]
        self.alphas_, self.mse_path_ = grids[0] if len(grids) == 1 else grids, errors.squeeze()
        if hasattr(self, "l1_ratio"):
            self.l1_ratio_ = ratios[row]
        record(self, [fit_one(problem, self.alpha_, ratios[row])])
        return self

    def _grids(self, problem: Regression, ratios: Array) -> Array:
        """The given alphas as one row, or else a row for each of the `ratios`, largest first."""
        if np.ndim(self.alphas):
            return np.sort(non_negative("alphas", self.alphas))[None, ::-1]
        if not ratios.all():
            raise ValueError("l1_ratio=0 has no largest useful alpha: give a list of alphas")
        # Before scikit-learn 1.9, the number of points could also be given as n_alphas.
        counts = self.alphas, getattr(self, "n_alphas", None), _POINTS
        points = next(int(count) for count in counts if isinstance(count, Integral))
        top = problem.largest_lambda() / problem.total_weight
        if not top:  # every alpha gives x = 0
            return np.full((len(ratios), points), np.finfo(float).resolution)
        return np.outer(top / ratios, np.geomspace(1, self.eps, points))


class ElasticNetCV(_CrossValidated, linear_model.ElasticNetCV):
    """`ElasticNet`, with `alpha` and `l1_ratio` chosen by cross-validation.

    Parameters
    ----------
    l1_ratio : float or list of float, default 0.5
        The values to try.
    alphas : int or array_like, default 100
        The values to try, or how many: from the least that gives x = 0 down to `eps` times that.
    eps : float, default 1e-3
        The depth of that grid.
    cv : int, splitter or iterable, default 5
        The folds.
    fit_intercept, positive
        As for `ElasticNet`.

    Attributes
    ----------
    alpha_, l1_ratio_ : float
        The choice.
    alphas_, mse_path_ : ndarray
        The grid, and the held-out error for each `l1_ratio`, alpha and fold.
    coef_, intercept_, certificate_
        As for `ElasticNet`.
    """


class LassoCV(_CrossValidated, linear_model.LassoCV):
    """`Lasso`, with `alpha` chosen by cross-validation.

    Parameters
    ----------
    alphas, eps, cv, fit_intercept, positive
        As for `ElasticNetCV`.

    Attributes
    ----------
    alpha_, alphas_, mse_path_, coef_, intercept_, certificate_
        As for `ElasticNetCV`.
    """
