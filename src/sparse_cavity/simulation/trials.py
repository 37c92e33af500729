"""Run an experiment on one instance."""

from importlib import import_module
from typing import Any

import numpy as np

from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.instances import Instance

Outcome = dict[str, Any]


def run_trial(
    experiment: Experiment, trial: int, instance: Instance | None = None
) -> dict[str, np.ndarray]:
    """Each measure, with a row for each problem. A failure names the trial and the problem."""
    instance = instance or experiment.instance(trial)
    outcomes: list[Outcome] = []
    try:
        for outcome in import_module(experiment.procedure).outcomes(experiment, trial, instance):
            outcomes.append(outcome)
    except (ConvergenceError, ValueError) as error:
        problem = experiment.problems[len(outcomes)]
        raise ConvergenceError(f"trial {trial} failed at {problem}: {error}") from error
    return stacked(outcomes)


def stacked(outcomes: list[Outcome]) -> dict[str, np.ndarray]:
    """Each measure as one array, whose first axis runs over `outcomes`."""
    return {name: np.array([outcome[name] for outcome in outcomes]) for name in outcomes[0]}
