"""Run an experiment on one instance, and measure the outcome at each of its points."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.simulation.experiment import RECOVERED, Experiment, Point
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.thermal import thermal_averages
from sparse_cavity.simulation.threshold import search
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import cavity_field, respond
from sparse_cavity.solvers.routes import Solver
from sparse_cavity.solvers.solution import Solution

Outcome = dict[str, Any]


def run_trial(
    experiment: Experiment, trial: int, instance: Instance | None = None
) -> dict[str, Array]:
    """Each measure, with a row for each point. A failure names the trial and the point."""
    instance = instance or experiment.family.instance(trial)
    kinds = {"threshold": _thresholds, "thermal": _thermal}
    outcomes: list[Outcome] = []
    try:
        for outcome in kinds.get(experiment.kind, _minimisers)(experiment, trial, instance):
            outcomes.append(outcome)
    except (ConvergenceError, ValueError) as error:
        point = experiment.points[len(outcomes)]
        raise ConvergenceError(f"trial {trial} failed at {point}: {error}") from error
    return {name: np.array([outcome[name] for outcome in outcomes], float) for name in outcomes[0]}


def _minimisers(experiment: Experiment, _trial: int, instance: Instance) -> Iterator[Outcome]:
    solver, problem = Solver(experiment.solver), None
    for point in experiment.points:
        if problem != (point.measurements, point.noise_var):
            problem = point.measurements, point.noise_var
            data = Data(*instance.problem(*problem))
        solution = solver.solve(data, point.objective)
        outcome = _errors(solution, instance.signal)
        if experiment.kind == "response":
            outcome["chi"] = respond(data.H, solution.x, point.objective).chi
        if experiment.kind == "vectors":
            outcome |= _vectors(data, point, solution.x, instance.signal)
        yield outcome


def _errors(solution: Solution, signal: Array) -> Outcome:
    error, chosen, real = solution.x - signal, solution.x != 0, signal != 0
    size, nonzeros, hits = signal.size, np.count_nonzero(real), np.count_nonzero(chosen & real)
    squared, support = error @ error, np.count_nonzero(chosen)
    return {
        "mse": squared / size,
        "recovery": squared <= RECOVERED * (signal @ signal),
        "rho_hat": support / size,
        "false_positive_rate": (support - hits) / (size - nonzeros or 1),
        "false_negative_rate": 1 - hits / nonzeros,
        "certificate": solution.residual,
    }


def _vectors(data: Data, point: Point, x: Array, signal: Array) -> Outcome:
    vectors = {"signal": signal, "estimate": x}
    if point.sigma2:
        freedom = respond(data.H, x, point.objective).freedom
        if freedom >= data.rows:
            raise ValueError("the fit is exact, so it has no cavity field: raise lambda1 or size")
        vectors["field"], _ = cavity_field(data, x, data.y - data.H @ x, freedom)
    return vectors


def _thresholds(experiment: Experiment, _trial: int, instance: Instance) -> Iterator[Outcome]:
    for point in experiment.points:
        rows, worst = search(instance.matrix, instance.signal, point.objective, experiment.solver)
        yield {"critical_measurements": rows, "certificate": worst}


def _thermal(experiment: Experiment, trial: int, instance: Instance) -> Iterator[Outcome]:
    for point in experiment.points:
        assert point.beta is not None
        H, y = instance.problem(point.measurements, point.noise_var)
        rng = experiment.family.generator(trial, "sampler")
        q, delta_q = thermal_averages(
            H, y, instance.signal, point.objective, point.beta, experiment.sweeps, rng
        )
        yield {"q": q, "delta_q": delta_q}
