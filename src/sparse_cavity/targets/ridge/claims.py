"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, within
from sparse_cavity.verdicts.rule import judge, together


@check("ridge")
def claims_ridge(ridge: Evidence) -> Iterator[Claim]:
    rows = ridge["main"]
    verdict, found = follows(rows, "mse", 0.03)
    miss = (rows.spectrum_mse / rows.theory_mse - 1).abs().max()
    yield Claim(
        "Section 5.1",
        "For ridge, the cavity method agrees with the singular-value calculation.",
        f"They agree to {miss:.0e}. The simulation is {found}.",
        within("1e-8; for the simulation 3%"),
        together(judge(miss, 0, 1e-8), verdict),
        ("ridge.png",),
        kind="simulation",
    )
