"""A Newton step for the last digits, once gradient steps have found which variables are free.

On a fixed set of free variables, conjugate gradients need about a third of the products that
momentum does.
"""

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data

_REDUCTION = 1e-4  # about what is left to do when the free variables have settled


def polish(
    data: Data,
    objective: Objective,
    point: Array,
    new: Array,
    slope: Array,
    steps: Array,
    most: int,
) -> tuple[Array | None, int]:
    """A better x than `new`, or None if it is no better, and the products with H that it took.

    With `new` = prox(point + steps·Hᵀ(y − H·point)) and its `slope` d, the Newton step δ for that
    map's fixed point solves (HᵀH + (1 − d)/(steps·d))·δ = (new − point)/(steps·d) where d > 0.
    It gets at `most` so many iterations.
    """
    design, free, products = data.design, np.flatnonzero(slope > 0), 4
    scales = (steps * slope)[free]
    curvature, spread = (1 - slope[free]) / scales, np.zeros(data.size)

    def hessian(step: Array) -> Array:
        nonlocal products
        products, spread[free] = products + 2, step
        return ((design @ spread) @ design)[free] + curvature * step

    def value(x: Array) -> float:
        misfit = data.y - design @ x
        return misfit @ misfit / (2 * objective.sigma2) + objective.value(x).sum()

    system, diagonal = (
        LinearOperator((free.size, free.size), product, dtype=float)
        for product in (hessian, scales.__mul__)
    )
    x = new.copy()
    with np.errstate(all="ignore"):  # a singular system only gives a step that is not taken
        step, _ = cg(
            system, (new - point)[free] / scales, rtol=_REDUCTION, maxiter=most, M=diagonal
        )
        x[free] = point[free] + step
        return x if np.isfinite(step).all() and value(x) < value(new) else None, products
