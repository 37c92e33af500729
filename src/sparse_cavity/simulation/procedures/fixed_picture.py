"""Measure one picture with each random matrix, and recover it."""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from sparse_cavity.simulation.fixed import FixedPicture
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.picture import haar, inverse_haar, scene
from sparse_cavity.simulation.procedures.minimisers import errors, solutions
from sparse_cavity.simulation.trials import Outcome


def outcomes(experiment: FixedPicture, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """`errors` of the coefficients. The basis is orthonormal, so the MSE is also the pixels'."""
    side = isqrt(experiment.first.size)
    signal = haar(scene(side)).ravel()
    for _, solution in solutions(experiment, replace(instance, signal=signal)):
        outcome = errors(solution, signal)
        if experiment.pixels:
            outcome["pixels"] = inverse_haar(solution.x.reshape(side, side)).ravel()
        yield outcome
