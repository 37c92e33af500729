"""The two cavity steps, carried out on one instance: remove a node, and solve again.

As in the thesis, u = x − x0, and removing the variable a holds it at u_a = 0.
"""

from collections.abc import Iterator

import numpy as np
from scipy import linalg

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.simulation.cavities import Removals
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.trials import Outcome, stacked
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import respond
from sparse_cavity.solvers.routes import Solver


class _Systems:
    """Solves parts of one instance, each from nothing, and keeps their worst certificate."""

    def __init__(self, experiment: Removals) -> None:
        self.method, self.objective = experiment.solver, experiment.first.objective
        self.certificate = 0.0

    def solve(self, H: Array, y: Array) -> Array:
        solution = Solver(self.method).solve(Data(H, y), self.objective)
        self.certificate = max(self.certificate, solution.residual)
        return solution.x


def outcomes(experiment: Removals, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """The whole system's `estimate` and `chi`, and what each removal measures."""
    problem, systems, signal = experiment.first, _Systems(experiment), instance.signal
    H, y = instance.measure(problem.measurements, problem.noise_var)
    x = systems.solve(H, y)
    typical = np.sqrt(np.mean((x - signal) ** 2))
    first, second = [], []
    for a, column in enumerate(H.T):
        others, target = np.delete(H, a, axis=1), y - column * signal[a]
        cavity = systems.solve(others, target)
        first.append(_first_step(systems, others, target, column, cavity, typical))
        if a < experiment.variables:  # the support is random, so the first are as good as any
            second.append(_second_step(systems, others, target, column, cavity))
    whole = {"signal": signal, "estimate": x, "chi": respond(H, x, systems.objective).chi}
    yield whole | stacked(first) | stacked(second) | {"certificate": systems.certificate}


def _first_step(
    systems: _Systems, others: Array, target: Array, column: Array, cavity: Array, shift: float
) -> Outcome:
    """What the (N − 1, M) system does to u_a, as it is held at 0 and then at `shift`.

    `force` is −∂E/∂u_a at 0, and `stiffness` is how fast it falls: the measured 1/σ_eff².
    """
    moved = target - column * shift
    residuals = np.array([target - others @ cavity, moved - others @ systems.solve(others, moved)])
    at_zero, at_shift = residuals @ column / systems.objective.sigma2
    return {
        "force": at_zero,
        "stiffness": (at_zero - at_shift) / shift,
        "stiffness_4_23": _stiffness_4_23(others[:, cavity != 0], column, systems.objective),
    }


def _stiffness_4_23(support: Array, column: Array, objective: Objective) -> float:
    """Eq. 4.23 with the cavity system's own χ. It keeps h_a·h_a, which the thesis sets to 1."""
    hessian = support.T @ support / objective.sigma2 + objective.lambda2 * np.eye(support.shape[1])
    overlaps = column @ support
    reaction = overlaps @ linalg.solve(hessian, overlaps, assume_a="pos")
    return (column @ column - reaction / objective.sigma2) / objective.sigma2


def _second_step(
    systems: _Systems, others: Array, target: Array, column: Array, cavity: Array
) -> Outcome:
    """Each measurement's misfit: v_i with it in the system, and v′_i with it removed."""
    left_out = np.array(
        [
            row @ systems.solve(np.delete(others, i, axis=0), np.delete(target, i)) - target[i]
            for i, row in enumerate(others)
        ]
    )
    return {
        "misfit": others @ cavity - target,
        "misfit_left_out": left_out,
        "field_4_39": -column @ left_out,
    }
