"""The fewest rows of a matrix that recover a signal. More rows never undo a recovery."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.designs.convert import as_design
from sparse_cavity.model.arguments import Array, finite
from sparse_cavity.model.methods import Method
from sparse_cavity.model.objective import Objective
from sparse_cavity.simulation.experiment import Thresholds
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.trials import Outcome
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.routes import Solver


def outcomes(experiment: Thresholds, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """The critical M of each problem, and the worst certificate on the way to it."""
    for problem in experiment.problems:
        design = instance.design(problem.measurements, as_drawn=True)
        objective = problem.objective_on(instance.signal)
        matrix = as_design(design).columns(np.arange(problem.size))
        rows, worst = search(matrix, instance.signal, objective, experiment.solver)
        yield {"critical_measurements": rows, "certificate": worst}


def critical_measurements(
    H: ArrayLike, signal: ArrayLike, ratio: float = 0.0, method: Method = "auto"
) -> int:
    """The least M for which y = H[:M]·signal gives the signal back, or one more than H has."""
    matrix, vector = finite("H", H), finite("signal", signal)
    if matrix.ndim != 2 or vector.shape != matrix.shape[1:] or not vector.any():
        raise ValueError("signal must be nonzero, with one entry for each column of the matrix H")
    return search(matrix, vector, Objective(1.0, ratio, 0.0), method)[0]


def search(matrix: Array, signal: Array, objective: Objective, method: Method) -> tuple[int, float]:
    """The critical M by bisection, and the worst certificate on the way."""
    # Recovery depends on x0 only through sign(x0)·(λ1 + λ2|x0|). Lifting the tiniest entries
    # hardly moves that, and keeps the loss of one from hiding under the tolerance.
    least = 1e-4 * np.abs(signal).max()
    lifted = np.sign(signal) * np.maximum(np.abs(signal), least)
    y = matrix @ lifted
    failing, recovering, worst = 0, len(matrix) + 1, 0.0
    while recovering - failing > 1:
        rows = (failing + recovering) // 2
        solution = Solver(method).solve(Data(matrix[:rows], y[:rows]), objective)
        worst = max(worst, solution.residual)
        if np.abs(solution.x - lifted).max() < 1e-5 * least:
            recovering = rows
        else:
            failing = rows
    return recovering, worst
