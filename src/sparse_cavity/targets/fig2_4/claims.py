"""The claim that Figure 2.4 illustrates."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed
from sparse_cavity.verdicts.rule import holds


@check("fig2_4")
def geometry(balls: Evidence) -> Claim:
    """Count the nonzeros of the two minimisers."""
    counts = np.count_nonzero(balls["main"][["x1", "x2"]], axis=1)
    small, large = sorted(np.abs(balls.settings["row"]))
    return Claim(
        "Section 2.1.8, Fig. 2.4",
        "The ℓ1 ball meets the solutions on an axis, and the ℓ2 ball does not.",
        f"The two minimisers have {listed(counts, 'd')} nonzeros.",
        "exact",
        holds(counts[0] < counts[1]),
        ("fig2_4.png",),
        kind="numerics",
        needs={"a row with two nonzeros of unequal size": 0 < small < large},
        illustration=True,
    )
