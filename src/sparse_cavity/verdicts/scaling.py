"""Claims about how the error grows near the transition."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, follows, listed, together, within
from sparse_cavity.verdicts.rule import judge

_METHODS = {"basis_pursuit": "Basis Pursuit", "elastic_net": "Elastic Net"}
_VARIABLES = {
    "alpha": "α_c − α",
    "noise": "σ_ζ² as λ → 0",
    "lambda": "λ without noise",
    "lambda_opt": "λ_opt as the noise goes to 0",
}


def table_5_2(evidence: Evidence) -> Iterator[Claim]:
    simulated = evidence["fig5_6"]["main"]
    for row in evidence["table5_2"]["main"].itertuples():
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
        )


def universality(evidence: Evidence) -> Iterator[Claim]:
    tables = evidence["universality"]
    rows = tables["main"].query("prior == 'power_law'")
    pursuit, net = (rows[rows.method == method].reset_index() for method in _METHODS)
    yield Claim(
        "Eqs. 5.52, 5.59, Remark 5",
        "The exponents of Basis Pursuit depend on γ as 2/(γ+1), 2/(γ+3), 4/(γ+3) and 2/(γ+2).",
        f"For γ = {listed(pursuit.gamma.unique(), 'g')}, the measured ones are within "
        f"{(pursuit.measured - pursuit.derived).abs().max():.0e} of these.",
        "0.005",
        judge(pursuit.measured, pursuit.derived, 0.005, error=pursuit.error),
        ("universality.png",),
    )
    differ = ((net.measured - pursuit.measured).abs() > 0.005).groupby(net.gamma).any()
    explained = judge(net.measured, net.derived, 0.005, error=net.error) == "reproduced"
    yield Claim(
        "Abstract, section 5.5",
        "Basis Pursuit and Elastic Net are in different universality classes.",
        f"(1) The measured exponents differ for γ = {listed(differ.index[differ], 'g')}, and are "
        f"the same for γ = {listed(differ.index[~differ], 'g')}. (2) The expansion, which "
        f"replaces γ by min(γ, 0), matches them to {(net.measured - net.derived).abs().max():.0e}.",
        "0.005",
        "reproduced" if differ.all() else "corrected" if explained else "not reproduced",
        ("universality.png",),
        "the-exponents-of-elastic-net",
    )
    best = tables["best_lambda"]
    yield Claim(
        "Section 5.4.3",
        "λ_opt goes as the power 2/(γ+3) of σ_ζ².",
        f"The power is (γ+2)/(γ+3), which is the same at γ = 0. For γ = {listed(best.gamma, 'g')}: "
        f"(1) solving ∂q/∂λ = 0 gives {listed(best.measured, '.3f')}; (2) comparing errors on a "
        f"grid gives {listed(best.from_grid, '.2f')}.",
        "0.005, and 0.03 on the grid",
        together(
            judge(best.measured, best.printed, 0.005, best.derived, best.error),
            judge(best.from_grid, best.printed, 0.03, best.derived),
        ),
        ("universality.best_lambda.csv",),
        "the-best-λ",
    )
    gap = tables["gap"].iloc[-1]
    yield Claim(
        "Eqs. 5.50, 5.53, 5.56",
        "With a gap Δ, α_c − α ~ exp(−Δ²/σ_ξ²), so the MSE falls as an inverse logarithm.",
        "The law is logarithmic, with the exponent (Δ/σ_ξ − τ)²/2. That is "
        f"{gap.corrected_log:.0f} and the printed one {gap.printed_log:.0f} where (1) the fixed "
        f"point has ln 1/(α_c − α) = {gap.log_distance:.0f}, and (2) quadrature of Eq. 5.48 gives "
        f"{gap.quadrature_log:.0f}.",
        "3%",
        judge(
            [gap.log_distance, gap.quadrature_log],
            gap.printed_log,
            0.03 * gap.log_distance,
            gap.corrected_log,
        ),
        ("universality.png",),
        "the-gapped-prior",
    )


def figures_5_6_and_5_7(evidence: Evidence) -> Iterator[Claim]:
    fits = evidence["fig5_6"]["fits"].query("line == 'basis_pursuit'").sort_values("offset")
    ends = fits.iloc[[0, -1]]
    as_inferred = set(fits.prior) == {"gaussian"} and fits.offset.min() == 0 < fits.offset.max()
    yield Claim(
        "Fig. 5.6",
        "The top curve has a slope of about 1.1, and the bottom one of about 1.9.",
        f"In the window that we infer, the slopes are {listed(ends.window_slope, '.2f')} at "
        f"α − α_c = {listed(ends.offset, 'g')}. As λ → 0 they reach "
        f"{listed(ends.last_slope, '.3f')}.",
        "0.1",
        judge(ends.window_slope, [1.1, 1.9], 0.1) if as_inferred else "inconclusive",
        ("fig5_6.png",),
        "what-we-had-to-infer",
    )
    (fit,) = evidence["fig5_7"]["fit"].itertuples()
    yield Claim(
        "Fig. 5.7",
        "For γ = 0, the least error is at ln λ = (2/3) ln σ², where we read σ² as the noise.",
        f"The fitted slope is {fit.slope:.4f}, with γ = {fit.gamma:g}.",
        "0.005",
        judge(fit.slope, 2 / 3, 0.005) if fit.gamma == 0 else "inconclusive",
        ("fig5_7.png",),
        "what-we-had-to-infer",
    )
    rows = evidence["fig5_7"]["main"]
    ours, printed = (
        np.abs(rows.rho_hat - other).max() for other in (rows.theory_rho_hat, rows.rho_hat_5_44)
    )
    yield Claim(
        "Eqs. 5.43, 5.44, 5.61",
        "The first terms are α·σ_ξ²/σ_ξ², ϑ/θ and α_c·ϑ/θ.",
        "They are α·σ_ζ²/σ_ξ², α·ϑ/θ and α·ϑ/θ. (1) The thesis's own Eqs. 5.45 and 5.46 have them "
        f"so. (2) The simulated ρ̂ is within {ours:.3f} of that form, and up to {printed:.3f} from "
        "Eq. 5.44 as printed.",
        within("0.01 on ρ̂"),
        judge(rows.rho_hat, rows.rho_hat_5_44, 0.01, rows.theory_rho_hat, rows.rho_hat_se),
        ("fig5_7.csv",),
        "misprints-in-the-fixed-point",
    )
