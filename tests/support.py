"""What several test modules share."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

import sparse_cavity as sc

ROOT = Path(__file__).parents[1]
PRIORS = [
    sc.Gaussian(0.7),
    sc.Laplace(1.3),
    sc.Uniform(2),
    sc.Rademacher(0.5),
    sc.PowerLaw(-0.6),
    sc.PowerLaw(2.5, scale=3),
    sc.Empirical(np.random.default_rng(0).standard_t(5, 3000), scale=0.8),
]


class Hinge(sc.Penalty):
    """A user's own penalty, which is not symmetric."""

    def value(self, x):
        return np.maximum(x, -0.3 * x)

    def prox(self, w, step):
        return w - np.clip(w, -0.3 * step, step)


class Berhu(sc.Penalty):
    """A user's own penalty with several kinks: |x| up to 1, and (x² + 1)/2 beyond."""

    def value(self, x):
        return np.where(np.abs(x) <= 1, np.abs(x), (x**2 + 1) / 2)

    def prox(self, w, step):
        return np.where(np.abs(w) <= 1 + step, w - np.clip(w, -step, step), w / (1 + step))


PENALTIES = [
    sc.L1(),
    sc.L1(lower=0),
    sc.L1(0.5, lower=-0.4, upper=1.2),
    sc.Lp(1.2),
    sc.Lp(1.5),
    sc.Lp(2),
    sc.Huber(0.3),
    Hinge(),
    Berhu(),
]


def from_prox_alone(penalty):
    """The same penalty as a user would write it, so that every default is at work."""
    methods = {"value": staticmethod(penalty.value), "prox": staticmethod(penalty.prox)}
    return type("Bare", (sc.Penalty,), methods)()


def decades(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


def instance(rng, rows, size, nonzeros, noise_var=0.0, prior=None):
    """H, y and x0, drawn without the package's own simulation code."""
    H, signal = rng.standard_normal((rows, size)) / np.sqrt(rows), np.zeros(size)
    values = prior.sample(rng, nonzeros) if prior else rng.standard_normal(nonzeros)
    signal[rng.choice(size, nonzeros, replace=False)] = values
    return H, H @ signal + np.sqrt(noise_var) * rng.standard_normal(rows), signal


def assert_mean_near(samples, expected, bias):
    """Within four standard errors, plus the share `bias` that finite N is allowed."""
    samples = np.asarray(samples, float)
    error = samples.std(axis=0, ddof=1) / np.sqrt(len(samples))
    np.testing.assert_array_less(
        np.abs(samples.mean(axis=0) - expected), 4 * error + bias * np.abs(expected)
    )
