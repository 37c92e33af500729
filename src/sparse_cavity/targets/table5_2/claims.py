"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows

_METHODS = {"basis_pursuit": "Basis Pursuit", "elastic_net": "Elastic Net"}
_VARIABLES = {
    "alpha": "α_c − α",
    "noise": "σ_ζ² as λ → 0",
    "lambda": "λ without noise",
    "lambda_opt": "λ_opt as the noise goes to 0",
}


@check("fig5_6", "table5_2")
def claims_table_5_2(fig5_6: Evidence, table5_2: Evidence) -> Iterator[Claim]:
    simulated = fig5_6["main"]
    for row in table5_2["main"].itertuples():
        found = (
            f"Measured {row.measured:.4f} ± {max(row.error, 1e-4):.4f}, derived {row.derived:.4f}."
        )
        corrected, files = row.verdict == "corrected", ["table5_2.md"]
        if corrected and row.regime == "lambda":
            _, check = follows(simulated[simulated.line == row.method], "mse", 0.1)
            found = (
                f"(1) The fixed point gives {row.measured:.4f}. (2) The expansion gives "
                f"{row.derived:.4f}. At α_c the simulation is {check}."
            )
            files.append("fig5_6.png")
        yield Claim(
            f"Table 5.2, {_METHODS[row.method]}",
            f"The MSE goes as the power {row.thesis:.4g} of {_VARIABLES[row.regime]}.",
            found,
            f"{row.tolerance:g}",
            row.verdict,
            tuple(files),
            "the-exponents-of-elastic-net" * corrected,
            kind="numerics",
        )
