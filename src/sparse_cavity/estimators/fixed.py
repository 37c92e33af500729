"""The estimators at a given penalty."""

from typing import Any, Self

from sklearn import linear_model

from sparse_cavity.estimators.translation import fit_one, record, regressions


class _Exact:
    alpha: float
    l1_ratio: float

    def fit(self, X: Any, y: Any, sample_weight: Any = None, check_input: bool = True) -> Self:
        """Find the exact minimiser.

        Parameters
        ----------
        X : array_like or sparse matrix
            A row for each sample.
        y : array_like
            A value for each sample, or a column for each target.
        sample_weight : array_like, optional
            w. Only its ratios matter.
        check_input : bool
            Has no effect: the input is always checked.

        Returns
        -------
        self
        """
        problems = regressions(self, X, y, sample_weight, many=True)
        record(self, [fit_one(problem, self.alpha, self.l1_ratio) for problem in problems])
        return self


class ElasticNet(_Exact, linear_model.ElasticNet):
    """Minimises Σw(y − b − Xx)²/(2Σw) + alpha·(l1_ratio·‖x‖₁ + (1 − l1_ratio)·‖x‖²/2).

    Parameters
    ----------
    alpha : float, default 1
        The weight of the penalty.
    l1_ratio : float, default 0.5
        The share of it that is ℓ1.
    fit_intercept : bool, default True
        Whether to fit b.
    positive : bool, default False
        Whether to keep x ≥ 0.

    Attributes
    ----------
    coef_, intercept_
        x and b.
    certificate_ : float
        The largest violation of the optimality conditions, relative to the penalty.
    """


class Lasso(_Exact, linear_model.Lasso):
    """Minimises Σw(y − b − Xx)²/(2Σw) + alpha·‖x‖₁: `ElasticNet` with `l1_ratio` = 1.

    Parameters
    ----------
    alpha, fit_intercept, positive
        As for `ElasticNet`.

    Attributes
    ----------
    coef_, intercept_, certificate_
        As for `ElasticNet`.
    """
