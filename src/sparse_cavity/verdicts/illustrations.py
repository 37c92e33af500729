"""Claims that the thesis's illustrations make. Each function is named for its study."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, listed
from sparse_cavity.verdicts.rule import Verdict


def _holds(condition: object) -> Verdict:
    return "reproduced" if condition else "not reproduced"


def fig2_1(evidence: Evidence) -> Iterator[Claim]:
    curves = evidence["fig2_1"]["main"].groupby("power").penalty
    convex = curves.apply(lambda values: np.diff(values, 2).min() > -1e-12)
    yield Claim(
        "Section 2.1.6, Fig. 2.1",
        "J_p is convex only from p = 1 up.",
        f"It is convex for p = {listed(convex.index[convex], 'g')}, and not for "
        f"p = {listed(convex.index[~convex], 'g')}.",
        "1e-12 on second differences",
        _holds((convex == (convex.index >= 1)).all()),
        ("fig2_1.png",),
    )


def fig2_2(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["fig2_2"]["main"]
    found, real = np.count_nonzero(rows.estimate), np.count_nonzero(rows.signal)
    yield Claim(
        "Fig. 2.2",
        "The least ℓ2 norm gives many small coefficients.",
        f"{found} of {len(rows)} are nonzero, against {real} in the signal.",
        "more nonzeros than the signal",
        _holds(found > real),
        ("fig2_2.png",),
    )


def fig2_3(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["fig2_3"]["main"]
    miss = (rows.estimate - rows.signal).abs().max()
    yield Claim(
        "Fig. 2.3",
        "The least ℓ1 norm recovers the signal exactly.",
        f"The largest error is {miss:.0e}.",
        "1e-9",
        _holds(miss < 1e-9),
        ("fig2_3.png",),
    )


def fig2_4(evidence: Evidence) -> Iterator[Claim]:
    counts = np.count_nonzero(evidence["fig2_4"]["main"][["x1", "x2"]], axis=1)
    yield Claim(
        "Section 2.1.8, Fig. 2.4",
        "The ℓ1 ball meets the solutions on an axis, and the ℓ2 ball does not.",
        f"The two minimisers have {listed(counts, 'd')} nonzeros.",
        "exact",
        _holds(counts[0] < counts[1]),
        ("fig2_4.png",),
    )


def fig5_1(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["fig5_1"]["main"]
    miss = (rows.soft - rows.minimiser).abs().max()
    yield Claim(
        "Eq. 5.20, Fig. 5.1",
        "The soft threshold solves the single-variable problem of Eq. 5.19.",
        f"The solver's minimiser differs from it by at most {miss:.0e}.",
        "1e-9",
        _holds(miss < 1e-9),
        ("fig5_1.png",),
    )
