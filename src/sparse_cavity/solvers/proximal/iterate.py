"""What the iterative methods share: the form of a step, a scale for steps, and a test of stalls."""

from typing import NamedTuple

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.certificate import Certificate
from sparse_cavity.solvers.problem import Data

_DIVERGED = 1e3


class Iterate(NamedTuple):
    """One step of a method. Its arrays may be overwritten by the next step."""

    x: Array
    dual: Array
    change: float = 0.0
    """Falls in proportion to the error, in any unit. Zero asks for the certificate at once."""
    cost: float = 0.0
    """The time that the step took, in the unit of `Design.cost`."""
    step: float = 0.0
    """The proximal step of message passing, from which a nearby problem can start."""
    check: Certificate | None = None
    """The certificate of x and the dual, if the method needed it anyway."""


class Stall:
    """Notices an error that has not fallen by a tenth in `patience` steps plus half of all."""

    def __init__(self, patience: int) -> None:
        self._patience, self._steps, self._last, self._record = patience, 0, 0, np.inf

    def diverged(self, error: float) -> bool:
        """Whether `error` is so far above the least one that the iterate is best forgotten."""
        return not error <= _DIVERGED * self._record

    def __call__(self, error: float) -> bool:
        """Record the next error, and say whether the method has stalled or diverged."""
        self._steps += 1
        if error < 0.9 * self._record:
            self._last, self._record = self._steps, error
        return not error < np.inf or self._steps > 2 * self._last + self._patience


def natural_step(objective: Objective, w: Array, metric: Array | float = 1.0) -> float:
    """A t for which the proximal map, at the step t·metric, removes about half of `w`.

    It is the ratio of the scale of x to that of the penalty's gradient, and 0 if there is none.
    """
    size = float(np.linalg.norm(w))
    typical = size / np.sqrt(w.size)
    force = objective.lambda1 + objective.lambda2 * typical
    if not (size and force):
        return 0.0
    step = typical / force / float(np.mean(metric))
    for _ in range(3):
        removed = float(np.linalg.norm(w - objective.prox(w, step * metric))) / size
        if not removed or 0.4 < removed < 0.9:
            break
        step *= 0.6 / removed if removed < 0.9 else 0.1
    return step


def column_metric(data: Data) -> Array | float:
    """1/‖column‖², the step for each variable that undoes its units. A number if all are equal."""
    norms = np.where(data.norms > 0, data.norms, data.unit or 1.0)
    return float(norms[0] ** -2) if (norms == norms[0]).all() else norms**-2


def rough_signal(data: Data, metric: Array | float) -> Array:
    """The multiple of metric·Hᵀy that fits y best, scaled up as if H had independent entries."""
    direction = metric * data.correlation
    fit = data.design @ direction
    return direction * (data.y_norm**2 / (fit @ data.y)) if data.peak else direction
