"""The claims that this target tests."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, threshold_error, within
from sparse_cavity.verdicts.rule import judge


@check("correlated")
def claims_correlated(correlated: Evidence) -> Iterator[Claim]:
    rows, limits = correlated["main"], correlated["boundary"]
    verdict, found = follows(rows, "mse", 0.05, np.hypot(rows.mse_se, rows.monte_carlo_se))
    yield Claim(
        "Proposition 2, Appendix A",
        "An effective problem gives the error for row and column covariances C and D.",
        f"With Tr[…]² read as the trace of the squared matrix, the simulation is {found}.",
        within("5%"),
        verdict,
        ("correlated.png",),
        "correlated-matrices",
        kind="simulation",
    )
    yield Claim(
        "Eqs. 5.38 to 5.42",
        "For very sparse signals, correlated columns multiply α_c by (Tr D/N)(Tr D⁻¹/N). At "
        f"ρ = {limits.rho[0]:g} that gives {listed(limits.printed_alpha_c, '.3f')}.",
        f"α_c hardly moves. For correlations {listed(limits.column_correlation, 'g')}: (1) "
        f"simulation gives {listed(limits.alpha_c, '.3f')}; (2) Proposition 2 gives "
        f"{listed(limits.theory_alpha_c, '.3f')}.",
        within("0.01"),
        judge(
            limits.alpha_c,
            limits.printed_alpha_c,
            0.01,
            limits.theory_alpha_c,
            threshold_error(limits),
        ),
        ("correlated.png",),
        "correlated-matrices",
        kind="simulation",
    )
