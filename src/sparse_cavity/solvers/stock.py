"""CVXOPT on the textbook quadratic program, at its default tolerances. NOT CERTIFIED.

At small λ1 the whole objective is below those tolerances, so CVXOPT reports "optimal" far from the
minimiser. This module exists to measure that. `solve` never uses it.
"""

import numpy as np
from cvxopt import matrix, solvers, sparse, spdiag

from sparse_cavity.model.arguments import Array


def uncertified_qp(H: Array, y: Array, lambda1: float, lambda2: float) -> tuple[Array, str]:
    """Minimise ‖y − Hx‖²/2 + λ1·Σt + λ2‖x‖²/2 over x and t, subject to −t ≤ x ≤ t.

    Returns
    -------
    x : ndarray
        Wherever CVXOPT stopped.
    status : str
        What CVXOPT says of it: "optimal" or "unknown".
    """
    size = H.shape[1]
    quadratic = np.zeros((2 * size, 2 * size))
    quadratic[:size, :size] = H.T @ H + lambda2 * np.eye(size)
    linear = np.append(-(y @ H), np.full(size, lambda1))
    one = spdiag(matrix(1.0, (size, 1)))
    bounds = sparse([[one, -one], [-one, -one]]), matrix(0.0, (2 * size, 1))
    found = solvers.qp(matrix(quadratic), matrix(linear), *bounds, options={"show_progress": False})
    return np.array(found["x"])[:size, 0], found["status"]
