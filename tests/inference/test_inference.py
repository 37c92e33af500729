import numpy as np
import pytest
from scipy.fft import dct
from sklearn.linear_model import LassoCV
from support import instance

import sparse_cavity as sc


@pytest.mark.parametrize(
    ("rows", "lambda1", "lambda2", "uneven"),
    [(150, 0.1, 0, False), (150, 0.3, 0.1, False), (600, 0.1, 0, False), (150, 0.1, 0, True)],
)
def test_intervals_cover(rows, lambda1, lambda2, uneven):
    rng, everywhere, on_support = np.random.default_rng(8), [], []
    for _ in range(150):
        H, y, signal = instance(rng, rows, 300, 30, noise_var=0.02)
        scales = 40 * (rng.uniform(0.5, 2, 300) if uneven else 1)
        result = sc.debias(H * scales, y, 40 * lambda1, 1600 * lambda2)
        covered = (result.lower <= signal / scales) & (signal / scales <= result.upper)
        everywhere.append(covered.mean())
        on_support.append(covered[signal != 0].mean())
    assert 0.93 <= np.mean(everywhere) <= 0.97
    assert 0.93 <= np.mean(on_support) <= 0.97


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda H: H + 0.5 * np.roll(H, 1, axis=1), "correlated"),
        (lambda H: H + 0.03, "nonzero mean"),
        (lambda H: np.column_stack([H, H[:, 0]]), "correlated"),
        (lambda H: H[np.arange(100) // 2], "rows are dependent"),
        (lambda H: H * np.geomspace(1, 30, 100)[:, None], "different sizes|heavy"),
        (lambda H: dct(np.eye(200), norm="ortho")[::2], "orthogonal|correlated"),
        (lambda H: H * (np.arange(200) > 0), "column 1 of H is zero"),
        (lambda H: H[:20], "only 20 rows"),
    ],
)
def test_intervals_are_refused_for_other_matrices(spoil, reason):
    H = spoil(instance(np.random.default_rng(9), 100, 200, 10)[0])
    with pytest.raises(ValueError, match=reason):
        sc.debias(H, H[:, 5:15].sum(axis=1), 0.2)


@pytest.mark.parametrize(
    ("lambda1", "sigma2", "reason"), [(1e-6, 1, "freedom"), (1, 0, "constraint")]
)
def test_intervals_are_refused_for_an_exact_fit(lambda1, sigma2, reason):
    H, y, _ = instance(np.random.default_rng(10), 100, 200, 10, noise_var=0.01)
    with pytest.raises(ValueError, match=reason):
        sc.debias(H, y, lambda1, sigma2=sigma2)


@pytest.mark.parametrize("rows", [100, 400])
def test_the_chosen_lambda_predicts_as_well_as_cross_validation(rows):
    rng, risks = np.random.default_rng(11), []
    for _ in range(10):
        H, y, signal = instance(rng, rows, 200, 15, noise_var=0.05)
        rival = LassoCV(cv=10, fit_intercept=False, max_iter=10**5).fit(H, y).coef_
        risks.append(
            [0.05 + np.sum((x - signal) ** 2) / rows for x in (sc.choose_lambda(H, y).x, rival)]
        )
    ours, theirs = np.mean(risks, axis=0)
    assert ours <= 1.05 * theirs


def test_the_estimate_is_close_to_leaving_each_row_out():
    H, y, _ = instance(np.random.default_rng(12), 150, 100, 10, noise_var=0.05)
    choice = sc.choose_lambda(H, y, ratio=0.3)
    fits = (
        sc.solve(np.delete(H, row, 0), np.delete(y, row), choice.lambda1, choice.lambda2).x
        for row in range(150)
    )
    exact = np.mean([(y[row] - H[row] @ x) ** 2 for row, x in enumerate(fits)])
    assert choice.prediction_error == pytest.approx(exact, rel=0.05)
