"""Random instances. Each comes from the root seed, its own parameters and its trial number."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.ensembles import ENSEMBLES, correlate
from sparse_cavity.model.settings import Settings
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.settings import EnsembleSettings, PriorSettings

_STREAMS = ("matrix", "signal", "noise", "sampler")
STORED_MEGABYTES = 32  # of one part of a batch; a larger one is drawn again from its seeds


@dataclass(frozen=True)
class Instance:
    """The random parts of one trial. They serve every α and every noise level."""

    ensemble: EnsembleSettings
    matrix: Array
    """Rows with entries of variance 1. For a transform, its signs above its frequencies."""
    signal: Array
    noise: Array
    """One standard normal for each row."""

    def design(self, measurements: int, *, as_drawn: bool = False) -> Any:
        """H from the first rows: an array, a sparse matrix or a `PartialTransform`.

        A transform is applied faster with its rows sorted. `as_drawn` leaves them in their random
        order, so that the first of them are a smaller matrix of the same kind.
        """
        if self.ensemble.path:
            return self.ensemble.matrix[:measurements]
        if self.ensemble.fast:
            # Designs are compiled, and planning a run should not have to load them.
            from sparse_cavity.designs.transform import PartialTransform

            signs, frequencies = self.matrix
            values = self.ensemble.singular_values(measurements, signs.size)
            order = np.arange(measurements) if as_drawn else np.argsort(frequencies[:measurements])
            return PartialTransform(signs, frequencies[order], values[order])
        return self.matrix[:measurements] * measurements**-0.5

    def measure(self, measurements: int, noise_var: float = 0.0) -> tuple[Any, Array]:
        """H and y = Hx0 + ζ from the first rows."""
        H = self.design(measurements)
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
        """The random numbers of one trial for its matrix, signal, noise or sampler."""
        sequence = np.random.SeedSequence(self._entropy, spawn_key=(trial, _STREAMS.index(stream)))
        return np.random.default_rng(sequence)

    @cached_property
    def _entropy(self) -> int:
        # Defaults are left out, so that a new optional setting changes nobody's instances.
        ignored: Any = {"rows": True, "ensemble": {"path", "digest"}}
        identity = self.model_dump(mode="json", exclude=ignored, exclude_defaults=True)
        return int.from_bytes(sha256(json.dumps(identity, sort_keys=True).encode()).digest())

    def matrix(self, trial: int) -> Array:
        """`Instance.matrix`. It is empty for a user's own H, which no trial changes."""
        ensemble, rng = self.ensemble, self.generator(trial, "matrix")
        if ensemble.path:
            return np.empty((0, 0))
        if ensemble.fast:
            return np.stack([rng.choice([-1, 1], self.size), rng.permutation(self.size)])
        matrix = ENSEMBLES[ensemble.name](rng, self.rows, self.size)
        return correlate(matrix, ensemble.row_correlation, ensemble.column_correlation)

    def signal(self, trial: int) -> Array:
        """x0, with exactly K nonzeros in random places."""
        rng, signal = self.generator(trial, "signal"), np.zeros(self.size)
        support = rng.choice(self.size, self.nonzeros, replace=False)
        signal[support] = self.prior.draw(rng, self.nonzeros)
        return signal

    def noise(self, trial: int) -> Array:
        """`Instance.noise`."""
        return self.generator(trial, "noise").standard_normal(self.rows)

    def store(self, trials: range) -> dict[str, Array]:
        """The parts of some instances that are small enough to keep, with an entry for each."""
        entries = {"signal": self.size, "noise": self.rows, "matrix": self.rows * self.size}
        return {
            part: np.array([getattr(self, part)(trial) for trial in trials])
            for part, count in entries.items()
            if 8e-6 * count * len(trials) <= STORED_MEGABYTES
        }

    def instance(self, trial: int, stored: Mapping[str, Array] | None = None) -> Instance:
        """One trial's instance. The parts that are not in `stored` are drawn."""
        parts = dict(stored or {})
        for part in {"matrix", "signal", "noise"} - parts.keys():
            parts[part] = getattr(self, part)(trial)
        return Instance(self.ensemble, **parts)
