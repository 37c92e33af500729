"""The theory's value for each thing that a sweep can measure."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors import Prior
from sparse_cavity.simulation.experiment import RECOVERED
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.recovery import recovery_probability, transition

Measure = Literal["mse", "recovery", "rho_hat", "chi", "false_positive_rate", "false_negative_rate"]
_ARGUMENTS = ("alpha", "rho", "lambda1", "lambda2", "sigma2", "noise_var")


def numbers_of(problems: Sequence[Problem]) -> dict[str, Array]:
    """Each number that describes a problem, as a vector over `problems`."""
    names = *_ARGUMENTS, "size", "nonzeros", "ratio"
    return {name: np.array([getattr(problem, name) for problem in problems]) for name in names}


def predicted(measures: Sequence[Measure], at: dict[str, Array], prior: Prior) -> dict[str, Array]:
    """The columns `theory_MEASURE`, at the parameters of `numbers_of`."""
    values = vars(predict(**{name: at[name] for name in _ARGUMENTS}, prior=prior))
    if "recovery" in measures:
        values = values | {"recovery": _recovery(at, values["mse"], prior)}
    columns = {f"theory_{name}": values[name] for name in measures}
    if "chi" in measures:
        # Without a ridge term, χ̄ on an instance is dominated by M − |support|, which must be large.
        spare = at["size"] * (at["alpha"] - values["rho_hat"])
        columns["theory_chi_applies"] = (at["lambda2"] > 0) | (spare >= 10)
    return columns


def _recovery(at: dict[str, Array], mse: Array, prior: Prior) -> Array:
    """The finite-size law where λ and the noise hardly matter, and else the N → ∞ step."""
    tolerance = RECOVERED * at["rho"] * prior.moment(2)
    size = np.round(at["size"])
    nonzeros = np.clip(np.round(at["rho"] * size), 1, size)
    centre, width = transition(size, nonzeros, at["ratio"], prior)
    just_above = np.minimum((centre + width) / size, 1 - 0.5 / size)
    settings = {name: at[name] for name in _ARGUMENTS[1:]}
    sparse = at["lambda1"] > 0
    settings["lambda1"] = np.where(sparse, at["lambda1"], 1)
    sharp = sparse & (predict(just_above, **settings, prior=prior).mse <= tolerance)
    chance = recovery_probability(size, nonzeros, np.round(at["alpha"] * size), at["ratio"], prior)
    return np.where(sharp, chance, mse <= tolerance)
