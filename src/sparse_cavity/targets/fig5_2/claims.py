"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, threshold_error, within
from sparse_cavity.verdicts.rule import judge


@check("fig5_2", "fig5_3", "elastic_net_boundary")
def claims_basis_pursuit(
    fig5_2: Evidence, fig5_3: Evidence, elastic_net_boundary: Evidence
) -> Iterator[Claim]:
    table, (crossing,) = fig5_2["main"], fig5_3["crossings"].itertuples()
    rows = elastic_net_boundary["main"].query("ratio == 0")
    yield Claim(
        "Eqs. 5.25, 5.26, Fig. 5.2",
        "Basis Pursuit recovers the signal above the boundary A2 = A0 = α.",
        f"α_c = {listed(rows.theory_alpha_c)}; simulation at N = {listed(rows['size'], 'd')} "
        f"gives {listed(rows.alpha_c)} ± {listed(rows.alpha_c_se)}.",
        within("0.005"),
        judge(rows.alpha_c, rows.theory_alpha_c, 0.005, error=threshold_error(rows)),
        ("fig5_2.png", "elastic_net_boundary.png"),
        kind="simulation",
    )
    miss = np.abs([table.alpha_5_27 / table.alpha_c - 1, table.rho_5_28 / table.rho - 1]).max()
    yield Claim(
        "Eqs. 5.27, 5.28",
        "The boundary has a parametric form in τ.",
        f"It agrees with the solved boundary to {miss:.0e}.",
        "1e-9",
        judge(miss, 0, 1e-9),
        ("fig5_2.csv",),
        kind="numerics",
    )
    # α_c/ρ grows by 2 for each unit of ln(1/ρ), less corrections of order 1/ln(1/ρ).
    sparsest = table.head(2)
    slope = (np.diff(sparsest.alpha_c / sparsest.rho) / np.diff(-np.log(sparsest.rho)))[0]
    yield Claim(
        "Section 5.3",
        "α_c ~ 2ρ ln(1/ρ) as ρ → 0.",
        f"At ρ = {table.rho[0]:.0e}, α_c/ρ grows by {slope:.2f} per unit of ln(1/ρ). The approach "
        f"is slow: α_c is still only {table.share[0]:.3f} of the asymptote.",
        "0.2 on the factor 2",
        judge(slope, 2, 0.2) if table.rho[0] < 1e-8 else "inconclusive",
        ("fig5_2.png",),
        kind="numerics",
    )
    yield Claim(
        "Remark 4, Fig. 5.3",
        "A0 crosses A2 at the minimum of A2.",
        f"dA2/dτ = {crossing.slope:.0e} at the crossing, τ = {crossing.tau:.4f}.",
        "1e-6",
        judge(crossing.slope, 0, 1e-6),
        ("fig5_3.png",),
        kind="numerics",
    )
