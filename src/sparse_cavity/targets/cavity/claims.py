"""The claims of chapter 4, and the conclusion's proposal."""

from collections.abc import Iterator

import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, sampled, within
from sparse_cavity.verdicts.rule import judge

_TOLERANCE = 0.05
_SPARE = 50  # measurements beyond the fit's degrees of freedom: corrections are then near 2%
_LEAST_SIDE = 20  # instances that failed, and that were recovered
_STEPS = {
    ("Eq. 4.12",): "Each local susceptibility is 1/(W_aa + 1/σ_eff²), for ℓ1 too.",
    ("Eq. 4.14", "Eq. 4.15"): "HᵀHχ/σ² averages to αχ/(ασ² + χ̄), for ℓ1 too.",
    ("Eq. 4.23", "Eq. 4.25"): (
        "Removing a variable shows a reaction of the others, which turns σ² into σ² + χ̄/α."
    ),
    ("Eq. 4.37",): "Restoring a removed measurement scales its misfit down by 1 + χ̄/(ασ²).",
    ("Eq. 4.39", "Eq. 4.40", "Eq. 4.41"): (
        "The field ξ on a removed variable comes from the systems that also lack one measurement. "
        "It has the variance σ_ζ² + q/α, and gives the variable's value in the whole system."
    ),
}


def _spare(rows: pd.DataFrame) -> float:
    """Only ℓ1 needs spare measurements: the curvature of ℓp keeps its χ from diverging."""
    return rows[rows.penalty == "l1"].spare.min()


@check("cavity")
def steps(cavity: Evidence) -> Iterator[Claim]:
    """Each equation, by the slope of what was measured against what it predicts."""
    table, sizes = cavity["main"], cavity.settings["sizes"]
    for equations, says in _STEPS.items():
        rows = table[table.equation.isin(equations)]
        last, first = (rows[rows["size"] == size] for size in (max(sizes), min(sizes)))
        slopes = ", ".join(
            f"{row.slope:.3f} ± {row.slope_se:.3f}" + " (ℓp)" * (row.penalty == "lp")
            for row in last.itertuples()
        )
        yield Claim(
            "Eq" + "s" * (len(equations) > 1) + ". " + ", ".join(equations).replace("Eq. ", ""),
            says,
            f"Measured over predicted is {slopes} at N = {max(sizes)}. Single values miss by "
            f"{listed(last.miss, '.1%')}, and at N = {min(sizes)} by {listed(first.miss, '.1%')}.",
            within(f"{_TOLERANCE:.0%}"),
            judge(last.slope, 1, _TOLERANCE, error=last.slope_se),
            ("cavity.png",),
            kind="simulation",
            needs=sampled(cavity, 200)
            | {f"{_SPARE} measurements more than the fit uses": _spare(last) >= _SPARE},
        )


@check("cavity")
def off_diagonal(cavity: Evidence) -> Claim:
    """The size of χ^ab against N."""
    rows, sizes = cavity["decay"], cavity.settings["sizes"]
    return Claim(
        "Section 4.1",
        "Off its diagonal, χ is of the order 1/√M.",
        f"From N = {min(sizes)} to {max(sizes)}, its root mean square goes as the power "
        f"{listed(rows.slope, '.2f')} of N, for ℓ1 and ℓp.",
        within("0.1"),
        judge(rows.slope, -0.5, 0.1, error=rows.slope_se),
        ("cavity.png",),
        kind="simulation",
        needs=sampled(cavity, 200)
        | {
            "sizes that span a factor of 4": max(sizes) >= 4 * min(sizes),
            "10 variables in each support": cavity["off_diagonal"].free_variables.min() >= 10,
            "5 measurements more than any fit uses": _spare(cavity["main"]) >= 5,
        },
    )


@check("cavity")
def diagnosis(cavity: Evidence) -> Claim:
    """Whether χ̄ ranks the failed instances above the recovered ones, at one and the same α."""
    rows, size = cavity["diagnosis"], cavity.settings["diagnosis_size"]
    fewest = min(rows.failed.min(), (rows.trials - rows.failed).min())
    return Claim(
        "Chapter 6",
        "The susceptibility, which needs no x0, tells how reliable a reconstruction is.",
        f"At the centre of the transition at N = {size}, a failed instance has a larger χ̄ than a "
        f"recovered one in {listed(rows.ordered, '.1%')} of the pairs, for λ2/λ1 = "
        f"{listed(rows.ratio, 'g')}. The size of the support alone orders "
        f"{listed(rows.ordered_by_support, '.1%')}.",
        within("90% of the pairs"),
        judge(rows.ordered, 1, 0.1, error=rows.ordered_se),
        ("cavity.png",),
        kind="simulation",
        needs={
            "20 nonzeros": size * cavity.settings["rho"] >= 20,
            f"{_LEAST_SIDE} instances of each outcome": fewest >= _LEAST_SIDE,
        },
    )
