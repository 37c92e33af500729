"""Solve each problem with a deterministic matrix. Only the signal and the noise are drawn."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import isqrt

import numpy as np

from sparse_cavity.model.arguments import Indices
from sparse_cavity.simulation.fixed import FixedRows
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.procedures import minimisers
from sparse_cavity.simulation.trials import Outcome


def outcomes(experiment: FixedRows, trial: int, instance: Instance) -> Iterator[Outcome]:
    """Those of `Minimisers`, with every sign +1 and the frequencies in a fixed order."""
    size = experiment.first.size
    frequencies = inverses(size) if experiment.rows == "inverses" else np.arange(size)
    fixed = replace(instance, matrix=np.stack([np.ones(size, int), frequencies]))
    return minimisers.outcomes(experiment, trial, fixed)


def inverses(size: int) -> Indices:
    """The numbers below `size`, ordered as 1/1, 1/2, ... modulo the next prime, and 0 last.

    Any first part of them is spread evenly, with no period, so the columns are nearly orthogonal.
    """
    prime = next(n for n in count(max(size, 2)) if all(n % d for d in range(2, isqrt(n) + 1)))
    ordered = np.array([*(pow(j, -1, prime) for j in range(1, prime)), 0])
    return ordered[ordered < size]
