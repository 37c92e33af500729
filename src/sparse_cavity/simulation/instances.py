"""Random instances. Each comes from the root seed, its own parameters and its trial number."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.ensembles import ENSEMBLES, correlate
from sparse_cavity.model.settings import Settings
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.settings import EnsembleSettings, PriorSettings

_STREAMS = ("matrix", "signal", "noise", "sampler")


@dataclass(frozen=True)
class Instance:
    matrix: Array
    """Rows with entries of variance 1."""
    signal: Array
    noise: Array
    """One standard normal for each row."""

    def measure(self, measurements: int, noise_var: float = 0.0) -> tuple[Array, Array]:
        """H and y from the first rows. One instance serves every α and every noise level."""
        H = self.matrix[:measurements] * measurements**-0.5
        return H, H @ self.signal + noise_var**0.5 * self.noise[:measurements]


class Family(Settings):
    """The instances that differ only in their trial number."""

    seed: int
    size: int
    nonzeros: int
    prior: PriorSettings = PriorSettings()
    ensemble: EnsembleSettings = EnsembleSettings()
    rows: int
    """How many are drawn. More rows extend an instance and leave the first ones as they are."""

    @classmethod
    def of(cls, problem: Problem, seed: int) -> "Family":
        """The instances of `problem`, which also serve it with fewer rows or another objective."""
        drawn = problem.values_of("size", "nonzeros", "prior", "ensemble")
        return cls(seed=seed, rows=problem.measurements, **drawn)

    def generator(self, trial: int, stream: str) -> np.random.Generator:
        sequence = np.random.SeedSequence(self._entropy, spawn_key=(trial, _STREAMS.index(stream)))
        return np.random.default_rng(sequence)

    @cached_property
    def _entropy(self) -> int:
        # Defaults are left out, so that a new optional setting changes nobody's instances.
        identity = self.model_dump(mode="json", exclude={"rows"}, exclude_defaults=True)
        return int.from_bytes(sha256(json.dumps(identity, sort_keys=True).encode()).digest())

    def matrix(self, trial: int) -> Array:
        ensemble = self.ensemble
        matrix = ENSEMBLES[ensemble.name](self.generator(trial, "matrix"), self.rows, self.size)
        return correlate(matrix, ensemble.row_correlation, ensemble.column_correlation)

    def signal(self, trial: int) -> Array:
        rng, signal = self.generator(trial, "signal"), np.zeros(self.size)
        support = rng.choice(self.size, self.nonzeros, replace=False)
        signal[support] = self.prior.distribution.sample(rng, self.nonzeros)
        return signal

    def noise(self, trial: int) -> Array:
        return self.generator(trial, "noise").standard_normal(self.rows)

    def instance(self, trial: int) -> Instance:
        return Instance(self.matrix(trial), self.signal(trial), self.noise(trial))
