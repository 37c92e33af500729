"""What simulation alone says of Table 5.2, of the universality classes and of Proposition 1."""

import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, sampled, within
from sparse_cavity.verdicts.rule import Verdict, judge, together

_SLOPE = 0.05  # the tolerance of a slope at large N
_DENSE_SLOPE = 0.15  # and at N of some hundreds, where corrections go as 1/√N
_CONVINCING = 5  # standard errors by which a printed exponent must be missed
_RESOLVED = 10  # N·MSE. Finite N alone leaves about 0.5 at α_c
_NEAR_LIMIT = 0.15  # the most by which the theory's slope in a window may differ from its limit
_DERIVATION = "the-exponents-of-elastic-net"


def _large(exponents: Evidence, rows: pd.DataFrame) -> dict[str, bool]:
    resolved = (rows["size"] * rows.least_mse >= _RESOLVED).all()
    return sampled(exponents, 2**14) | {f"windows in which N·MSE ≥ {_RESOLVED}": resolved}


def _dense(exponents: Evidence) -> dict[str, bool]:
    settings = exponents.settings
    sizes = settings["dense_sizes"]
    return {
        "dense sizes from 100 up, over a factor of 4": 400 <= 4 * min(sizes) <= max(sizes),
        "0.1 ≤ ρ ≤ 0.5 and λ2/λ1 from 0.2 to 1": 0.1 <= settings["rho"] <= 0.5
        and 0.2 <= settings["ratio"] <= 1,
        "a dense λ with N·λ^(4/3) ≤ 0.05": max(sizes) * min(settings["dense_lambdas"]) ** (4 / 3)
        <= 0.05,
        "100 dense trials": settings["dense_trials"] >= 100,
    }


def _with_errors(values: pd.Series, errors: pd.Series, digits: int) -> str:
    pairs = zip(values, errors, strict=True)
    return ", ".join(f"{value:.{digits}f} ± {error:.{digits}f}" for value, error in pairs)


@check("exponents")
def slopes(exponents: Evidence) -> Claim:
    """The eight local slopes, against the theory's in the same windows."""
    rows = exponents["main"]
    return Claim(
        "Section 5.4, Table 5.2",
        "Near α_c the MSE follows the fixed point, whose limits are the exponents.",
        f"At N = {exponents.settings['size']:,} the eight local slopes are "
        f"{_with_errors(rows.simulated, rows.simulated_se, 3)}. In the same windows the theory has "
        f"{listed(rows.theory, '.3f')}. No window is deep enough to show a limit itself.",
        within(f"{_SLOPE}"),
        judge(rows.simulated, rows.theory, _SLOPE, error=rows.simulated_se),
        ("exponents.png",),
        kind="simulation",
        needs=_large(exponents, rows),
    )


@check("exponents")
def elastic_net(exponents: Evidence) -> Claim:
    """The one entry of Table 5.2 that we correct."""
    rows = exponents["windows"].query("method == 'elastic_net' and regime == 'lambda'")
    row = rows.iloc[0]
    distance = (row.simulated - row.thesis) / row.simulated_se
    verdict = judge(row.simulated, row.thesis, _SLOPE, row.theory, row.simulated_se)
    windows = (f"{each.window_low:g} to {each.window_high:g}" for each in rows.itertuples())
    return Claim(
        "Table 5.2, Elastic Net",
        f"At α_c and without noise, the MSE goes as the power {row.thesis:g} of λ.",
        f"For λ from {' and from '.join(windows)}, the simulated slope is "
        f"{_with_errors(rows.simulated, rows.simulated_se, 3)}. The first is {distance:.0f} "
        f"standard errors from {row.thesis:g}. The theory has {listed(rows.theory, '.3f')} there, "
        f"on its way to {row.derived:.4g}.",
        within(f"{_SLOPE}") + f", and {_CONVINCING} standard errors for a correction",
        "inconclusive" if verdict == "corrected" and distance < _CONVINCING else verdict,
        ("exponents.png",),
        _DERIVATION,
        kind="simulation",
        needs=_large(exponents, rows.iloc[:1])
        | {
            "a prior with γ ≥ 0": row.gamma >= 0,
            "a window near the limit": abs(row.ideal - row.derived) <= _NEAR_LIMIT,
        },
    )


@check("exponents")
def collapse(exponents: Evidence) -> Claim:
    """The exponent against λ again, from the curves above α_c."""
    (fit,), settings = exponents["collapse_fit"].itertuples(), exponents.settings
    offsets, dense = settings["offsets"], exponents["scaling"].query("prior == 'gaussian'")
    return Claim(
        "Table 5.2, Elastic Net",
        "The MSE goes as λ at α_c and as δ² at a distance δ, so its curves collapse against λ/δ².",
        f"For δ from {min(offsets):g} to {max(offsets):g} they collapse against λ^p/δ² with p = "
        f"{fit.power:.3f} ± {fit.power_se:.3f}. The theory has {fit.theory_power:.3f} there, on "
        f"its way to 4/3. With Gaussian matrices up to N = {max(settings['dense_sizes'])}, and 1/N "
        f"in place of δ², p is {_with_errors(dense.collapse, dense.collapse_se, 2)} for Basis "
        "Pursuit and Elastic Net. Such sizes are too small to tell, and do not count.",
        within(f"{_SLOPE}"),
        judge(fit.power, 1, _SLOPE, fit.theory_power, fit.power_se),
        ("exponents.png",),
        _DERIVATION,
        kind="simulation",
        needs=sampled(exponents, 2**14)
        | {
            "a prior with γ ≥ 0": exponents["main"].gamma.min() >= 0,
            f"offsets with N·δ² ≥ {_RESOLVED}": settings["size"] * min(offsets) ** 2 >= _RESOLVED,
            "points near the limit": abs(fit.theory_power - 4 / 3) <= _NEAR_LIMIT,
        },
    )


@check("exponents")
def classes(exponents: Evidence) -> Claim:
    """How the MSE at α_c falls with N, for each method and two priors."""
    rows = exponents["scaling"]
    by_prior = rows.set_index(["prior", "method"])
    differences = by_prior.slope.groupby("prior").agg(lambda pair: pair.iloc[0] - pair.iloc[1])
    errors = (by_prior.slope_se**2).groupby("prior").sum() ** 0.5
    alike = {
        prior: judge(difference, 0, _DENSE_SLOPE, error=errors[prior])
        for prior, difference in differences.items()
    }
    smooth = by_prior.loc["gaussian"]  # with ±1, Elastic Net reaches 1/N only at larger N
    as_one_over_n = judge(smooth.slope, -1, _DENSE_SLOPE, error=smooth.slope_se)
    found = alike["gaussian"], alike["rademacher"], as_one_over_n
    verdict: Verdict = "inconclusive" if "inconclusive" in found else "not reproduced"
    if found == ("reproduced", "not reproduced", "reproduced"):
        verdict = "corrected"
    elif "reproduced" not in alike.values() and verdict != "inconclusive":
        verdict = "reproduced"
    return Claim(
        "Abstract, section 5.5",
        "Basis Pursuit and Elastic Net are in different universality classes.",
        "At α_c their MSE goes as these powers of N: "
        f"{_with_errors(rows.slope[:2], rows.slope_se[:2], 2)} with Gaussian nonzeros, and "
        f"{_with_errors(rows.slope[2:], rows.slope_se[2:], 2)} with ±1. An exponent of 2 against "
        "α_c − α gives −1.",
        within(f"{_DENSE_SLOPE}"),
        verdict,
        ("exponents.png",),
        _DERIVATION,
        kind="simulation",
        needs=_dense(exponents),
    )


@check("exponents")
def proposition_1(exponents: Evidence) -> Claim:
    """The MSE and ρ̂ in both phases, where N is large enough to test them to 2%."""
    rows = exponents["proposition"]
    (mse, first), (rho_hat, second) = (follows(rows, name, 0.02) for name in ("mse", "rho_hat"))
    return Claim(
        "Proposition 1",
        "As N → ∞, the self-consistent problem of one variable gives the MSE.",
        f"At N = {exponents.settings['size']:,}, for both methods and α = "
        f"{listed(rows.alpha.unique(), '.2g')}, the MSE is {first}, and ρ̂ {second}.",
        within("2%"),
        together(mse, rho_hat),
        ("exponents.proposition.csv",),
        kind="simulation",
        needs=sampled(exponents, 2**14),
    )
