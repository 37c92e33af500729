"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, within


@check("fig5_5")
def claims_figure_5_5(fig5_5: Evidence) -> Iterator[Claim]:
    points = fig5_5["main"].merge(fig5_5["boundaries"])
    verdict, found = follows(points.query("alpha < alpha_c - 0.15"), "mse", 0.05)
    yield Claim(
        "Proposition 1, Fig. 5.5",
        "The cavity equations give the MSE of the minimiser.",
        f"More than 0.15 below α_c, the simulation is {found}.",
        within("5%"),
        verdict,
        ("fig5_5.png",),
        kind="simulation",
    )
    near = points[(points.alpha - points.alpha_c).abs() < 0.05]
    score = ((near.mse - near.theory_mse) / near.mse_se).mean()
    yield Claim(
        "Section 5.6",
        "The simulated MSE lies above the theory.",
        f"Within 0.05 of α_c it is {score:.1f} standard errors above, on average.",
        "above 3 standard errors",
        "reproduced" if score > 3 else "not reproduced" if score < -3 else "inconclusive",
        ("fig5_5.png",),
        kind="simulation",
    )
