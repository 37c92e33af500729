"""scikit-learn's Lasso and Elastic Net estimators, fitted by the certified solver.

Each is a subclass of its namesake with another `fit`, so the parameters keep their names and their
meaning. Those that steer coordinate descent are accepted and have no effect: `precompute`,
`copy_X`, `max_iter`, `tol`, `warm_start`, `selection`, `random_state`, `n_jobs` and `verbose`.
"""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError(
        "the estimators need scikit-learn: install sparse-cavity[estimators]", name="sklearn"
    )

from sparse_cavity.estimators.fixed import ElasticNet, Lasso
from sparse_cavity.estimators.validated import ElasticNetCV, LassoCV

__all__ = ["ElasticNet", "ElasticNetCV", "Lasso", "LassoCV"]
