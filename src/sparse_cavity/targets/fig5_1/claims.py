"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import holds


@check("fig5_1")
def claims_fig5_1(fig5_1: Evidence) -> Iterator[Claim]:
    rows = fig5_1["main"]
    miss = (rows.soft - rows.minimiser).abs().max()
    yield Claim(
        "Eq. 5.20, Fig. 5.1",
        "The soft threshold solves the single-variable problem of Eq. 5.19.",
        f"The solver's minimiser differs from it by at most {miss:.0e}.",
        "1e-9",
        holds(miss < 1e-9),
        ("fig5_1.png",),
        kind="numerics",
        illustration=True,
    )
