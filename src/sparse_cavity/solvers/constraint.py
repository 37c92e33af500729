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
    distance = np.linalg.norm(data.y - left @ fit) / data.y_norm
    if distance > 100 * EPSILON * np.sqrt(data.rows):
        raise ValueError(
            "the constraint y = Hx (sigma2 = 0) is inconsistent: no x satisfies it, and the best "
            f"misses by {distance:.1e} of ‖y‖. Use sigma2 > 0 for noisy or rounded data"
        )
    return Data(right * scale, fit / values), left / values
