"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, within
from sparse_cavity.verdicts.rule import judge, together


@check("susceptibility")
def claims_susceptibility(susceptibility: Evidence) -> Iterator[Claim]:
    tables, files = susceptibility, ("susceptibility.png",)
    rows, identity, (field,) = tables["main"], tables["identity"], tables["field_fit"].itertuples()
    slack = 0.05 * rows.groupby("ratio").theory_chi.transform("max")
    yield Claim(
        "Eqs. 4.12, 4.13, 5.65",
        "The cavity equations give χ̄, which vanishes in the recovered phase.",
        f"λ1·χ̄ is within {((rows.chi - rows.theory_chi) * rows.lambda1).abs().max():.3f} of the "
        f"theory at {len(rows)} points, over a range up to {(rows.chi * rows.lambda1).max():.2f}.",
        within("5% of its range"),
        judge(rows.chi, rows.theory_chi, slack, error=rows.chi_se),
        files,
        kind="simulation",
    )
    yield Claim(
        "Eq. 5.18, Remark 3",
        "θ(1 − ρ̂/α) = ϑ.",
        f"The ratio of the two sides is from {identity.identity.min():.3f} to "
        f"{identity.identity.max():.3f}.",
        within("0.05"),
        judge(identity.identity, 1, 0.05, error=identity.identity_se),
        files,
        kind="simulation",
    )
    yield Claim(
        "Eqs. 4.39, 4.40",
        "The cavity field is Gaussian, with variance q/α.",
        f"σ_ξ = {field.sigma_xi:.4f} ± {field.sigma_xi_se:.4f}, against "
        f"{field.theory_sigma_xi:.4f}. The Kolmogorov distance from a Gaussian is "
        f"{field.kolmogorov_distance:.4f}.",
        within("5% on σ_ξ, 0.01 on the distance"),
        together(
            follows(tables["field_fit"], "sigma_xi", 0.05)[0],
            judge(field.kolmogorov_distance, 0, 0.01, error=0.5 / np.sqrt(field.values)),
        ),
        files,
        kind="simulation",
    )
