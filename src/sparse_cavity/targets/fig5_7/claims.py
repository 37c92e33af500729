"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, within
from sparse_cavity.verdicts.rule import judge


@check("fig5_6", "fig5_7")
def claims_figures_5_6_and_5_7(fig5_6: Evidence, fig5_7: Evidence) -> Iterator[Claim]:
    fits = fig5_6["fits"].query("line == 'basis_pursuit'").sort_values("offset")
    ends = fits.iloc[[0, -1]]
    as_inferred = set(fits.prior) == {"gaussian"} and fits.offset.min() == 0 < fits.offset.max()
    yield Claim(
        "Fig. 5.6",
        "The top curve has a slope of about 1.1, and the bottom one of about 1.9.",
        f"In the window that we infer, the slopes are {listed(ends.window_slope, '.2f')} at "
        f"α − α_c = {listed(ends.offset, 'g')}. As λ → 0 they reach "
        f"{listed(ends.last_slope, '.3f')}.",
        "0.1",
        judge(ends.window_slope, [1.1, 1.9], 0.1) if as_inferred else "inconclusive",
        ("fig5_6.png",),
        "what-we-had-to-infer",
        kind="numerics",
    )
    (fit,) = fig5_7["fit"].itertuples()
    yield Claim(
        "Fig. 5.7",
        "For γ = 0, the least error is at ln λ = (2/3) ln σ², where we read σ² as the noise.",
        f"The fitted slope is {fit.slope:.4f}, with γ = {fit.gamma:g}.",
        "0.005",
        judge(fit.slope, 2 / 3, 0.005) if fit.gamma == 0 else "inconclusive",
        ("fig5_7.png",),
        "what-we-had-to-infer",
        kind="numerics",
    )
    rows = fig5_7["main"]
    ours, printed = (
        np.abs(rows.rho_hat - other).max() for other in (rows.theory_rho_hat, rows.rho_hat_5_44)
    )
    yield Claim(
        "Eqs. 5.43, 5.44, 5.61",
        "The first terms are α·σ_ξ²/σ_ξ², ϑ/θ and α_c·ϑ/θ.",
        "They are α·σ_ζ²/σ_ξ², α·ϑ/θ and α·ϑ/θ. (1) The thesis's own Eqs. 5.45 and 5.46 have them "
        f"so. (2) The simulated ρ̂ is within {ours:.3f} of that form, and up to {printed:.3f} from "
        "Eq. 5.44 as printed.",
        within("0.01 on ρ̂"),
        judge(rows.rho_hat, rows.rho_hat_5_44, 0.01, rows.theory_rho_hat, rows.rho_hat_se),
        ("fig5_7.csv",),
        "misprints-in-the-fixed-point",
        kind="simulation",
    )
