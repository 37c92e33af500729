"""From whatever a user calls a matrix to a Design."""

from typing import Any

import numpy as np
from scipy.sparse import issparse

from sparse_cavity.designs.base import Design
from sparse_cavity.designs.dense import Dense
from sparse_cavity.designs.operator import Operator
from sparse_cavity.designs.sparse import Sparse

Matrix = Any
"""An array or DataFrame, a SciPy sparse matrix, SciPy's or PyLops' LinearOperator, or a Design."""


def as_design(H: Matrix) -> Design:
    """`H` behind the one interface. Raises ValueError if it is not a real, non-empty matrix."""
    if type(H) is np.ndarray:
        return Dense(H)
    if isinstance(H, Design):
        return H
    if issparse(H):
        return Sparse(H)
    return Operator(H) if callable(getattr(H, "matvec", None)) else Dense(H)
