"""The eight entries of Table 5.2, against the theory's own equations."""

from collections.abc import Iterator
from math import isnan

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import judge

_METHODS = {"basis_pursuit": "Basis Pursuit", "elastic_net": "Elastic Net"}
_VARIABLES = {
    "alpha": "α_c − α",
    "noise": "σ_ζ² as λ → 0",
    "lambda": "λ without noise",
    "lambda_opt": "λ_opt as the noise goes to 0",
}


@check("table5_2")
def entries(table5_2: Evidence) -> Iterator[Claim]:
    """A row for each exponent. Simulation is quoted, and judged in the rows of `exponents`."""
    for row in table5_2["main"].itertuples():
        verdict = judge(row.measured, row.thesis, row.tolerance, row.derived, row.error)
        found = (
            f"The theory's equations have the limiting slope {row.measured:.4f}, and our expansion "
            f"gives {row.derived:.4f}."
        )
        if not isnan(getattr(row, "simulated", float("nan"))):
            found += (
                f" From {row.window_low:.2g} to {row.window_high:.2g}, short of that limit, a "
                f"simulation has {row.simulated:.3f} ± {row.simulated_se:.3f} and the theory "
                f"{row.window_theory:.3f}."
            )
        yield Claim(
            f"Table 5.2, {_METHODS[row.method]}",
            f"The MSE goes as the power {row.thesis:.4g} of {_VARIABLES[row.regime]}.",
            found,
            f"{row.tolerance:g}",
            verdict,
            ("table5_2.md",),
            "the-exponents-of-elastic-net" * (verdict == "corrected"),
            kind="numerics",
            needs={"γ ≥ 0 for Elastic Net": row.method == "basis_pursuit" or row.gamma >= 0},
        )
