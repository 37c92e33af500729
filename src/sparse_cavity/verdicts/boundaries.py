"""Claims about where the transition lies."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import (
    Claim,
    Evidence,
    follows,
    listed,
    threshold_error,
    together,
    within,
)
from sparse_cavity.verdicts.rule import judge


def basis_pursuit(evidence: Evidence) -> Iterator[Claim]:
    table, (crossing,) = evidence["fig5_2"]["main"], evidence["fig5_3"]["crossings"].itertuples()
    rows = evidence["elastic_net_boundary"]["main"].query("ratio == 0")
    yield Claim(
        "Eqs. 5.25, 5.26, Fig. 5.2",
        "Basis Pursuit recovers the signal above the boundary A2 = A0 = α.",
        f"α_c = {listed(rows.theory_alpha_c)}; simulation at N = {listed(rows['size'], 'd')} "
        f"gives {listed(rows.alpha_c)} ± {listed(rows.alpha_c_se)}.",
        within("0.005"),
        judge(rows.alpha_c, rows.theory_alpha_c, 0.005, error=threshold_error(rows)),
        ("fig5_2.png", "elastic_net_boundary.png"),
    )
    miss = np.abs([table.alpha_5_27 / table.alpha_c - 1, table.rho_5_28 / table.rho - 1]).max()
    yield Claim(
        "Eqs. 5.27, 5.28",
        "The boundary has a parametric form in τ.",
        f"It agrees with the solved boundary to {miss:.0e}.",
        "1e-9",
        judge(miss, 0, 1e-9),
        ("fig5_2.csv",),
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
    )
    yield Claim(
        "Remark 4, Fig. 5.3",
        "A0 crosses A2 at the minimum of A2.",
        f"dA2/dτ = {crossing.slope:.0e} at the crossing, τ = {crossing.tau:.4f}.",
        "1e-6",
        judge(crossing.slope, 0, 1e-6),
        ("fig5_3.png",),
    )


def elastic_net(evidence: Evidence) -> Iterator[Claim]:
    simulated, forms = evidence["elastic_net_boundary"]["main"], evidence["fig5_4"]["crossings"]
    rows, ours, printed = simulated.query("ratio > 0"), forms.iloc[0], forms.iloc[-1]
    yield Claim(
        "Eqs. 5.68, 5.70, 5.72",
        "The Elastic Net boundary has the cross term (λ2/λ1)·E∣x0∣, which puts α_c at "
        f"{listed(rows.printed_alpha_c)} for λ2/λ1 = {listed(rows.ratio, 'g')}.",
        f"The term is twice that, and α_c = {listed(rows.theory_alpha_c)}. (1) Simulation at "
        f"N = {simulated['size'][0]} gives {listed(rows.alpha_c)} ± {listed(rows.alpha_c_se)}: of "
        f"{simulated.trials[0]} instances, {listed(rows.recovered_at_printed, 'd')} are recovered "
        f"at the printed values and {listed(rows.recovered_at_theory, 'd')} at ours. (2) The "
        f"thesis's Proposition 1 still gives an MSE of {printed.get('mse', np.nan):.4f} at the "
        f"printed α_c for λ2/λ1 = {printed.ratio:g}.",
        within("0.005"),
        together(
            judge(
                rows.alpha_c,
                rows.printed_alpha_c,
                0.005,
                rows.theory_alpha_c,
                threshold_error(rows),
            ),
            "inconclusive"
            if len(forms) < 2
            else "corrected"
            if printed.mse > 1e-12
            else "reproduced",
        ),
        ("elastic_net_boundary.png", "fig5_4.png"),
        "the-elastic-net-boundary",
    )
    flat = abs(ours.slope) < 1e-6 and abs(ours.tau_at_minimum - ours.tau) < 1e-3
    yield Claim(
        "Remark 4, Fig. 5.4",
        "For Elastic Net, B2 has a nonzero slope where it crosses B0.",
        f"(1) The slope there is {ours.slope:.0e}, and {printed.slope:.0e} for the printed form. "
        f"(2) A search finds B2's minimum at τ = {ours.tau_at_minimum:.4f}, and the crossing is at "
        f"{ours.tau:.4f}.",
        "1e-6 on the slope",
        "inconclusive" if len(forms) < 2 else "corrected" if flat else "reproduced",
        ("fig5_4.png",),
        "the-slope-at-the-crossing",
    )
    ordered = simulated.sort_values("ratio")
    rise, error = np.diff(ordered.alpha_c), np.hypot(*ordered.alpha_c_se.iloc[[0, -1]])
    clear = rise.size and (np.abs(rise) > 3 * error).all()
    yield Claim(
        "Fig. 5.5",
        "The transition of Elastic Net is at a higher α than that of Basis Pursuit.",
        f"Simulated α_c = {listed(ordered.alpha_c)} for λ2/λ1 = {listed(ordered.ratio, 'g')}.",
        "each rise above 3 standard errors",
        "inconclusive" if not clear else "reproduced" if (rise > 0).all() else "not reproduced",
        ("fig5_5.png", "elastic_net_boundary.png"),
    )


def figure_5_5(evidence: Evidence) -> Iterator[Claim]:
    points = evidence["fig5_5"]["main"].merge(evidence["fig5_5"]["boundaries"])
    verdict, found = follows(points.query("alpha < alpha_c - 0.15"), "mse", 0.05)
    yield Claim(
        "Proposition 1, Fig. 5.5",
        "The cavity equations give the MSE of the minimiser.",
        f"More than 0.15 below α_c, the simulation is {found}.",
        within("5%"),
        verdict,
        ("fig5_5.png",),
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
    )
