"""H as a user's linear operator, whose products are checked."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sparse_cavity.designs.base import Design, require_matrix
from sparse_cavity.model.arguments import Array, real_array

_DOUBLE, _SINGLE = 1e-10, 1e-4  # the most that rounding adds to the adjoint test in each precision


class Operator(Design):
    """Anything with `shape`, `matvec` and `rmatvec`, such as SciPy's or PyLops' LinearOperator.

    Raises ValueError unless z·(Hx) = (Hᵀz)·x for random x and z, and whenever a product is complex
    or not finite.
    """

    def __init__(self, H: Any) -> None:
        self.rows, self.size = require_matrix(tuple(H.shape))
        self._operator = H
        self._test_adjoint()

    def matvec(self, x: Array) -> Array:
        """Hx."""
        return _checked("H.matvec", self._operator.matvec, x, self.rows)

    def rmatvec(self, z: Array) -> Array:
        """Hᵀz."""
        return _checked("H.rmatvec", self._operator.rmatvec, z, self.size)

    def _test_adjoint(self) -> None:
        rng = np.random.default_rng(0)
        x, z = rng.random(self.size) - 0.5, rng.random(self.rows) - 0.5
        image = self.matvec(x)
        try:
            preimage = self.rmatvec(z)
        except (NotImplementedError, AttributeError):
            raise ValueError("H needs an adjoint: give the operator an rmatvec") from None
        if max(np.abs(image).max(), np.abs(preimage).max()) > 1e100:
            raise ValueError("H must stay below 1e100 in norm: rescale it")
        typical = max(np.linalg.norm(z * image), np.linalg.norm(preimage * x))
        left, right = z @ image, preimage @ x
        if abs(left - right) > _SINGLE * typical:
            raise ValueError(
                "H.rmatvec is not the adjoint of H.matvec: for random x and z, "
                f"z·(Hx) = {left:.6g} but (Hᵀz)·x = {right:.6g}"
            )
        if abs(left - right) > _DOUBLE * typical:
            raise ValueError(
                f"H.rmatvec is the adjoint of H.matvec only to {abs(left - right) / typical:.0e}: "
                "the certificate needs both computed in float64"
            )


def _checked(name: str, product: Callable[[Array], Any], vector: Array, size: int) -> Array:
    # The copies keep an operator that works in place, or reuses a buffer, from our vectors.
    result = real_array(f"the result of {name}", product(vector.copy())).flatten()
    if result.size != size:
        raise ValueError(f"{name} returned {result.size} values, where H.shape promises {size}")
    if not np.isfinite(result).all() and np.abs(vector).max() < 1e150:
        raise ValueError(f"{name} returned NaN or infinity for a finite vector")
    return result
