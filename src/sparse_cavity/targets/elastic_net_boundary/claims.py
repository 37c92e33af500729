"""Claims about the boundary of Elastic Net."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, sampled, threshold_error, within
from sparse_cavity.verdicts.rule import STANDARD_ERRORS, judge, positive, together

_TOLERANCE = 0.005
# Two boundaries closer than this cannot be told apart at that tolerance.
_DISTINCT = 3 * _TOLERANCE


@check("elastic_net_boundary", "fig5_4")
def cross_term(simulated: Evidence, curves: Evidence) -> Claim:
    """Simulation, and Proposition 1 at the printed boundary. A correction needs both."""
    rows, printed = simulated["main"].query("ratio > 0"), curves["crossings"].iloc[-1]
    error = printed.get("mse", np.nan)
    measured = judge(
        rows.alpha_c, rows.printed_alpha_c, _TOLERANCE, rows.theory_alpha_c, threshold_error(rows)
    )
    apart = (rows.theory_alpha_c - rows.printed_alpha_c).abs().max() > _DISTINCT
    return Claim(
        "Eqs. 5.68, 5.70, 5.72",
        "The Elastic Net boundary has the cross term (λ2/λ1)·E∣x0∣, which puts α_c at "
        f"{listed(rows.printed_alpha_c)} for λ2/λ1 = {listed(rows.ratio, 'g')}.",
        f"The term is twice that, and α_c = {listed(rows.theory_alpha_c)}. (1) Simulation at "
        f"N = {simulated.settings['size']} gives {listed(rows.alpha_c)} ± "
        f"{listed(rows.alpha_c_se)}: of {simulated.settings['trials']} instances, "
        f"{listed(rows.recovered_at_printed, 'd')} are recovered at the printed values and "
        f"{listed(rows.recovered_at_theory, 'd')} at ours. (2) The thesis's Proposition 1 still "
        f"gives an MSE of {error:.2g} at the printed α_c for λ2/λ1 = {printed.ratio:g}.",
        within(f"{_TOLERANCE}"),
        together(measured, "corrected" if error > 0 else "reproduced"),
        ("elastic_net_boundary.png", "fig5_4.png"),
        "the-elastic-net-boundary",
        kind="simulation",
        needs=sampled(simulated, 200, nonzeros=10)
        | {
            f"a ratio that puts the two α_c {_DISTINCT:g} apart": apart,
            "a ratio above 0 in fig5_4": printed.ratio > 0,
        },
    )


@check("elastic_net_boundary")
def later_transition(simulated: Evidence) -> Claim:
    """Each Elastic Net transition against that of Basis Pursuit."""
    rows = simulated["main"].sort_values("ratio")
    first, rest = rows.iloc[0], rows.iloc[1:]
    return Claim(
        "Fig. 5.5",
        "The transition of Elastic Net is at a higher α than that of Basis Pursuit.",
        f"Simulated α_c = {listed(rows.alpha_c)} for λ2/λ1 = {listed(rows.ratio, 'g')}.",
        f"each rise above {STANDARD_ERRORS} standard errors",
        positive(rest.alpha_c - first.alpha_c, np.hypot(rest.alpha_c_se, first.alpha_c_se)),
        ("fig5_5.png", "elastic_net_boundary.png"),
        kind="simulation",
        needs=sampled(simulated, 100, nonzeros=10)
        | {"the ratio 0 and another": first.ratio == 0 and len(rest)},
    )
