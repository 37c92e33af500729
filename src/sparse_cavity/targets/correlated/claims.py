"""Claims about matrices with correlated rows and columns."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, sampled, threshold_error, within
from sparse_cavity.verdicts.rule import judge

_TOLERANCE = 0.01


@check("correlated")
def effective_problem(matrices: Evidence) -> Claim:
    """Proposition 2, solved by Monte Carlo, against simulation."""
    rows, settings = matrices["main"], matrices.settings
    verdict, found = follows(rows, "mse", 0.05, np.hypot(rows.mse_se, rows.monte_carlo_se))
    strongest = np.abs([settings["row_correlation"], *settings["column_correlations"]]).max()
    return Claim(
        "Proposition 2, Appendix A",
        "An effective problem gives the error for row and column covariances C and D.",
        f"With Tr[…]² read as the trace of the squared matrix, the simulation is {found}.",
        within("5%"),
        verdict,
        ("correlated.png",),
        "correlated-matrices",
        kind="simulation",
        needs=sampled(matrices, 200, nonzeros=20)
        | {
            "16 samples": settings["samples"] >= 16,
            "a largest correlation from 0.2 to 0.9": 0.2 <= strongest <= 0.9,
        },
    )


@check("correlated")
def sparse_boundary(matrices: Evidence) -> Claim:
    """The simulated α_c against Eq. 5.42, and against Proposition 2."""
    rows = matrices["boundary"]
    return Claim(
        "Eqs. 5.38 to 5.42",
        "For very sparse signals, correlated columns multiply α_c by (Tr D/N)(Tr D⁻¹/N). At "
        f"ρ = {rows.rho[0]:g} that gives {listed(rows.printed_alpha_c, '.3f')}.",
        f"The factor is close to 1. For correlations {listed(rows.column_correlation, 'g')}: (1) "
        f"simulation gives {listed(rows.alpha_c, '.3f')}; (2) Proposition 2 gives "
        f"{listed(rows.theory_alpha_c, '.3f')}.",
        within(f"{_TOLERANCE}"),
        judge(
            rows.alpha_c,
            rows.printed_alpha_c,
            _TOLERANCE,
            rows.theory_alpha_c,
            threshold_error(rows),
        ),
        ("correlated.png",),
        "correlated-matrices",
        kind="simulation",
        needs=sampled(matrices, 200)
        | {
            "16 samples": matrices.settings["samples"] >= 16,
            "boundary_rho ≤ 0.1": rows.rho[0] <= 0.1,
            "no correlation above 0.9": rows.column_correlation.abs().max() <= 0.9,
            f"one that puts the two α_c {3 * _TOLERANCE:g} apart": (
                rows.printed_alpha_c - rows.theory_alpha_c
            ).max()
            > 3 * _TOLERANCE,
        },
    )
