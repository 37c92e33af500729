"""Claims about how the critical exponents depend on the prior."""

import pandas as pd

from sparse_cavity.targets.printed import printed_exponent
from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed
from sparse_cavity.verdicts.rule import judge, together

_TOLERANCE = 0.005
# The least |γ| that moves an exponent by clearly more than the tolerance.
_DISTINCT = 0.1


def _power_laws(exponents: Evidence, method: str) -> pd.DataFrame:
    rows = exponents["main"]
    return rows[(rows.prior == "power_law") & (rows.method == method)].reset_index()


@check("universality")
def basis_pursuit(exponents: Evidence) -> Claim:
    """Slopes of the fixed point against the printed formulas."""
    rows = _power_laws(exponents, "basis_pursuit")
    printed = [printed_exponent(row.method, row.regime, row.gamma) for row in rows.itertuples()]
    return Claim(
        "Eqs. 5.52, 5.59, Remark 5",
        "The exponents of Basis Pursuit depend on γ as 2/(γ+1), 2/(γ+3), 4/(γ+3) and 2/(γ+2).",
        f"For γ = {listed(rows.gamma.unique(), 'g')}, the slopes of the fixed point are within "
        f"{(rows.measured - printed).abs().max():.0e} of these.",
        f"{_TOLERANCE}",
        judge(rows.measured, printed, _TOLERANCE, error=rows.error),
        ("universality.png",),
        kind="numerics",
        needs={"two values of γ": rows.gamma.nunique() > 1},
    )


@check("universality")
def classes(exponents: Evidence) -> Claim:
    """The claim is for every prior, so the priors on which it fails must be among those tried."""
    pursuit, net = (_power_laws(exponents, method) for method in ("basis_pursuit", "elastic_net"))
    differ = ((net.measured - pursuit.measured).abs() > _TOLERANCE).groupby(net.gamma).any()
    explained = judge(net.measured, net.derived, _TOLERANCE, error=net.error)
    return Claim(
        "Abstract, section 5.5; the paper",
        "Basis Pursuit and Elastic Net are in different universality classes.",
        f"(1) The fixed point's exponents differ for γ = {listed(differ.index[differ], 'g')}, and "
        f"are the same for γ = {listed(differ.index[~differ], 'g')}. (2) The expansion, which "
        f"replaces γ by min(γ, 0), matches them to {(net.measured - net.derived).abs().max():.0e}.",
        f"{_TOLERANCE}",
        "reproduced" if differ.all() else "corrected" if explained == "reproduced" else explained,
        ("universality.png",),
        "the-exponents-of-elastic-net",
        kind="numerics",
        needs={
            f"a γ ≤ 0 and a γ ≥ {_DISTINCT}": net.gamma.min() <= 0 and net.gamma.max() >= _DISTINCT,
            "slopes that have converged": max(net.error.max(), pursuit.error.max())
            < _TOLERANCE / 2,
        },
    )


@check("universality")
def best_lambda(exponents: Evidence) -> Claim:
    """Two ways to find the minimum. A correction needs both."""
    best = exponents["best_lambda"]
    return Claim(
        "Section 5.4.3",
        "λ_opt goes as the power 2/(γ+3) of σ_ζ².",
        f"The power is (γ+2)/(γ+3), which is the same at γ = 0. For γ = {listed(best.gamma, 'g')}: "
        f"(1) solving ∂q/∂λ = 0 gives {listed(best.measured, '.3f')}; (2) comparing errors on a "
        f"grid gives {listed(best.from_grid, '.2f')}.",
        f"{_TOLERANCE}, and 0.03 on the grid",
        together(
            judge(best.measured, best.printed, _TOLERANCE, best.derived, best.error),
            judge(best.from_grid, best.printed, 0.03, best.derived),
        ),
        ("universality.best_lambda.csv",),
        "the-best-λ",
        kind="numerics",
        needs={
            "a γ with ∣γ∣ ≥ 0.25": best.gamma.abs().max() >= 0.25,
            "every γ from −0.5 to 5": best.gamma.between(-0.5, 5).all(),
        },
    )


@check("universality")
def logarithmic_laws(exponents: Evidence) -> Claim:
    """Both regimes, for both gapped priors."""
    powers = exponents["gap_powers"].power
    return Claim(
        "Eqs. 5.53, 5.56",
        "With a gap Δ, the MSE of Basis Pursuit falls as the inverse logarithm of α_c − α, and of "
        "σ_ζ².",
        f"The power of the inverse logarithm is {listed(powers[:2], '.2f')} for nonzeros ±Δ, and "
        f"{listed(powers[2:], '.2f')} for a density from Δ to 2Δ.",
        "0.1",
        judge(powers, 1, 0.1),
        ("universality.png",),
        "the-gapped-prior",
        kind="numerics",
    )


@check("universality")
def gap_constant(exponents: Evidence) -> Claim:
    """Growth over the deeper half of the range, so that no prefactor counts."""
    gap = exponents["gap"]
    growth = gap.iloc[-1] - gap.iloc[len(gap) // 2]
    measured = [growth.log_distance, growth.quadrature_log]
    return Claim(
        "Eq. 5.50",
        "With a gap Δ, the nonzeros that are lost contribute exp(−Δ²/σ_ξ²).",
        "Only the constants differ: the exponent is (Δ/σ_ξ − τ)²/2. That grows by "
        f"{growth.corrected_log:.0f}, and the printed one by {growth.printed_log:.0f}, while "
        f"(1) ln 1/(α_c − α) of the fixed point grows by {measured[0]:.0f}, and (2) that from "
        f"quadrature of Eq. 5.48 by {measured[1]:.0f}.",
        "3%",
        judge(measured, growth.printed_log, 0.03 * measured[0], growth.corrected_log),
        ("universality.png",),
        "the-gapped-prior",
        kind="numerics",
    )
