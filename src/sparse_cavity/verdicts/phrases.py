"""The comparisons and the wording that several claims share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.verdicts.claim import Evidence
from sparse_cavity.verdicts.rule import STANDARD_ERRORS, Verdict, judge

# A standard error from fewer trials is itself too uncertain to judge by.
_LEAST_TRIALS = 10


def listed(values: Iterable[float], form: str = ".4f") -> str:
    """The numbers, each in the format `form`, with commas between."""
    return ", ".join(format(value, form) for value in values) or "nothing"


def within(tolerance: str) -> str:
    """The tolerance of a comparison with a simulation, in words."""
    return f"{tolerance} + {STANDARD_ERRORS} standard errors"


def sampled(
    target: Evidence, size: int, trials: int = _LEAST_TRIALS, nonzeros: int = 0
) -> dict[str, bool]:
    """The `needs` of a simulation: the least N, number of trials and, if given, K."""
    settings = target.settings
    largest = max(settings["sizes"]) if "sizes" in settings else settings["size"]
    needs = {f"N ≥ {size}": largest >= size}
    if nonzeros:
        count = settings["nonzeros"] if "nonzeros" in settings else settings["rho"] * largest
        needs[f"K and N − K ≥ {nonzeros}"] = min(count, largest - count) >= nonzeros
    return needs | {f"{trials} trials": settings["trials"] >= trials}


def signal_scale(target: Evidence) -> float:
    """The root mean square of the nonzeros: the unit in which λ1 or the noise is small."""
    return PriorSettings(**target.settings["prior"]).distribution.moment(2) ** 0.5


def follows(rows: pd.DataFrame, name: str, share: float, error: Any = None) -> tuple[Verdict, str]:
    """Whether the column `name` is within `share` of `theory_NAME`, and the largest miss in words.

    `error` is the standard error, if that is not the column `NAME_se`.
    """
    theory, error = rows[f"theory_{name}"], rows[f"{name}_se"] if error is None else error
    miss = (rows[name] / theory - 1).abs().max()
    verdict = judge(rows[name], theory, share * theory, error=error)
    return verdict, f"within {miss:.1%} of the theory at {len(rows)} points"


def gaussian_shape(fit: Any) -> Verdict:
    """Whether a Kolmogorov distance is below 0.01. An empirical distribution errs by 1/(2√n)."""
    return judge(fit["kolmogorov_distance"], 0, 0.01, error=0.5 / fit["values"] ** 0.5)


def threshold_error(rows: pd.DataFrame) -> Any:
    """The error of a measured α_c, which also sits about 1/N from its limit for N → ∞."""
    return (rows.alpha_c_se**2 + 1 / rows["size"] ** 2) ** 0.5
