"""From scikit-learn's arguments to a `Regression`."""

from typing import Any

import numpy as np
from sklearn.utils.validation import validate_data

from sparse_cavity.designs.base import one_per_row
from sparse_cavity.designs.convert import as_design
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import non_negative
from sparse_cavity.model.penalties import L1, PLAIN_L1
from sparse_cavity.solvers.solution import Solution


def regressions(model: Any, X: Any, y: Any, sample_weight: Any, many: bool) -> list[Regression]:
    """One for each column of y, which may have several if `many`. Checks `model`'s parameters."""
    model._validate_params()
    X, y = validate_data(
        model, X, y, accept_sparse="csc", dtype=np.float64, y_numeric=True, multi_output=many
    )
    design, weights = as_design(X), None
    if sample_weight is not None:
        weights = non_negative("sample_weight", sample_weight)
        weights = np.full(design.rows, weights) if weights.ndim == 0 else weights
        weights = one_per_row("sample_weight", weights, design.rows)
        if not weights.any():
            raise ValueError("sample_weight must not be all zero")
    penalty = L1(lower=0) if model.positive else PLAIN_L1
    return [
        Regression(design, target, bool(model.fit_intercept), False, penalty, weights)
        for target in y.reshape(design.rows, -1).T.astype(float)
    ]


def fit_one(problem: Regression, alpha: float, l1_ratio: float) -> Solution:
    """The minimiser at λ1 = alpha·l1_ratio, λ2 = alpha·(1 − l1_ratio) and σ² = Σw."""
    return problem.solve(alpha * l1_ratio, alpha * (1 - l1_ratio), problem.total_weight)


def record(model: Any, fits: list[Solution]) -> None:
    """Set `model`'s fitted attributes, with a row for each target if there are several."""
    pick = 0 if len(fits) == 1 else slice(None)
    model.coef_ = np.array([fit.x for fit in fits])[pick]
    model.intercept_ = np.array([fit.intercept for fit in fits])[pick]
    model.certificate_ = max(fit.residual for fit in fits)
    model.n_iter_ = 1  # one exact solve; scikit-learn asks for this wherever there is a max_iter
