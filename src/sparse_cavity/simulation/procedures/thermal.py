"""Thermal averages over exp(−β × objective) on one instance: exact for ridge, sampled for ℓ1."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.simulation.experiment import Thermal
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.trials import Outcome


def outcomes(experiment: Thermal, trial: int, instance: Instance) -> Iterator[Outcome]:
    """`q` and `delta_q` for each problem, with an entry for each β."""
    for problem in experiment.problems:
        H, y = instance.measure(problem.measurements, problem.noise_var)
        averages = []
        for beta in experiment.betas:
            rng = experiment.family.generator(trial, "sampler")
            settings = problem.objective, beta, experiment.sweeps, rng
            averages.append(thermal_averages(H, y, instance.signal, *settings))
        yield dict(zip(("q", "delta_q"), np.transpose(averages), strict=True))


def thermal_averages(
    H: Array,
    y: Array,
    signal: Array,
    objective: Objective,
    beta: float,
    sweeps: int,
    rng: np.random.Generator,
) -> tuple[float, float]:
    """q = ⟨u⟩² and ΔQ = ⟨u²⟩ − ⟨u⟩², averaged over the variables (Eq. 3.25)."""
    precision = beta * (H.T @ H / objective.sigma2 + objective.lambda2 * np.eye(signal.size))
    source = beta * (y @ H) / objective.sigma2
    if not objective.lambda1:
        covariance = linalg.inv(precision)
        return np.mean((covariance @ source - signal) ** 2), np.mean(covariance.diagonal())
    # The product of two independent chains' means has no bias from the sampling noise.
    chains = [
        _gibbs(precision, source, beta * objective.lambda1, sweeps, rng) - signal for _ in "ab"
    ]
    q = np.mean(chains[0].mean(axis=0) * chains[1].mean(axis=0))
    return q, np.mean(np.square(chains)) - q


def _gibbs(
    precision: Array, source: Array, rate: float, sweeps: int, rng: np.random.Generator
) -> Array:
    """Park and Casella's sampler: exp(−rate·|x|) is a scale mixture of Gaussians."""
    warm_up = sweeps // 3
    draws, extra = np.empty((warm_up + sweeps, source.size)), np.full(source.size, rate)
    for draw in draws:
        factor = np.linalg.cholesky(precision + np.diag(extra))
        white = linalg.solve_triangular(factor, source, lower=True, check_finite=False)
        white += rng.standard_normal(source.size)
        draw[:] = linalg.solve_triangular(factor.T, white, check_finite=False)
        extra = rng.wald(rate / np.abs(draw), rate**2)
    return draws[warm_up:]
