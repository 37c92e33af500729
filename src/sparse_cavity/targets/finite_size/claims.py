"""The claim that the theory is exact as N → ∞."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, sampled, signal_scale, within
from sparse_cavity.verdicts.rule import judge, together

# Of the excess MSE at N = ∞, as a share of the signal's power ρ·E x0².
_EXCESS = 0.005


@check("finite_size")
def sharp_limit(sizes: Evidence) -> Claim:
    """The centre, the width and the excess MSE, each extrapolated."""
    fits, excess, settings = sizes["fits"], sizes["excess"], sizes.settings
    power = settings["rho"] * signal_scale(sizes) ** 2
    # The intercept of a line in 1/N. The scatter of an MSE falls as 1/√N.
    weights = np.polyfit(1 / excess["size"], np.eye(len(excess)), 1, w=excess["size"] ** 0.5)[1]
    limit, error = weights @ excess.excess, np.linalg.norm(weights * excess.mse_se)
    return Claim(
        "Sections 1.1.1, 5.2, 5.6",
        "The transition becomes sharp as N → ∞, where the theory is exact.",
        f"α_c extrapolates to {listed(fits.alpha_c)} ± {listed(fits.alpha_c_se)}, against "
        f"{listed(fits.theory_alpha_c)}. The width goes as N to the "
        f"{listed(fits.width_slope, '.2f')}. The excess MSE is {excess.excess[0]:.2g} at "
        f"N = {excess['size'][0]}, and extrapolates to {limit:.1g} ± {error:.1g}.",
        within(f"0.005 on α_c, 0.05 on the power, {_EXCESS:.1%} of ρ·E x0² on the MSE"),
        together(
            judge(fits.alpha_c, fits.theory_alpha_c, 0.005, error=fits.alpha_c_se),
            judge(fits.width_slope, -0.5, 0.05, error=fits.width_slope_se),
            judge(limit, 0, _EXCESS * power, error=error),
        ),
        ("finite_size.png",),
        kind="simulation",
        needs=sampled(sizes, 400)
        | {
            "K and N − K ≥ 10 at every N": min(settings["rho"], 1 - settings["rho"])
            * min(settings["sizes"])
            >= 10
        },
    )
