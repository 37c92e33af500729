"""The susceptibility matrix χ = (HᵀH/σ² + W)⁻¹ of Eq. 4.8, on one instance."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg

from sparse_cavity.simulation.cavities import Responses
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.procedures.minimisers import solutions
from sparse_cavity.simulation.trials import Outcome
from sparse_cavity.solvers.response import curvature


def outcomes(experiment: Responses, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """The diagonals of W, χ and HᵀHχ/σ², and the root mean square of χ off its diagonal.

    At a kink W is infinite, and that variable's row and column of χ are zero and not counted.
    """
    objective = experiment.first.objective
    for data, solution in solutions(experiment, instance):
        curvatures = curvature(objective, solution.x)
        free = np.isfinite(curvatures)
        coupling = data.H[:, free].T @ data.H[:, free] / objective.sigma2
        chi = linalg.inv(coupling + np.diag(curvatures[free]))
        local, coupled = np.zeros((2, data.size))
        local[free], coupled[free] = chi.diagonal(), np.einsum("ab,ba->a", coupling, chi)
        pairs = chi[np.triu_indices_from(chi, 1)]
        yield {
            "curvature": curvatures,
            "local_chi": local,
            "coupled_chi": coupled,
            "off_diagonal": np.sqrt(pairs @ pairs / max(pairs.size, 1)),
            "certificate": solution.residual,
        }
