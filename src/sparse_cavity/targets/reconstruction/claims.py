"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import holds


@check("fig2_2")
def claims_fig2_2(fig2_2: Evidence) -> Iterator[Claim]:
    rows = fig2_2["main"]
    found, real = np.count_nonzero(rows.estimate), np.count_nonzero(rows.signal)
    yield Claim(
        "Fig. 2.2",
        "The least ℓ2 norm gives many small coefficients.",
        f"{found} of {len(rows)} are nonzero, against {real} in the signal.",
        "more nonzeros than the signal",
        holds(found > real),
        ("fig2_2.png",),
        kind="numerics",
        illustration=True,
    )


@check("fig2_3")
def claims_fig2_3(fig2_3: Evidence) -> Iterator[Claim]:
    rows = fig2_3["main"]
    miss = (rows.estimate - rows.signal).abs().max()
    yield Claim(
        "Fig. 2.3",
        "The least ℓ1 norm recovers the signal exactly.",
        f"The largest error is {miss:.0e}.",
        "1e-9",
        holds(miss < 1e-9),
        ("fig2_3.png",),
        kind="numerics",
        illustration=True,
    )
