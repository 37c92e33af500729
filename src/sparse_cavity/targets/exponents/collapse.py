"""The collapse of the curves of MSE against λ, for several α just above α_c.

If the MSE goes as λ^p at α_c, and as δ² at a distance δ from it, then MSE/δ² is a function of
λ^p/δ² alone.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sparse_cavity.files.tables import Row, Table
from sparse_cavity.model.arguments import Array
from sparse_cavity.simulation.bootstrap import bootstrapped
from sparse_cavity.simulation.statistics import log_slope
from sparse_cavity.studies.study import Results
from sparse_cavity.studies.sweep import Axis, Sweep


def collapsing_power(mse: Array, lambdas: Array, scales: Array) -> float:
    """The p for which `mse`/scale is a function of λ^p/scale, as judged at the two least λ.

    `mse` has a row for each scale. If it goes as λ^a·scale^b, then p = a/(1 − b).
    """
    with_lambda, with_scale = log_slope(lambdas[:2], mse[:, :2].T), log_slope(scales, mse[:, :2])
    return float(np.mean(with_lambda) / (1 - np.mean(with_scale)))


@dataclass(frozen=True)
class Collapse:
    """The problem `fixed`, for ascending `offsets` = α − α_c and `lambdas`."""

    fixed: Row
    offsets: list[float]
    lambdas: list[float]

    @cached_property
    def sweeps(self) -> list[Sweep]:
        """A line of λ1 for each offset."""
        fixed, axis = self.fixed | {"alpha": "critical"}, Axis("lambda1", self.lambdas)
        return [Sweep(fixed | {"offset": at}, axis, labels={"offset": at}) for at in self.offsets]

    def fit(self, predicted: Table, results: Results) -> Row:
        """The power that collapses the simulated curves, and the theory's at the same points."""
        errors = [each.outcomes(at, results)["mse"] for each in self.sweeps for at in each.points]
        theory = self._power(np.array([row["theory_mse"] for row in predicted]))
        found = bootstrapped("power", lambda mse: self._power(mse.mean(0)), np.transpose(errors))
        return found | {"theory_power": theory, "trials": errors[0].size}

    def _power(self, mse: Array) -> float:
        lines = mse.reshape(len(self.offsets), -1)
        return collapsing_power(lines, np.array(self.lambdas), np.square(self.offsets))
