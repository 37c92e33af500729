"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, within
from sparse_cavity.verdicts.rule import judge, together


@check("finite_size")
def claims_finite_size(finite_size: Evidence) -> Iterator[Claim]:
    fits, excess = finite_size["fits"], finite_size["excess"]
    last = excess.iloc[-1]
    yield Claim(
        "Sections 1.1.1, 5.2, 5.6",
        "The transition becomes sharp as N → ∞, where the theory is exact.",
        f"α_c extrapolates to {listed(fits.alpha_c)} ± {listed(fits.alpha_c_se)}, against "
        f"{listed(fits.theory_alpha_c)}. The width goes as N to the "
        f"{listed(fits.width_slope, '.2f')}. The excess MSE falls from {excess.excess[0]:.4f} at "
        f"N = {excess['size'][0]} to {last.excess:.4f} ± {last.mse_se:.4f} at N = "
        f"{last['size']:g}.",
        within("0.005 on α_c, 0.05 on the power, 0.001 on the MSE"),
        together(
            judge(fits.alpha_c, fits.theory_alpha_c, 0.005, error=fits.alpha_c_se),
            judge(fits.width_slope, -0.5, 0.05, error=fits.width_slope_se),
            judge(last.excess, 0, 0.001, error=last.mse_se),
        ),
        ("finite_size.png",),
        kind="simulation",
    )
