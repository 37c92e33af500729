"""Solve each problem on one instance, and measure the answer against the signal."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.experiment import RECOVERED, Experiment, Minimisers
from sparse_cavity.simulation.instances import Instance
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.trials import Outcome
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.response import cavity_field, respond
from sparse_cavity.solvers.routes import Solver
from sparse_cavity.solvers.solution import Solution


def solutions(experiment: Experiment, instance: Instance) -> Iterator[tuple[Data, Solution]]:
    """Each problem's data and certified answer. One solver carries each answer to the next."""
    solver, drawn = Solver(experiment.solver), None
    for problem in experiment.problems:
        if drawn != (problem.measurements, problem.noise_var):
            drawn = problem.measurements, problem.noise_var
            data = Data(*instance.measure(*drawn))
        yield data, solver.solve(data, problem.objective_on(instance.signal))


def outcomes(experiment: Minimisers, _trial: int, instance: Instance) -> Iterator[Outcome]:
    """`errors` for each problem, with χ̄ and the vectors if the experiment asks for them."""
    solved = zip(experiment.problems, solutions(experiment, instance), strict=True)
    for problem, (data, solution) in solved:
        outcome = errors(solution, instance.signal)
        if experiment.solver == "cvxopt":
            outcome |= _iterate_errors(solution, instance.signal)
        if experiment.susceptibility:
            outcome["chi"] = respond(data.H, solution.x, problem.objective_on(instance.signal)).chi
        if experiment.vectors:
            outcome |= _vectors(data, problem, solution.x, instance.signal)
        yield outcome


def errors(solution: Solution, signal: Array) -> Outcome:
    """How far x̂ is from x0, in value and in support, and how it was found."""
    error, chosen, real = solution.x - signal, solution.x != 0, signal != 0
    size, nonzeros, hits = signal.size, np.count_nonzero(real), np.count_nonzero(chosen & real)
    squared, support = error @ error, np.count_nonzero(chosen)
    return {
        "mse": squared / size,
        "recovery": float(squared <= RECOVERED * (signal @ signal)),
        "rho_hat": support / size,
        "false_positive_rate": (support - hits) / (size - nonzeros or 1),
        "false_negative_rate": 1 - hits / nonzeros,
        "false_discovery_proportion": (support - hits) / (support or 1),
        "true_positive_proportion": hits / nonzeros,
        "certificate": solution.residual,
        "route": solution.route,
    }


def _iterate_errors(solution: Solution, signal: Array) -> Outcome:
    """CVXOPT's own iterate: its MSE, and its largest difference from the certified answer."""
    iterate = np.full(signal.size, np.nan) if solution.iterate is None else solution.iterate
    return {
        "cvxopt_mse": np.mean((iterate - signal) ** 2),
        "cvxopt_distance": np.abs(iterate - solution.x).max(),
    }


def _vectors(data: Data, problem: Problem, x: Array, signal: Array) -> Outcome:
    vectors = {"signal": signal, "estimate": x}
    if problem.sigma2:
        freedom = respond(data.H, x, problem.objective_on(signal)).freedom
        if freedom >= data.rows:
            raise ValueError("the fit is exact, so it has no cavity field: raise lambda1 or size")
        vectors["field"], _ = cavity_field(data, x, data.y - data.H @ x, freedom)
    return vectors
