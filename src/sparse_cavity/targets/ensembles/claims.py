"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import within
from sparse_cavity.verdicts.rule import judge


@check("ensembles")
def claims_ensembles(ensembles: Evidence) -> Iterator[Claim]:
    rows = ensembles["main"]
    yield Claim(
        "Sections 1.1.1, 2.1.6",
        "Many kinds of matrix have the same boundary.",
        f"For {', '.join(rows.ensemble.unique())}, the centre is within "
        f"{rows.difference.abs().max():.4f} of the prediction for Gaussian matrices.",
        within("0.005"),
        judge(rows.difference, 0, 0.005, error=rows.alpha_c_se),
        ("ensembles.png",),
        kind="simulation",
    )
