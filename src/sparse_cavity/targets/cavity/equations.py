"""The two sides of each equation of chapter 4, from the measurements on some instances.

Every array has a row for each trial. χ̄ and q are each instance's own, so the fixed point of
Proposition 1 plays no part.
"""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.problem import Problem


class Sides(NamedTuple):
    """What was measured, and what an equation gives for it."""

    measured: Array
    predicted: Array

    def moments(self) -> Array:
        """For each trial: Σ measured·predicted, Σ predicted² and Σ (measured − predicted)²."""
        products = self.measured * self.predicted, self.predicted**2, np.subtract(*self) ** 2
        return np.stack([product.sum(axis=1) for product in products], axis=1)


def effective_variance(problem: Problem, chi: Array) -> Array:
    """σ_eff² = σ² + χ̄/α (Eq. 4.25), as a column."""
    return problem.sigma2 + chi[:, None] / problem.alpha


def of_removals(problem: Problem, found: dict[str, Array]) -> dict[str, Sides]:
    """By equation, from the outcomes of `Removals`."""
    variance, signal = effective_variance(problem, found["chi"]), found["signal"]
    field, error = variance * found["force"], found["estimate"] - signal
    misfit, left_out = (found[name].reshape(len(signal), -1) for name in _MISFITS)
    return {
        "Eq. 4.23": Sides(found["stiffness"], found["stiffness_4_23"]),
        "Eq. 4.25": Sides(found["stiffness"], np.broadcast_to(1 / variance, signal.shape)),
        "Eq. 4.37": Sides(misfit, left_out * problem.sigma2 / variance),
        "Eq. 4.39": Sides(field[:, : found["field_4_39"].shape[1]], found["field_4_39"]),
        "Eq. 4.40": Sides(_mean(field**2), problem.noise_var + _mean(error**2) / problem.alpha),
        "Eq. 4.41": Sides(error, problem.objective.prox(signal + field, variance) - signal),
    }


def of_responses(problem: Problem, found: dict[str, Array]) -> dict[str, Sides]:
    """By equation, from the outcomes of `Responses`. Eq. 4.14 is taken on its diagonal."""
    local, coupled = found["local_chi"], found["coupled_chi"]
    variance = effective_variance(problem, local.mean(axis=1))
    averaged = 1 / (found["curvature"] + 1 / variance)
    return {
        "Eq. 4.12": Sides(local, averaged),
        "Eq. 4.14": Sides(coupled, averaged / variance),
        "Eq. 4.15": Sides(_mean(coupled), _mean(local) / variance),
    }


_MISFITS = "misfit", "misfit_left_out"


def _mean(values: Array) -> Array:
    return values.mean(axis=1, keepdims=True)
