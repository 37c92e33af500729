"""Remark 4: the slope of the boundary's curve where it crosses the other."""

import numpy as np
import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import Verdict, judge, together

# Of a slope, and of the difference of two values of B2. Both are relative to α_c.
_TOLERANCE = 1e-6


def _flatness(crossing: pd.Series) -> tuple[list[float], Verdict]:
    """d ln B2/d ln τ by both routes, and whether the two routes give the same B2."""
    slopes = np.array([crossing.slope, crossing.channel_slope]) * crossing.tau / crossing.alpha
    return list(slopes), judge(crossing.channel_alpha / crossing.alpha, 1, _TOLERANCE)


def _found(letter: str, slopes: list[float]) -> str:
    return (
        f"d{letter}2/dτ = 2({letter}2 − {letter}0)/τ, which is 0 there. Numerically, "
        f"d ln {letter}2/d ln τ is (1) {slopes[0]:.0e} from the closed form, and (2) "
        f"{slopes[1]:.0e} from quadrature of the single-variable problem, which uses none."
    )


@check("fig5_3")
def basis_pursuit(curves: Evidence) -> Claim:
    """The slope of A2 at the crossing."""
    slopes, same = _flatness(curves["crossings"].iloc[0])
    return Claim(
        "Remark 4, Fig. 5.3",
        "A0 crosses A2 at the minimum of A2.",
        _found("A", slopes),
        f"{_TOLERANCE:g}",
        together(judge(slopes, 0, _TOLERANCE), same),
        ("fig5_3.png",),
        "the-slope-at-the-crossing",
        kind="algebra",
    )


@check("fig5_4")
def elastic_net(curves: Evidence) -> Claim:
    """The slope of B2 at the crossing. A correction needs both routes to find none."""
    slopes, same = _flatness(curves["crossings"].iloc[0])
    lines: list[Verdict] = ["corrected" if abs(s) < _TOLERANCE else "reproduced" for s in slopes]
    return Claim(
        "Remark 4, Fig. 5.4",
        "For Elastic Net, B2 has a nonzero slope where it crosses B0.",
        _found("B", slopes),
        f"{_TOLERANCE:g}",
        together(*lines) if same == "reproduced" else same,
        ("fig5_4.png",),
        "the-slope-at-the-crossing",
        kind="algebra",
        needs={"a ratio above 0": curves.settings["ratio"] > 0},
    )
