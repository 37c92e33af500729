"""Claims about the best λ with noise, in the thesis and in the paper."""

import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, sampled, signal_scale, within
from sparse_cavity.verdicts.rule import STANDARD_ERRORS, judge, positive

# Of a rise of the MSE, relative to the MSE at the minimum.
_RISE = 0.03


@check("fig5_7")
def caption_slope(figure: Evidence) -> Claim:
    """The slope at the smallest noise levels, once it has stopped drifting."""
    (fit,) = figure["fit"].itertuples()
    return Claim(
        "Fig. 5.7",
        "For γ = 0, the least error is at ln λ = (2/3) ln σ², where we read σ² as the noise σ_ζ².",
        f"The fitted slope is {fit.slope:.4f}. Our copy of the caption has σ_ξ², which may be the "
        f"copy's slip. Read literally, that gives a slope of {fit.literal_slope:.3f}.",
        "0.005",
        judge(fit.slope, 2 / 3, 0.005),
        ("fig5_7.png",),
        "what-we-had-to-infer",
        kind="numerics",
        needs={
            "γ = 0": fit.gamma == 0,
            "noise so small that the slope drifts under 0.002 in two decades": fit.drift < 0.002
            and fit.decades >= 2,
        },
    )


@check("fig5_7")
def missing_alpha(figure: Evidence) -> Claim:
    """The counted support against Eq. 5.44, where that gives a possible ρ̂ at all."""
    everywhere = figure["main"]
    rows = everywhere[everywhere.rho_hat_5_44 >= 0]
    ours, printed = (
        (rows.rho_hat - other).abs().max() for other in (rows.theory_rho_hat, rows.rho_hat_5_44)
    )
    apart = (rows.theory_rho_hat - rows.rho_hat_5_44).max() > 0.03
    return Claim(
        "Eq. 5.44",
        "The first term is ϑ/θ.",
        "It is α·ϑ/θ: a misprint, as (1) the thesis's own Eqs. 5.18 and 5.46 have the α. (2) At "
        f"{len(rows)} points the simulated ρ̂ is within {ours:.3f} of that form, and up to "
        f"{printed:.3f} from the printed one. At {len(everywhere) - len(rows)} more, the printed "
        "one gives a negative ρ̂.",
        within("0.01 on ρ̂"),
        judge(rows.rho_hat, rows.rho_hat_5_44, 0.01, rows.theory_rho_hat, rows.rho_hat_se),
        ("fig5_7.csv",),
        "a-misprint-in-the-fixed-point",
        kind="simulation",
        needs=sampled(figure, 400, nonzeros=20) | {"a λ that puts the two ρ̂ 0.03 apart": apart},
    )


def _flanks(figure: Evidence, where: str) -> pd.DataFrame:
    """The points beside the minima that this N can resolve.

    At α_c an instance's own transition lies about 1/√N away. The MSE over the signal's power is
    about the square of the distance at which that matters, so it must be well above 1/N.
    """
    rows, settings = figure["around"].query(where), figure.settings
    least = rows.groupby("noise_var").theory_mse.transform("min")
    resolved = (rows.offset > 0) | (least * settings["size"] >= 3 * signal_scale(figure) ** 2)
    return rows[resolved & (rows.side != "best")]


def _rises(rows: pd.DataFrame) -> str:
    left = rows.query("side == 'left'")
    return (
        f"For σ_ζ² = {listed(left.noise_var, 'g')}, the simulated MSE at λ_opt/8 exceeds that at "
        f"λ_opt by {listed(left.rise, '.1%')} ± {listed(left.rise_se, '.1%')}, against "
        f"{listed(left.theory_rise, '.1%')} in theory. At 2.5·λ_opt it does by "
        f"{listed(rows[rows.side == 'right'].rise, '.0%')}."
    )


@check("fig5_7")
def minimum_above(figure: Evidence) -> Claim:
    """The MSE must be higher on both sides of the predicted λ_opt."""
    rows = _flanks(figure, "offset > 0")
    return Claim(
        "The paper",
        "With noise and α > α_c, the MSE is least at a nonzero λ.",
        f"At α = α_c + {figure.settings['offset']:g} it is. {_rises(rows)}",
        f"each rise above {STANDARD_ERRORS} standard errors",
        positive(rows.rise, rows.rise_se),
        ("fig5_7.png",),
        "the-best-λ",
        kind="simulation",
        needs=sampled(figure, 400, nonzeros=20),
    )


@check("fig5_7")
def minimum_at_the_boundary(figure: Evidence) -> Claim:
    """One fall of the MSE rules the claim out. The correction must also give the depth."""
    rows = _flanks(figure, "offset == 0")
    left = rows.query("side == 'left'")
    verdict = positive(-left.rise, left.rise_se)
    if verdict == "not reproduced":
        depth = judge(left.rise, left.theory_rise, _RISE, error=left.rise_se)
        verdict = "corrected" if depth == "reproduced" else depth
    faintest = figure["around"].query("offset == 0 and side == 'left'").nsmallest(1, "noise_var")
    return Claim(
        "The paper",
        "With noise and α = α_c, the MSE always increases with λ.",
        f"It has a shallow minimum, as the thesis's section 5.4.3 says. {_rises(rows)} The minimum "
        f"fades with the noise: at σ_ζ² = {listed(faintest.noise_var, 'g')} the theory has "
        f"{listed(faintest.theory_rise, '.1%')} on the left.",
        within(f"{_RISE} on the rise"),
        verdict,
        ("fig5_7.png",),
        "the-best-λ",
        kind="simulation",
        needs=sampled(figure, 400, nonzeros=20)
        | {"noise that keeps the MSE above 3·E x0²/N": len(rows)},
    )
