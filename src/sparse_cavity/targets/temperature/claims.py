"""Claims about the equations at finite temperature."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, sampled, within
from sparse_cavity.verdicts.rule import judge, together

# The sampler's two chains share part of their error until they are about this long.
_LEAST_SWEEPS = 100


@check("temperature")
def thermal_averages(thermal: Evidence) -> Claim:
    """Both order parameters, for both penalties."""
    (q, q_found), (response, response_found) = (
        follows(thermal["main"], name, 0.05) for name in ("q", "response")
    )
    return Claim(
        "Eqs. 3.23 to 3.26",
        "The single-site problem gives the thermal averages q and ΔQ.",
        f"For ridge and ℓ1, q is {q_found}, and ΔQ is {response_found}.",
        within("5%"),
        together(q, response),
        ("temperature.png",),
        kind="simulation",
        needs=sampled(thermal, 200, nonzeros=20)
        | {f"{_LEAST_SWEEPS} sweeps": thermal.settings["sweeps"] >= _LEAST_SWEEPS},
    )


@check("temperature")
def cold_limit(thermal: Evidence) -> Claim:
    """The coldest point of each curve, once it has stopped moving."""
    curves = thermal["curves"].pivot(index="beta", columns="penalty")
    beta, response = curves.index.max(), curves.theory_response
    ratio = (response / curves.theory_chi).loc[beta, ["ridge", "l1"]]
    # The approach is at least as fast as 1/√β, so the last step bounds all that remain.
    step = (response.iloc[-2] / response.iloc[-1] - 1).abs().max()
    remaining = step / (np.sqrt(beta / curves.index[-2]) - 1)
    return Claim(
        "Chapter 4",
        "βΔQ tends to χ̄ as β → ∞.",
        f"At β = {beta:g} their ratio is {listed(ratio)} for ridge and ℓ1.",
        "1%",
        judge(ratio, 1, 0.01),
        ("temperature.png",),
        kind="numerics",
        needs={"a β beyond which βΔQ has under 1% left to move": remaining < 0.01},
    )
