"""The claims that this target tests."""

from collections.abc import Iterator

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed
from sparse_cavity.verdicts.rule import judge, together

_METHODS = {"basis_pursuit": "Basis Pursuit", "elastic_net": "Elastic Net"}


@check("universality")
def claims_universality(universality: Evidence) -> Iterator[Claim]:
    tables = universality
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
        kind="numerics",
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
        kind="numerics",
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
        kind="numerics",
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
        kind="numerics",
    )
