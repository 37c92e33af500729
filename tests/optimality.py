"""A check of the optimality conditions that shares no code with the solver's certificate."""

import numpy as np


def assert_minimiser(solution, H, y, lambda1, lambda2=0.0, sigma2=1.0):
    H, y, x = (np.asarray(array, np.longdouble) for array in (H, y, solution.x))
    sizes = np.abs(y) + np.abs(H) @ np.abs(x)
    if sigma2:
        dual, noise = (y - H @ x) / sigma2, sizes / sigma2
    else:
        assert np.linalg.norm(y - H @ x) <= 1e-13 * np.linalg.norm(sizes)
        dual, noise = solution.dual, np.abs(solution.dual)
    force = dual @ H - lambda2 * x
    violation = np.where(x == 0, np.abs(force) - lambda1, np.abs(force - lambda1 * np.sign(x)))
    floor = 1e-14 * np.linalg.norm(noise) * np.linalg.norm(H, axis=0)
    assert (violation <= np.maximum(1e-6 * (lambda1 or lambda2 * np.abs(x).max()), floor)).all()


def objective(x, H, y, lambda1, lambda2=0.0, sigma2=1.0):
    misfit = np.sum((y - H @ x) ** 2) / (2 * sigma2) if sigma2 else 0
    return misfit + lambda1 * np.abs(x).sum() + lambda2 * (x @ x) / 2
