"""Ridge systems on any design: by conjugate gradients, or by a Gram matrix if that is quicker."""

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import LinearOperator, cg

from sparse_cavity.designs.base import Design
from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.solvers.problem import EPSILON

LARGEST_GRAM = 4000
"""The most rows of a Gram matrix that is formed for a sparse or matrix-free H: 128 MB."""
_MOST_ITERATIONS = 2000


class RidgeSolver:
    """Solves a run of similar systems. Once conjugate gradients prove slow, it factors instead."""

    def __init__(self) -> None:
        self.slow_solves = 0
        """How often conjugate gradients have run out of iterations."""

    def solve(
        self, design: Design, variances: Array, shift: float, target: Array, accuracy: float
    ) -> tuple[Array, Array]:
        """(x, z) with Hx + shift·z = target and x = variances·Hᵀz, to a relative `accuracy`."""
        x, free = np.zeros(design.size), np.flatnonzero(variances)
        if not free.size:
            return x, target / shift
        roots = np.sqrt(variances[free])
        part = weighted_columns(design, free, roots)
        order = min(part.shape)
        if design.dense is None and (order > LARGEST_GRAM or not self.slow_solves):
            dual, slow = conjugate_gradients(
                part, shift, target, accuracy, min(2 * order, _MOST_ITERATIONS)
            )
            self.slow_solves += slow
            if not slow or order > LARGEST_GRAM:
                x[free] = roots * (dual @ part)
                return x, dual
        gram = smaller_gram(part)
        gram[np.diag_indices(order)] += shift + order * EPSILON * gram.diagonal()
        try:
            factor = linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)
        except linalg.LinAlgError:
            raise ConvergenceError(
                "no certified minimiser was found: H is too ill-conditioned for float64"
            ) from None
        if part.size > part.rows:
            dual = linalg.cho_solve(factor, target, check_finite=False)
            scaled = dual @ part
        else:
            scaled = linalg.cho_solve(factor, target @ part, check_finite=False)
            dual = (target - part @ scaled) / shift
        x[free] = roots * scaled
        return x, dual


def smaller_gram(design: Design) -> Array:
    """HᵀH or HHᵀ, whichever is smaller. Their nonzero eigenvalues are the same."""
    return (design if design.size <= design.rows else design.transposed()).gram()


def weighted_columns(design: Design, indices: Indices, weights: Array) -> Design:
    """H[:, indices]·diag(weights)."""
    part = design if len(indices) == design.size else design.take_columns(indices)
    return part.scaled(np.ones(design.rows), weights)


def conjugate_gradients(
    design: Design, shift: Array | float, target: Array, accuracy: float, most: int
) -> tuple[Array, bool]:
    """z with (HHᵀ + shift)·z = target, and whether `most` iterations fell short of `accuracy`."""
    system = LinearOperator(
        (design.rows,) * 2, lambda z: design @ (z @ design) + shift * z, dtype=float
    )
    solution, unfinished = cg(system, target, rtol=accuracy, maxiter=most)
    return solution, bool(unfinished)
