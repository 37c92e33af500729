"""What the theory needs to know of a user's own matrix."""

from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import norm as sparse_norm

from sparse_cavity.model.arguments import Array

_MOST_EXACT = 4000  # rows of a Gram matrix whose eigenvalues take a few seconds
_NULL = 1e-13  # eigenvalues of a Gram matrix below this share of the greatest are rounding
_PROBES, _STEPS = 16, 100  # of the Lanczos estimate: a relative error near 1/√(8·min(M, N))
_QUANTILES = 10**5


class MatrixSpectrum(NamedTuple):
    """H as the theory sees it: pass `alpha` and `singular_values`, and mind the scale."""

    alpha: float
    """The rank over N. Rows beyond the rank only average the noise, which the rest accounts for."""
    singular_values: Array
    """The nonzero ones, each with an equal share."""
    column_power: float
    """c², the mean squared norm of the columns. The theory takes λ1/c², λ2/c² and σ_ζ²/c²."""


def matrix_spectrum(H: Any) -> MatrixSpectrum:
    """The rank, the singular values and the scale of a dense or sparse matrix.

    They are exact up to min(M, N) = 4,000, and estimated by Lanczos quadrature beyond.
    """
    wide = H if H.shape[0] <= H.shape[1] else H.T
    side, size = wide.shape[0], H.shape[1]
    power = float((sparse_norm(H) if sparse.issparse(H) else np.linalg.norm(H)) ** 2)
    if not 1e-200 < power < 1e200:
        raise ValueError("the matrix must have a norm between 1e-100 and 1e100")
    if side <= _MOST_EXACT:
        gram = wide @ wide.T
        eigenvalues = linalg.eigvalsh(gram.toarray() if sparse.issparse(gram) else gram)
    else:
        eigenvalues = _estimated_quantiles(wide)
    seen = eigenvalues > _NULL * eigenvalues.max()
    return MatrixSpectrum(side * seen.mean() / size, np.sqrt(eigenvalues[seen]), power / size)


def _estimated_quantiles(wide: Any) -> Array:
    """Quantiles of the eigenvalues of wide·wideᵀ, from Gauss rules for random vectors."""
    side = wide.shape[0]
    current = np.random.default_rng(0).choice([-1.0, 1.0], (side, _PROBES)) / np.sqrt(side)
    previous, coupling = np.zeros_like(current), np.zeros(_PROBES)
    diagonal, off_diagonal = np.empty((2, _STEPS, _PROBES))
    for step in range(_STEPS):
        following = wide @ (wide.T @ current) - coupling * previous
        diagonal[step] = np.einsum("ip,ip->p", following, current)
        following -= diagonal[step] * current
        off_diagonal[step] = coupling = np.linalg.norm(following, axis=0)
        previous, current = current, following / np.where(coupling > 0, coupling, 1)
    rules = list(map(linalg.eigh_tridiagonal, diagonal.T, off_diagonal[:-1].T))
    nodes = np.concatenate([values for values, _ in rules])
    masses = np.concatenate([vectors[0] ** 2 for _, vectors in rules]) / _PROBES
    order, levels = np.argsort(nodes), (np.arange(_QUANTILES) + 0.5) / _QUANTILES
    return nodes[order][np.searchsorted(np.cumsum(masses[order])[:-1], levels)]
