"""The claim that Figure 2.1 illustrates."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed
from sparse_cavity.verdicts.rule import holds


@check("fig2_1")
def convexity(norms: Evidence) -> Claim:
    """Second differences of each curve."""
    curves = norms["main"].groupby("power").penalty
    convex = curves.apply(lambda values: np.diff(values, 2).min() > -1e-12)
    return Claim(
        "Section 2.1.6, Fig. 2.1",
        "J_p is convex only from p = 1 up.",
        f"It is convex for p = {listed(convex.index[convex], 'g')}, and not for "
        f"p = {listed(convex.index[~convex], 'g')}.",
        "1e-12 on second differences",
        holds((convex == (convex.index >= 1)).all()),
        ("fig2_1.png",),
        kind="numerics",
        needs={"powers on both sides of 1": convex.index.min() < 1 <= convex.index.max()},
        illustration=True,
    )
