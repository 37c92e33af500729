"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed
from sparse_cavity.verdicts.rule import holds


@check("fig2_4")
def claims_fig2_4(fig2_4: Evidence) -> Iterator[Claim]:
    counts = np.count_nonzero(fig2_4["main"][["x1", "x2"]], axis=1)
    yield Claim(
        "Section 2.1.8, Fig. 2.4",
        "The ℓ1 ball meets the solutions on an axis, and the ℓ2 ball does not.",
        f"The two minimisers have {listed(counts, 'd')} nonzeros.",
        "exact",
        holds(counts[0] < counts[1]),
        ("fig2_4.png",),
        kind="numerics",
        illustration=True,
    )
