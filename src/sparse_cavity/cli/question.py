"""The signal and the matrix that the theory's commands are asked about."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array, fraction, non_negative
from sparse_cavity.model.named_priors import prior_named
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1
from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.population import blocks_of

# The theory is doubted where it misses the planted solves by this factor and these standard
# errors, unless both errors are below this share of the signal's power.
_DOUBT_FACTOR, _DOUBT_ERRORS, _EXACT = 1.3, 3, 1e-9


@dataclass(frozen=True)
class Signal:
    """The law of the nonzeros, the penalty, and the user's own scaled samples, if any."""

    prior: Prior
    penalty: L1
    samples: Array | None

    def own(self, size: int | None) -> Array | None:
        """The samples, if they are a whole signal of `size` entries."""
        return self.samples if self.samples is not None and self.samples.size == size else None

    def keywords(self, rho: float | None, size: int | None = None) -> dict[str, Any]:
        """The theory's `rho`, `prior` and `penalty`. A whole signal sets its own densities."""
        penalty, size = self.penalty, size or self.penalty.size
        if size:
            penalty.require_size(size)
        own = self.own(size)
        if own is not None:
            counted = np.count_nonzero(own)
            if rho is not None and abs(rho * own.size - counted) > 1:
                raise ValueError(
                    f"--samples is a whole signal with {counted} nonzeros among {own.size} "
                    "entries: leave out --rho or --nonzeros, which disagrees with it"
                )
            blocks, penalty = blocks_of(own, penalty)
            return {"rho": blocks, "prior": self.prior, "penalty": penalty}
        if rho is None:
            whole = f", or a whole signal of {size} entries as --samples" if size else ""
            raise ValueError(f"give --rho{whole}")
        return {"rho": rho, "prior": self.prior, "penalty": penalty}

    def assumptions(self) -> dict[str, str]:
        """What the theory took for granted about weights and bounds, for the output."""
        if self.penalty.plain:
            return {}
        stated = {"penalty": repr(self.penalty), "prior": repr(self.prior)}
        if self.penalty.size:
            alike = "density and sizes" if self.own(self.penalty.size) is None else "sizes"
            stated["assumes"] = f"the nonzeros' {alike} do not depend on the weights or bounds"
        return stated


def read_signal(
    name: str | None, scale: float, gamma: float | None, samples: Path | None, penalty: L1
) -> Signal:
    """The signal that the options describe. Where x ≥ 0, a named prior is folded to be so too."""
    values = None
    if samples:
        from sparse_cavity.files.arrays import read_samples

        values = read_samples(samples)
    name = name or ("empirical" if samples else "gaussian")
    folded = not samples and bool((penalty.lower >= 0).all())
    prior = prior_named(name, scale, gamma, values, positive=folded)
    return Signal(prior, penalty, None if values is None else scale * values)


class Measurement:
    """A signal measured with a Gaussian matrix of a given α, or with the matrix in a file.

    Attributes
    ----------
    alpha : float
        M/N, or for a file its rank over N.
    keywords : dict
        Those of `predict` and `tune`, but for α and the weights. The theory's columns have unit
        norm, so σ² and σ_ζ² are divided by the mean square norm of the user's.
    """

    def __init__(
        self,
        signal: Signal,
        alpha: float | None,
        matrix: Path | None,
        rho: float | None,
        sigma2: float,
        noise_var: float,
    ) -> None:
        if (alpha is None) == (matrix is None):
            raise ValueError("give --alpha or --matrix" + (", not both" if matrix else ""))
        non_negative("sigma2", sigma2)
        non_negative("noise_var", noise_var)
        self._signal, self._rho, self._sigma2, self._noise_var = signal, rho, sigma2, noise_var
        self.alpha, self._H, singular_values, power = alpha or 0.0, None, None, 1.0
        if matrix:
            from sparse_cavity.files.arrays import read_matrix
            from sparse_cavity.model.matrix_spectrum import matrix_spectrum

            self._H = read_matrix(matrix)
            self.keywords = signal.keywords(rho, self._H.shape[1])
            self.alpha, singular_values, power = matrix_spectrum(self._H)
        else:
            self.keywords = signal.keywords(rho)
        scaled = {"sigma2": sigma2 / power, "noise_var": noise_var / power}
        self.keywords |= scaled | {"singular_values": singular_values}

    def check(
        self, predicted: float, lambda1: float, lambda2: float, trials: int
    ) -> dict[str, Any]:
        """For a user's matrix, the error of planted solves beside the `predicted` one."""
        if self._H is None:
            return {}
        from sparse_cavity.simulation.planted import planted_errors

        size, prior = self._H.shape[1], self._signal.prior
        own = self._signal.own(size)
        rho = np.mean(own != 0) if own is not None else fraction("rho", self._rho or 0)
        nonzeros = max(round(float(rho) * size), 1)

        def draw(rng: np.random.Generator) -> Array:
            if own is not None:
                return own
            return rng.permutation(np.pad(prior.stratified(rng, nonzeros), (0, size - nonzeros)))

        trials = 1 if own is not None and not self._noise_var else trials
        objective = Objective(lambda1, lambda2, self._sigma2, self._signal.penalty)
        errors = planted_errors(self._H, draw, objective, self._noise_var, trials)
        mean, error = errors.mean(), errors.std(ddof=1) / np.sqrt(trials) if trials > 1 else 0.0
        least, most = sorted((mean, predicted))
        floor = max(_DOUBT_FACTOR * least, least + _DOUBT_ERRORS * error)
        doubted = most > max(floor, _EXACT * rho * prior.moment(2))
        caution = "the theory misses this matrix and signal: trust planted_mse"
        return {
            "alpha": self.alpha,
            "planted_mse": mean,
            "planted_mse_se": error,
            "planted": "your signal" if own is not None else "random signals",
            "planted_solves": trials,
            "caution": caution if doubted else None,
        }
