"""The constraint y = Hx when the rows of H are dependent, or nearly so."""

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.problem import EPSILON, Data


def singular_triplets(matrix: Array) -> tuple[Array, Array, Array]:
    """The SVD, without the singular values that are only rounding."""
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    rank = np.count_nonzero(values > EPSILON * np.sqrt(max(matrix.shape)) * values[0])
    return left[:, :rank], values[:rank], right[:rank]


def whiten(data: Data) -> tuple[Data, Array]:
    """The same constraint on orthogonal rows, and the matrix that takes its dual to ours.

    Raises ValueError if no x satisfies the constraint.
    """
    scale = np.where(data.norms > 0, data.norms, 1)
    left, values, right = singular_triplets(data.H / scale)
    fit = data.y @ left
    require_consistent(data, left @ fit, 100 * EPSILON * np.sqrt(data.rows))
    return Data(right * scale, fit / values), left / values


def require_consistent(data: Data, best_fit: Array, tolerance: float) -> None:
    """Raise a ValueError if the Hx nearest to y misses it by more than `tolerance`·‖y‖."""
    distance = np.linalg.norm(data.y - best_fit)
    if distance > tolerance * data.y_norm:
        raise ValueError(
            "the constraint y = Hx (sigma2 = 0) is inconsistent: no x that is allowed satisfies "
            f"it, and the best misses by {distance / (data.y_norm or 1):.1e} of ‖y‖. "
            "Use sigma2 > 0 for noisy or rounded data"
        )
