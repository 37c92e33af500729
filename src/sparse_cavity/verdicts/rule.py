"""The one rule that turns numbers into a verdict."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

Verdict = Literal["reproduced", "corrected", "not reproduced", "inconclusive"]

# Chance alone takes one point in 370 further than this many standard errors from the truth.
STANDARD_ERRORS = 3


def judge(
    measured: ArrayLike,
    claimed: ArrayLike,
    tolerance: ArrayLike,
    corrected: ArrayLike | None = None,
    error: ArrayLike = 0.0,
) -> Verdict:
    """Compare with a claimed value at every point.

    A value is ruled out if at some point |measured − value| > tolerance + 3·error. Nothing is
    concluded if the typical error exceeds the tolerance, or if the claim and a distinct correction
    both survive.

    Parameters
    ----------
    measured, error
        Our values and their standard errors.
    claimed, corrected
        What the thesis says, and what we say in its place, if anything.
    tolerance
        The absolute difference that does not count as one.
    """
    values, slack, scatter = np.broadcast_arrays(measured, tolerance, error)
    if not values.size or not np.isfinite([values, slack, scatter]).all():
        return "inconclusive"
    if not np.isfinite(claimed).all() or np.median(scatter - slack) > 0:
        return "inconclusive"

    def allows(target: ArrayLike) -> bool:
        miss = np.abs(values - np.asarray(target))
        return bool((miss <= slack + STANDARD_ERRORS * scatter).all())

    if allows(claimed):
        rival = corrected is not None and allows(corrected)
        distinct = rival and (np.abs(np.subtract(claimed, np.asarray(corrected))) > slack).any()
        return "inconclusive" if distinct else "reproduced"
    return "corrected" if corrected is not None and allows(corrected) else "not reproduced"


def positive(measured: ArrayLike, error: ArrayLike = 0.0) -> Verdict:
    """Judge the claim that every value is above zero.

    It is reproduced if all exceed 3·error, and ruled out if any is −3·error or less.
    """
    values, margin = np.broadcast_arrays(measured, STANDARD_ERRORS * np.asarray(error))
    if (values <= -margin).any():
        return "not reproduced"
    return "reproduced" if values.size and (values > margin).all() else "inconclusive"


def holds(condition: object) -> Verdict:
    """The verdict of a claim that is simply true or false."""
    return "reproduced" if condition else "not reproduced"


def together(*verdicts: Verdict) -> Verdict:
    """The verdict of several lines of evidence. A correction needs all of them.

    A line that rules the claim out decides it, whatever the other lines leave open.
    """
    if len(set(verdicts)) == 1:
        return verdicts[0]
    undecided = "inconclusive" in verdicts and "not reproduced" not in verdicts
    return "inconclusive" if undecided else "not reproduced"
