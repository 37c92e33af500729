"""Quadrature rules that priors, spectra and the theory share."""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev, legendre

from sparse_cavity.model.arguments import Array

_legendre = cache(legendre.leggauss)


def composite_rule(edges: Array, order: int = 12) -> tuple[Array, Array]:
    """Gauss–Legendre nodes and weights on the panels between `edges`, along the last axis."""
    nodes, weights = _legendre(order)
    radius = np.diff(edges)[..., None] / 2
    shape = (*edges.shape[:-1], -1)
    points = edges[..., :-1, None] + radius * (1 + nodes)
    return points.reshape(shape), (radius * weights).reshape(shape)


def gauss_rule(points: Array, masses: Array, order: int) -> tuple[Array, Array]:
    """`order` nodes and weights with the moments of the sorted `points` below degree 2·order.

    The nodes are the Ritz values of multiplication by x on the polynomials of degree < order.
    """
    if points.size <= order:
        spare = (0, order - points.size)
        return np.pad(points, spare, mode="edge"), np.pad(masses, spare)
    centre, radius = (points[-1] + points[0]) / 2, (points[-1] - points[0]) / 2
    scaled, amplitudes = (points - centre) / (radius or 1.0), np.sqrt(masses)
    basis, _ = np.linalg.qr(amplitudes[:, None] * chebyshev.chebvander(scaled, order - 1))
    nodes, vectors = np.linalg.eigh(basis.T @ (scaled[:, None] * basis))
    return centre + radius * nodes, (amplitudes @ basis @ vectors) ** 2
