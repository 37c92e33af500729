"""Measure one picture with each random matrix, and recover it."""

from collections.abc import Iterator
from math import isqrt

from sparse_cavity.simulation.fixed import FixedPicture
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.picture import inverse_haar
from sparse_cavity.simulation.procedures.minimisers import errors, solutions
from sparse_cavity.simulation.trials import Outcome


def outcomes(experiment: FixedPicture, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """`errors` of the coefficients. The basis is orthonormal, so the MSE is also the pixels'."""
    side = isqrt(experiment.first.size)
    for _, solution in solutions(experiment, instance):
        outcome = errors(solution, instance.signal)
        if experiment.pixels:
            outcome["pixels"] = inverse_haar(solution.x.reshape(side, side)).ravel()
        yield outcome
