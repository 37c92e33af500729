"""What to do with each instance of a family. Describing it needs no solver."""

from typing import Literal, NamedTuple

from sparse_cavity.model.objective import Objective
from sparse_cavity.model.settings import Settings, SolverName
from sparse_cavity.simulation.instances import Family

# A signal counts as recovered if ‖x̂ − x0‖² is at most this share of ‖x0‖².
RECOVERED = 1e-6


class Point(Settings):
    measurements: int
    lambda1: float
    lambda2: float = 0.0
    sigma2: float = 1.0
    noise_var: float = 0.0
    beta: float | None = None

    @property
    def objective(self) -> Objective:
        return Objective(self.lambda1, self.lambda2, self.sigma2)


class Experiment(Settings):
    kind: Literal["errors", "response", "vectors", "threshold", "thermal"]
    family: Family
    points: tuple[Point, ...]
    solver: SolverName = "auto"
    sweeps: int = 0
    """Of the sampler, in a thermal experiment."""


class Run(NamedTuple):
    experiment: Experiment
    trials: int
