"""Claims about the boundary of Basis Pursuit."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import (
    listed,
    sampled,
    threshold_error,
    within,
)
from sparse_cavity.verdicts.rule import judge

# Corrections to the sparse limit fall only as 1/ln(1/ρ). Below this ρ they are within tolerance.
_SPARSE = 1e-8


@check("elastic_net_boundary")
def boundary(simulated: Evidence) -> Claim:
    """The solved boundary against each instance's own transition."""
    rows = simulated["main"].query("ratio == 0")
    return Claim(
        "Eqs. 5.25, 5.26, Fig. 5.2",
        "Basis Pursuit recovers the signal above the boundary A2 = A0 = α.",
        f"α_c = {listed(rows.theory_alpha_c)}; simulation at N = {listed(rows['size'], 'd')} "
        f"gives {listed(rows.alpha_c)} ± {listed(rows.alpha_c_se)}.",
        within("0.005"),
        judge(rows.alpha_c, rows.theory_alpha_c, 0.005, error=threshold_error(rows)),
        ("fig5_2.png", "elastic_net_boundary.png"),
        kind="simulation",
        needs=sampled(simulated, 200, nonzeros=10) | {"the ratio 0": len(rows)},
    )


@check("fig5_2")
def parametric_form(curve: Evidence) -> Claim:
    """Eqs. 5.27 and 5.28 at the solved τ_c."""
    table = curve["main"]
    miss = np.abs([table.alpha_5_27 / table.alpha_c - 1, table.rho_5_28 / table.rho - 1]).max()
    return Claim(
        "Eqs. 5.27, 5.28",
        "The boundary has a parametric form in τ.",
        f"It agrees with the solved boundary to {miss:.0e}.",
        "1e-9",
        judge(miss, 0, 1e-9),
        ("fig5_2.csv",),
        kind="numerics",
    )


@check("fig5_2")
def sparse_limit(curve: Evidence) -> Iterator[Claim]:
    """The two sparsest points of the boundary give the slope, and the limit for τ → ∞."""
    two = curve["main"].head(2)
    needs = {f"smallest_rho ≤ {_SPARSE:g}": two.rho[0] <= _SPARSE}
    shares = np.column_stack([two.alpha_c / two.alpha_5_29, two.rho / two.rho_5_29])
    limits = np.polyfit(two.tau_c**-2, shares, 1)[1]
    yield Claim(
        "Eq. 5.29",
        "As ρ → 0, α ≈ √(2/π)·exp(−τ²/2)/τ and ρ ≈ √(2/π)·exp(−τ²/2)/τ³.",
        f"At ρ = {two.rho[0]:.0e}, α and ρ are {listed(shares[0], '.3f')} of these. The shares "
        f"extrapolate in 1/τ² to {listed(limits, '.3f')}.",
        "2%",
        judge(limits, 1, 0.02),
        ("fig5_2.csv",),
        "what-we-had-to-infer",
        kind="numerics",
        needs=needs,
    )
    slope = np.polyfit(-np.log(two.rho), two.alpha_c / two.rho, 1)[0]
    yield Claim(
        "Section 5.3",
        "α_c ~ 2ρ ln(1/ρ) as ρ → 0.",
        f"At ρ = {two.rho[0]:.0e}, α_c/ρ grows by {slope:.2f} per unit of ln(1/ρ). The approach "
        f"is slow: α_c is still only {two.share[0]:.3f} of the asymptote.",
        "0.2 on the factor 2",
        judge(slope, 2, 0.2),
        ("fig5_2.png",),
        kind="numerics",
        needs=needs,
    )
