"""Set CVXOPT's uncertified answer beside the certified one, on the same instance."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.procedures.minimisers import errors, solutions
from sparse_cavity.simulation.trials import Outcome
from sparse_cavity.solvers.stock import uncertified_qp


def outcomes(experiment: Experiment, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """The certified answer's `errors`, and the other's MSE, distance from it and status."""
    solved = zip(experiment.problems, solutions(experiment, instance), strict=True)
    for problem, (data, solution) in solved:
        x, status = uncertified_qp(data.H, data.y, problem.lambda1, problem.lambda2)
        yield errors(solution, instance.signal) | {
            "uncertified_mse": np.mean((x - instance.signal) ** 2),
            "distance": np.abs(x - solution.x).max(),
            "called_optimal": float(status == "optimal"),
        }
