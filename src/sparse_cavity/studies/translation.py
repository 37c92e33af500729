"""From a problem as it is simulated to the arguments of the theory."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.ensembles import INDEPENDENT_ENTRIES
from sparse_cavity.model.matrix_spectrum import matrix_spectrum
from sparse_cavity.model.penalties import L1
from sparse_cavity.model.spectra import RowCorrelated
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.settings import EnsembleSettings

Numbers = dict[str, Array]

_ARGUMENTS = ("alpha", "rho", "lambda1", "lambda2", "sigma2", "noise_var")
_LEVELS = (np.arange(512) + 0.5) / 512  # the quantiles that stand for a smooth spectrum


def numbers_of(problems: Sequence[Problem]) -> Numbers:
    """Each number that describes a problem, as a vector over `problems`."""
    names = *_ARGUMENTS, "size", "nonzeros", "ratio"
    return {name: np.array([getattr(problem, name) for problem in problems]) for name in names}


def model_of(problem: Problem) -> dict[str, Any]:
    """The `prior` and the `penalty`. A partly known support also makes `rho` two blocks."""
    penalty = problem.penalty
    model: dict[str, Any] = {"prior": problem.prior.distribution, "penalty": penalty.function}
    if known := penalty.known_count(problem.nonzeros):
        rest = problem.size - known
        model["rho"] = Blocks(
            shares=[known / problem.size, rest / problem.size],
            densities=[1, (problem.nonzeros - known) / rest],
        )
        model["penalty"] = L1([penalty.known_weight, 1], penalty.lower, penalty.upper)
    return model


def arguments(problem: Problem, at: Numbers | None = None) -> dict[str, Any]:
    """The keywords of `predict` for `problem`, or for other numbers `at` with the same model."""
    numbers = at or numbers_of([problem])
    keywords = {name: numbers[name] for name in _ARGUMENTS} | model_of(problem)
    if not problem.ensemble.path:
        return keywords | {"singular_values": _spectrum(problem.ensemble)}
    # The theory is for columns of unit norm. Dividing H and y by theirs divides both variances.
    alpha, values, power = _measured_spectrum(problem.ensemble, problem.measurements)
    variances = {name: numbers[name] / power for name in ("sigma2", "noise_var")}
    return keywords | variances | {"alpha": alpha, "singular_values": values}


def covered(problem: Problem) -> bool:
    """Whether `arguments` describes H. Correlated columns have no generic singular vectors."""
    return not problem.ensemble.column_correlation


def _spectrum(ensemble: EnsembleSettings) -> Any:
    """`singular_values` as N → ∞. None stands for independent entries."""
    r = ensemble.row_correlation
    covariance = (1 - r**2) / (1 - 2 * r * np.cos(np.pi * _LEVELS) + r**2)  # Szegő's limit
    if ensemble.condition_number:
        return ensemble.condition_number**_LEVELS
    if ensemble.name in (*INDEPENDENT_ENTRIES, "fast_gaussian"):
        return RowCorrelated(covariance) if r else None
    return np.sqrt(covariance) if r else [1.0]


@lru_cache(maxsize=64)
def _measured_spectrum(ensemble: EnsembleSettings, rows: int) -> tuple[float, Array, float]:
    return matrix_spectrum(ensemble.matrix[:rows])
