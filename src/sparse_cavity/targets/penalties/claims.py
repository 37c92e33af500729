"""Proposition 1's general form, and the smoothing argument of section 4.1."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, sampled, threshold_error, within
from sparse_cavity.verdicts.rule import judge, together


def _dense(penalties: Evidence) -> dict[str, bool]:
    settings = penalties.settings
    return {
        "a dense N ≥ 200": settings["dense_size"] >= 200,
        "10 dense trials": settings["dense_trials"] >= 10,
    }


@check("penalties")
def general_form(penalties: Evidence) -> Claim:
    """The MSE with each penalty, and the boundary of each that has one."""
    rows, edges = penalties["main"], penalties["boundaries"]
    mse, agreement = follows(rows, "mse", 0.03)
    boundaries = judge(edges.alpha_c, edges.theory_alpha_c, 0.01, error=threshold_error(edges))
    return Claim(
        "Proposition 1",
        "It holds for any separable penalty U with a unique minimiser.",
        f"For {rows.penalty.nunique()} convex penalties (signed, nonnegative, bounded and weighted "
        f"ℓ1, ℓp and Huber) the MSE is {agreement}. For the ℓ1 family, α_c is within "
        f"{(edges.alpha_c - edges.theory_alpha_c).abs().max():.3f} at {len(edges)} points. No "
        "non-convex penalty is tested.",
        within("3% on the MSE, and 0.01 on α_c,"),
        together(mse, boundaries),
        ("penalties.png",),
        kind="simulation",
        needs=sampled(penalties, 4000)
        | _dense(penalties)
        | {"a noise variance of 0.001 or more": penalties.settings["noise_var"] >= 1e-3},
    )


@check("penalties")
def smoothing(penalties: Evidence) -> Claim:
    """Huber's χ̄ follows the theory at every width, and reaches that of ℓ1 on the same instances."""
    rows, (kink,) = penalties["huber"], penalties["kink"].itertuples()
    widths, (verdict, agreement) = rows["penalty.width"], follows(rows, "chi", 0.05)
    narrowest, settings = rows.iloc[0], penalties.settings
    limits = [narrowest.chi / kink.chi, narrowest.theory_chi / kink.theory_chi]
    return Claim(
        "Section 4.1",
        "As a smoothed penalty tends to ℓ1, its susceptibility has a limit, in which the variables "
        "at zero do not respond.",
        f"From a width of {widths.max():g} to {widths.min():g}, Huber's χ̄ goes from "
        f"{rows.chi.iloc[-1]:.4g} to {narrowest.chi:.4g}, {agreement}. On the same instances ℓ1 "
        f"has {kink.chi:.4g}.",
        "2% on the limit, and " + within("5%"),
        together(verdict, judge(limits, 1, 0.02)),
        ("penalties.png",),
        kind="simulation",
        needs=_dense(penalties)
        | {
            "a width of at most λ1·χ̄/100": widths.min()
            <= settings["lambda1"] * kink.theory_chi / 100,
            "50 measurements more than the fit uses": settings["dense_size"]
            * settings["huber_alpha"]
            / (1 + kink.theory_chi / settings["huber_alpha"])
            >= 50,
        },
    )
