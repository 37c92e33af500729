"""Claims about the susceptibility, the threshold and the cavity field."""

import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, gaussian_shape, sampled, signal_scale, within
from sparse_cavity.verdicts.rule import judge, positive, together

# The corrections at finite N go as one over a count: of the false positives, and of the
# measurements beyond the support. From this count on they are within the tolerance of 5%.
_LEAST_COUNT = 30
# An instance this many widths from the centre of the transition is in its phase, all but surely.
_CLEAR = 4


def _lasso_is_regular(response: Evidence) -> pd.Series:
    """At each α, whether LASSO has enough false positives and spare measurements."""
    counts = response["identity"].set_index("alpha")[["spare", "false_positives"]]
    return counts.min(axis=1) >= _LEAST_COUNT


@check("susceptibility")
def mean_susceptibility(response: Evidence) -> Claim:
    """χ̄ from the trace of Eq. 4.8, on the scale of its largest value."""
    rows = response["main"]
    regular = rows.alpha.map(_lasso_is_regular(response))
    rows = rows[(rows.ratio > 0) | regular]
    slack = 0.05 * rows.groupby("ratio").theory_chi.transform("max")
    return Claim(
        "Eqs. 4.12, 4.13, 5.65",
        "The cavity equations give χ̄, which vanishes in the recovered phase.",
        f"λ1·χ̄ is within {((rows.chi - rows.theory_chi) * rows.lambda1).abs().max():.3f} of the "
        f"theory at {len(rows)} points, over a range up to {(rows.chi * rows.lambda1).max():.2f}.",
        within("5% of its range"),
        judge(rows.chi, rows.theory_chi, slack, error=rows.chi_se),
        ("susceptibility.png",),
        kind="simulation",
        needs=sampled(response, 400, nonzeros=20)
        | {"an α well below α_c": response["phases"].widths.min() < -_CLEAR},
    )


@check("susceptibility")
def threshold_identity(response: Evidence) -> Claim:
    """θ comes from the false positives, since with θ from χ̄ any support would pass."""
    rows = response["identity"][_lasso_is_regular(response).to_numpy()]
    return Claim(
        "Eq. 5.18",
        "θ(1 − ρ̂/α) = ϑ.",
        "With θ read from the MSE and the share of zeros that enter the support, the ratio of the "
        f"two sides is from {rows.from_threshold.min():.3f} to {rows.from_threshold.max():.3f} at "
        f"{len(rows)} values of α.",
        within("0.05"),
        judge(rows.from_threshold, 1, 0.05, error=rows.from_threshold_se),
        ("susceptibility.png",),
        "the-threshold-and-the-two-phases",
        kind="simulation",
        needs=sampled(response, 400, nonzeros=20)
        | {
            f"{_LEAST_COUNT} false positives, and as many measurements beyond the support": len(
                rows
            )
        },
    )


@check("susceptibility")
def two_phases(response: Evidence) -> Claim:
    """Basis Pursuit well below and well above its transition."""
    rows, scale = response["phases"], signal_scale(response)
    rows = rows.assign(filled=rows.rho_hat / rows.alpha, filled_se=rows.rho_hat_se / rows.alpha)
    below, above = rows[rows.widths < -_CLEAR], rows[rows.widths > _CLEAR]
    weight = response.settings["basis_pursuit_lambda1"]
    return Claim(
        "Remark 3",
        "As ϑ → 0, Basis Pursuit has ρ̂ = α and θ ≠ 0 where it errs, and θ = 0 and ρ̂ ≠ α where "
        "it recovers.",
        f"At ϑ = {weight:g}: below α_c, ρ̂/α is at least {below.filled.min():.4f} and θ at least "
        f"{below.threshold.min():.2g}. Above it, θ is at most {above.threshold.max():.2g} and "
        f"ρ̂/α at most {above.filled.max():.2f}.",
        within("0.01 on ρ̂/α, 1e-3 of the nonzeros' size on θ"),
        together(
            judge(below.filled, 1, 0.01, error=below.filled_se),
            positive(below.threshold - 1e-3 * scale, below.threshold_se),
            judge(above.threshold, 0, 1e-3 * scale, error=above.threshold_se),
            positive(0.99 - above.filled, above.filled_se),
        ),
        ("susceptibility.png",),
        "the-threshold-and-the-two-phases",
        kind="simulation",
        needs=sampled(response, 400, nonzeros=20)
        | {
            "an α well below α_c, and one well above": len(below) and len(above),
            "basis_pursuit_lambda1 ≤ 1e-5 of the nonzeros' size": weight <= 1e-5 * scale,
        },
    )


@check("susceptibility")
def gaussian_field(response: Evidence) -> Claim:
    """The width and the shape of the field that each solved instance implies."""
    field = response["field_fit"].iloc[0]
    return Claim(
        "Eqs. 4.40, 4.43",
        "The cavity field is Gaussian, with variance q/α.",
        f"σ_ξ = {field.sigma_xi:.4f} ± {field.sigma_xi_se:.4f}, against "
        f"{field.theory_sigma_xi:.4f}. The Kolmogorov distance from a Gaussian is "
        f"{field.kolmogorov_distance:.4f}.",
        within("5% on σ_ξ, 0.01 on the distance"),
        together(follows(response["field_fit"], "sigma_xi", 0.05)[0], gaussian_shape(field)),
        ("susceptibility.png",),
        kind="simulation",
        needs=sampled(response, 400, nonzeros=20)
        | {f"{_LEAST_COUNT} measurements beyond the support": field.theory_spare >= _LEAST_COUNT},
    )
