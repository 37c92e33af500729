"""Claims about Figure 5.5."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, sampled, signal_scale, within
from sparse_cavity.verdicts.rule import STANDARD_ERRORS, positive

# Near the transition a few instances carry the mean, and a small sample may hold none of them.
_LEAST_TRIALS = 50


@check("fig5_5")
def error_curve(figure: Evidence) -> Claim:
    """The markers against the theory for their own N. The test at large N is sharper."""
    rows = figure["main"].query("finite_applies and widths <= 0")
    verdict, found = follows(rows.assign(theory_mse=rows.finite_mse), "mse", 0.1)
    return Claim(
        "Fig. 5.5",
        "The cavity equations describe the simulated MSE.",
        f"At N = {figure.settings['size']} they do once averaged over each instance's own "
        f"transition: up to its centre, the simulation is {found}. This N tests them no more "
        "finely.",
        within("10%"),
        verdict,
        ("fig5_5.png",),
        "figure-55-at-finite-n",
        kind="simulation",
        needs=sampled(figure, 100, _LEAST_TRIALS, nonzeros=10)
        | {"an α at which the finite-N theory holds": len(rows)},
    )


@check("fig5_5", optional=("cvxopt_defaults",))
def excess(figure: Evidence, stock: Evidence | None) -> Claim:
    """The marker nearest to each transition decides, so that there is no window to choose."""
    rows, settings, scale = figure["main"], figure.settings, signal_scale(figure)
    near = rows.loc[rows.widths.abs().groupby(rows.ratio).idxmin()]
    rise = near.mse - near.theory_mse
    found = (
        f"It does at {(rows.mse > rows.theory_mse).sum()} of {len(rows)} markers, and by "
        f"{listed(rise / near.mse_se, '.1f')} standard errors at the one nearest each transition. "
        f"There it is {listed(near.mse / near.finite_mse, '.2f')} of the finite-N theory."
    )
    if stock:
        worst = stock["main"].nlargest(1, "excess").iloc[0]
        found += (
            f" CVXOPT's default tolerances add up to {worst.excess:.2g} ± {worst.excess_se:.1g} "
            f"more (at α = {worst.alpha:g}, λ2/λ1 = {worst.ratio:g}), which may be part of what "
            "the thesis saw."
        )
    small = max(settings["lambda1"] * settings["sigma2"], settings["noise_var"] ** 0.5)
    return Claim(
        "Section 5.6",
        "The simulated MSE lies above the theory.",
        found,
        f"each above {STANDARD_ERRORS} standard errors",
        positive(rise, near.mse_se),
        ("fig5_5.png", "cvxopt_defaults.png"),
        "figure-55-at-finite-n",
        kind="simulation",
        needs=sampled(figure, 100, _LEAST_TRIALS, nonzeros=10)
        | {
            "Gaussian nonzeros": settings["prior"]["name"] == "gaussian",
            "λ1σ² and σ_ζ ≤ 1e-3 of the nonzeros' size": small <= 1e-3 * scale,
            "an α within a width of each transition": near.widths.abs().max() <= 1,
        },
    )
