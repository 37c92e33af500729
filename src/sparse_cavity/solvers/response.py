"""How a minimiser responds to small changes: the susceptibility (Eq. 4.8) and its relatives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from sparse_cavity.model.arguments import Array, finite
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data


class Response(NamedTuple):
    chi: float
    """χ̄ = Tr[(H_SᵀH_S/σ² + λ2)⁻¹]/N, over the support S."""
    freedom: float
    """The degrees of freedom: the trace of ∂(Hx̂)/∂y."""


def _spectrum(columns: Array) -> Array:
    """The nonzero eigenvalues of H_SᵀH_S."""
    rows, count = columns.shape
    values = linalg.eigvalsh(columns.T @ columns if count <= rows else columns @ columns.T)
    return values[values > 1e-14 * values.max(initial=0)]


def respond(H: Array, x: Array, objective: Objective) -> Response:
    columns = H.compress(x != 0, axis=1) if objective.lambda1 else H
    values = _spectrum(columns)
    shifted = values + objective.lambda2 * objective.sigma2
    trace = objective.sigma2 * np.sum(1 / shifted)
    if flat := columns.shape[1] - values.size:  # directions that H does not see
        trace += flat / objective.lambda2 if objective.lambda2 else np.inf
    return Response(float(trace / x.size), float(np.sum(values / shifted)))


def susceptibility(
    H: ArrayLike, x: ArrayLike, lambda1: float, lambda2: float = 0.0, sigma2: float = 1.0
) -> float:
    """χ̄ at the minimiser `x`: the mean response of a coefficient to a small force on it."""
    matrix, minimiser = finite("H", H), finite("x", x)
    if matrix.ndim != 2 or minimiser.shape != matrix.shape[1:]:
        raise ValueError("H must be a matrix, and x have one entry for each of its columns")
    return respond(matrix, minimiser, Objective(lambda1, lambda2, sigma2)).chi


def leverages(H: Array, x: Array, objective: Objective) -> Array:
    """The diagonal of ∂(Hx̂)/∂y."""
    columns = H.compress(x != 0, axis=1)
    if not columns.size:
        return np.zeros(len(H))
    gram = columns.T @ columns
    # The last term lets duplicate columns factor.
    gram[np.diag_indices_from(gram)] += (
        objective.lambda2 * objective.sigma2 + 1e-12 * gram.diagonal()
    )
    inverse, _ = linalg.lapack.dtrtri(np.linalg.cholesky(gram).T)
    whitened = linalg.blas.dtrmm(1.0, inverse, columns.T, trans_a=True, overwrite_b=True)
    return np.einsum("ki,ki->i", whitened, whitened)


def cavity_field(data: Data, x: Array, residual: Array, freedom: float) -> tuple[Array, Array]:
    """The field x0 + ξ on each variable, and its standard deviation, for columns of any norm."""
    scaled = residual / (1 - freedom / data.rows)
    return x + scaled @ data.H / data.norms**2, np.sqrt(np.mean(scaled**2)) / data.norms
