"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, threshold_error, within
from sparse_cavity.verdicts.rule import judge, together


@check("elastic_net_boundary", "fig5_4")
def claims_elastic_net(elastic_net_boundary: Evidence, fig5_4: Evidence) -> Iterator[Claim]:
    simulated, forms = elastic_net_boundary["main"], fig5_4["crossings"]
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
        kind="simulation",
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
        kind="numerics",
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
        kind="simulation",
    )
