"""Other solvers of ½‖y − Hx‖² + λ1‖x‖₁ + ½λ2‖x‖², each in its best formulation.

A peer takes the problem and a tolerance, lays the data out as it likes them, and returns the call
to time. Iterative peers are tried from loose tolerances to tight, and timed at the first that is
accurate enough.
"""

import warnings
from functools import partial

import celer
import clarabel
import cvxopt
import highspy
import numpy as np
import skglm
import spams
from scipy import optimize, sparse
from sklearn import linear_model

warnings.simplefilter("ignore")


def _stacked(H, y, lambda2):
    """The ridge term as extra rows, for solvers whose own is missing or inexact at tiny λ."""
    if lambda2:
        size = H.shape[1]
        H, y = np.vstack([H, np.sqrt(lambda2) * np.eye(size)]), np.append(y, np.zeros(size))
    return np.asfortranarray(H), y


def spams_lars(H, y, lambda1, lambda2, _, positive=False):
    H, y = _stacked(H, y, lambda2)
    y = np.asfortranarray(y[:, None])
    return lambda: (
        spams.lasso(y, D=H, lambda1=lambda1, pos=positive, numThreads=1).toarray().ravel()
    )


def spams_ridge(H, y, lambda1, lambda2, _, positive=False):
    H, y = np.asfortranarray(H), np.asfortranarray(y[:, None])
    options = {"lambda1": lambda1, "lambda2": lambda2, "pos": positive, "numThreads": 1}
    return lambda: spams.lasso(y, D=H, **options).toarray().ravel()


def sklearn_lars(H, y, lambda1, lambda2, _, positive=False):
    H, y = _stacked(H, y, lambda2)
    # Its stopping rule is absolute, so the problem is scaled to λ1 = 1.
    options = {"alpha_min": 1 / len(y), "method": "lasso", "max_iter": 10**6, "return_path": False}
    return lambda: lambda1 * linear_model.lars_path(H, y / lambda1, positive=positive, **options)[2]


def _estimator(kind, **options):
    def prepare(H, y, lambda1, lambda2, tolerance):
        H, total = np.asfortranarray(H), lambda1 + lambda2
        weights = {"alpha": total / len(y), "l1_ratio": lambda1 / total}
        model = kind(**weights, fit_intercept=False, tol=tolerance, **options)
        return lambda: model.fit(H, y).coef_

    return prepare


def sklearn_descent(H, y, lambda1, lambda2, tolerance, positive=False):
    H, total = np.asfortranarray(H), lambda1 + lambda2
    options = {"l1_ratio": lambda1 / total, "alphas": [total / len(y)], "check_input": False}
    return lambda: linear_model.enet_path(
        H, y, precompute=False, positive=positive, tol=tolerance, max_iter=10**6, **options
    )[1].ravel()


def clarabel_qp(H, y, lambda1, lambda2, tolerance):
    """In (p, n, e), with the objective divided by λ1."""
    rows, size = H.shape
    ones, zeros = np.ones(2 * size), np.zeros(rows)
    P = sparse.diags(np.append(ones * lambda2 / lambda1, zeros + 1)).tocsc()
    equality = sparse.hstack([H, -H, np.sqrt(lambda1) * sparse.eye(rows)])
    A = sparse.vstack([equality, -sparse.eye(2 * size, 2 * size + rows)]).tocsc()
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = tolerance
    cones = [clarabel.ZeroConeT(rows), clarabel.NonnegativeConeT(2 * size)]
    problem = P, np.append(ones, zeros), A, np.append(y, 0 * ones), cones, settings

    def call():
        parts = np.array(clarabel.DefaultSolver(*problem).solve().x)
        return parts[:size] - parts[size : 2 * size]

    return call


def highs_constraint(H, y, lambda1, lambda2, _):
    """Basis Pursuit, which at tiny λ1 is close enough to count."""
    size, split = H.shape[1], sparse.csc_array(np.hstack([H, -H]))
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = split.shape
    program.col_cost_, program.col_lower_ = np.ones(2 * size), np.zeros(2 * size)
    program.col_upper_, program.row_lower_, program.row_upper_ = np.full(2 * size, np.inf), y, y
    entries = program.a_matrix_
    entries.start_, entries.index_, entries.value_ = split.indptr, split.indices, split.data

    def call():
        solver = highspy.Highs()
        for option, value in (("output_flag", False), ("threads", 1), ("presolve", "off")):
            solver.setOptionValue(option, value)
        solver.passModel(program)
        solver.run()
        parts = np.array(solver.getSolution().col_value)
        return parts[:size] - parts[size:]

    return call


def plain_cvxopt(H, y, lambda1, lambda2, _=None):
    """The QP in (x, t) with |x| ≤ t, a sparse G and tolerances of 1e-14."""
    size = H.shape[1]
    P = np.zeros((2 * size, 2 * size))
    P[:size, :size] = H.T @ H + lambda2 * np.eye(size)
    q = np.append(-H.T @ y, np.full(size, lambda1))
    eye = cvxopt.spdiag([1.0] * size)
    G, h = cvxopt.sparse([[eye, -eye], [-eye, -eye]]), cvxopt.matrix(np.zeros(2 * size))
    options = {"show_progress": False, "abstol": 1e-14, "reltol": 1e-14, "feastol": 1e-14}
    problem = cvxopt.matrix(P), cvxopt.matrix(q), G, h
    return lambda: np.ravel(cvxopt.solvers.qp(*problem, options=options)["x"])[:size]


_DIRECT, _ITERATIVE = [None], [10.0**-digits for digits in range(3, 15)]
PEERS = {
    "SPAMS": (spams_lars, _DIRECT),
    "SPAMS, own λ2": (spams_ridge, _DIRECT),
    "scikit-learn LARS": (sklearn_lars, _DIRECT),
    "scikit-learn descent": (sklearn_descent, _ITERATIVE),
    "celer": (_estimator(celer.ElasticNet, max_iter=1000), _ITERATIVE),
    "skglm": (_estimator(skglm.ElasticNet, max_iter=1000), _ITERATIVE),
    "Clarabel": (clarabel_qp, [1e-6, 1e-8, 1e-10]),
    "HiGHS": (highs_constraint, _DIRECT),
}
LARS = ["SPAMS, own λ2", "SPAMS", "scikit-learn LARS"]
DESCENT = ["scikit-learn descent", "celer", "skglm"]


def scipy_nnls(H, y, lambda1, lambda2, _):
    """Without the ℓ1 term, which counts wherever x ≥ 0 alone fixes the answer."""
    return lambda: optimize.nnls(H, y, maxiter=100 * H.shape[1])[0]


NONNEGATIVE_PEERS = {
    **{
        name: (partial(PEERS[name][0], positive=True), PEERS[name][1])
        for name in [*LARS, "scikit-learn descent"]
    },
    "SciPy NNLS": (scipy_nnls, _DIRECT),
    "celer": (_estimator(celer.ElasticNet, max_iter=1000, positive=True), _ITERATIVE),
    "skglm": (_estimator(skglm.ElasticNet, max_iter=1000, positive=True), _ITERATIVE),
}


def weighted_peers(weights):
    """The peers on columns divided by their weights, which leaves plain ℓ1."""

    def rescaled(prepare):
        def prepare_rescaled(H, y, lambda1, lambda2, tolerance):
            H, y = _stacked(H, y, lambda2)
            call = prepare(H / weights, y, lambda1, 0.0, tolerance)
            return lambda: call() / weights

        return prepare_rescaled

    return {name: (rescaled(PEERS[name][0]), PEERS[name][1]) for name in LARS[1:] + DESCENT}


def _interpolate(knots, coefficients, lambdas):
    place = np.interp(-lambdas, -knots, np.arange(knots.size))
    before = np.minimum(place.astype(int), knots.size - 2)
    share = (place - before)[:, None]
    return (1 - share) * coefficients.T[before] + share * coefficients.T[before + 1]


def spams_path(H, y, lambdas, _lambda2, _):
    H, column = np.asfortranarray(H), np.asfortranarray(y[:, None])
    options = {"return_reg_path": True, "numThreads": 1, "max_length_path": 8 * len(y)}

    def call():
        path = spams.lasso(column, D=H, lambda1=lambdas[-1], **options)[1]
        path = np.column_stack([np.zeros(len(path)), path[:, path.any(axis=0)]])
        # SPAMS does not return the knots' λ. The correlation of any active column gives it.
        lead = np.abs(path).argmax(axis=0)
        lead[0] = lead[1]
        leads, which = np.unique(lead, return_inverse=True)
        gram = H[:, leads].T @ H
        knots = np.abs((y @ H)[lead] - np.einsum("kn,nk->k", gram[which], path))
        return _interpolate(knots, path, lambdas)

    return call


def sklearn_lars_path(H, y, lambdas, _lambda2, _):
    H, least = np.asfortranarray(H), lambdas[-1]

    def call():
        options = {"alpha_min": 1 / len(y), "method": "lasso", "max_iter": 10**6}
        knots, _, path = linear_model.lars_path(H, y / least, **options)
        return least * _interpolate(knots * len(y) * least, path, lambdas)

    return call


def sklearn_descent_path(H, y, lambdas, _lambda2, tolerance):
    H = np.asfortranarray(H)
    options = {"alphas": lambdas / len(y), "tol": tolerance, "max_iter": 10**6}
    return lambda: linear_model.lasso_path(H, y, **options)[1].T


def celer_path(H, y, lambdas, _lambda2, tolerance):
    H = np.asfortranarray(H)
    options = {"alphas": lambdas / len(y), "tol": tolerance, "max_iter": 1000}
    return lambda: celer.celer_path(H, y, "lasso", **options)[1].T


PATH_PEERS = {
    "SPAMS": (spams_path, _DIRECT),
    "scikit-learn LARS": (sklearn_lars_path, _DIRECT),
    "scikit-learn descent": (sklearn_descent_path, _ITERATIVE),
    "celer": (celer_path, _ITERATIVE),
}
