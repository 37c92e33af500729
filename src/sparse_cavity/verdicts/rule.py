"""The one rule that turns numbers into a verdict."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

Verdict = Literal["reproduced", "corrected", "not reproduced", "inconclusive"]


def judge(
    measured: ArrayLike,
    claimed: ArrayLike,
    tolerance: ArrayLike,
    corrected: ArrayLike | None = None,
    error: ArrayLike = 0.0,
) -> Verdict:
    """Compare at every point. `error` is the standard error of `measured`.

    A value is ruled out if some point misses it by more than the tolerance plus three errors.
    Agreement counts only if the typical error is itself within the tolerance.
    """
    values, slack, scatter = np.broadcast_arrays(measured, tolerance, error)
    if not values.size or not np.isfinite(values).all() or not np.isfinite(scatter).all():
        return "inconclusive"

    def allows(target: ArrayLike) -> bool:
        return bool((np.abs(values - np.asarray(target)) <= slack + 3 * scatter).all())

    if np.median(scatter - slack) > 0:
        return "inconclusive"
    if allows(claimed):
        rival = corrected is not None and allows(corrected)
        distinct = rival and (np.abs(np.subtract(claimed, np.asarray(corrected))) > slack).any()
        return "inconclusive" if distinct else "reproduced"
    return "corrected" if corrected is not None and allows(corrected) else "not reproduced"
