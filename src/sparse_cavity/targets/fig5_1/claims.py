"""The claim that Figure 5.1 illustrates."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import holds


@check("fig5_1")
def soft_threshold(threshold: Evidence) -> Claim:
    """The closed form against the solver."""
    rows = threshold["main"]
    miss = (rows.soft - rows.minimiser).abs().max() / rows.t.max()
    return Claim(
        "Eq. 5.20, Fig. 5.1",
        "The soft threshold solves the single-variable problem of Eq. 5.19.",
        f"The solver's minimiser differs from it by a relative {miss:.1g} at most.",
        "1e-9",
        holds(miss < 1e-9),
        ("fig5_1.png",),
        kind="numerics",
        illustration=True,
    )
