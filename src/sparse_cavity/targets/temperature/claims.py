"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, within
from sparse_cavity.verdicts.rule import judge, together


@check("temperature")
def claims_temperature(temperature: Evidence) -> Iterator[Claim]:
    rows, curves = temperature["main"], temperature["curves"]
    (q, q_found), (response, response_found) = (
        follows(rows, name, 0.05) for name in ("q", "response")
    )
    yield Claim(
        "Eqs. 3.23 to 3.26",
        "The single-site problem gives the thermal averages q and ΔQ.",
        f"For ridge and ℓ1, q is {q_found}, and ΔQ is {response_found}.",
        within("5%"),
        together(q, response),
        ("temperature.png",),
        kind="simulation",
    )
    cold = curves[curves.beta == curves.beta.max()]
    yield Claim(
        "Chapter 4",
        "βΔQ tends to χ̄ as β → ∞.",
        f"At β = {cold.beta.max():g} their ratio is "
        f"{listed(cold.theory_response / cold.theory_chi)} for ridge and ℓ1.",
        "1%",
        judge(cold.theory_response / cold.theory_chi, 1, 0.01),
        ("temperature.png",),
        kind="numerics",
    )
