"""The theory for any spectrum, beside random and deterministic matrices."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from sparse_cavity.files.tables import Row
from sparse_cavity.model.settings import (
    Correlation,
    Count,
    Density,
    NonNegative,
    Positive,
    Real,
    Several,
)
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.fixed import FixedRows
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Point, Sweep, curves
from sparse_cavity.theory.boundary import boundary

_Condition = Annotated[Real, Field(ge=1, le=1e6)]
_SMALL_LAMBDA = 0.01  # without noise, this keeps the two phases apart by orders of magnitude


@dataclass(frozen=True)
class _FixedSweep(Sweep):
    """A sweep whose transform has the fixed rows that `labels["rows"]` names."""

    @property
    def points(self) -> list[Point]:
        return [at._replace(run=f"{at.run}/{self.labels['rows']}") for at in super().points]

    def runs(self, common: Common, trials: int) -> dict[str, Run]:
        return {
            name: Run(FixedRows(**dict(run.experiment), rows=self.labels["rows"]), trials)
            for name, run in super().runs(common, trials).items()
        }


class Spectra(Simulated):
    """The LASSO's MSE for matrices with other singular values. Curves are the theory for generic
    singular vectors. It holds for random matrices, and for a cosine transform whose rows are
    spread by a formula, but not for its lowest frequencies. Last: fast transforms with a Gaussian
    matrix's singular values stand in for Gaussian matrices, in both phases."""

    name = "spectra"
    extended = True
    smoke: ClassVar = {
        "size": 128,
        "dense_size": 60,
        "lambdas": [0.1, 0.3],
        "condition_numbers": [1, 10],
        "equivalence_size": 80,
        "equivalence_alphas": [0.25, 0.7],
        "trials": 2,
    }
    parts = ("curves", "conditioned", "conditioned_curves", "fast", "equivalence")

    size: Count = 8192
    dense_size: Count = 1000
    rho: Density = 0.15
    alpha: Density = 0.5
    prior: PriorSettings = PriorSettings(stratified=True)
    noise_var: NonNegative = 0.01
    lambdas: Several[Positive] = (0.01, 0.03, 0.1, 0.3, 1)
    row_correlation: Correlation = 0.8
    condition_number: _Condition = 30
    condition_numbers: Several[_Condition] = (1, 3, 10, 30, 100)
    lambda1: Positive = 0.05
    equivalence_size: Count = 2000
    equivalence_alphas: Several[Density] = (0.2, 0.3, 0.6, 0.7)
    trials: Count = 50

    def _sweep(self, axis: Axis, matrix: str, rows: str, **fixed: Any) -> Sweep:
        kind = Sweep if rows == "random" else _FixedSweep
        shared = self.values_of("size", "rho", "alpha", "prior", "noise_var") | fixed
        return kind(shared, axis, labels={"matrix": matrix, "rows": rows})

    @cached_property
    def _sweeps(self) -> dict[str, list[Sweep]]:
        lambdas = Axis("lambda1", self.lambdas)
        conditions = Axis("ensemble.condition_number", self.condition_numbers)
        conditioned = {"name": "fast_conditioned", "condition_number": self.condition_number}
        dense = {
            "gaussian": "gaussian",
            "orthonormal": "orthonormal",
            "row_correlated": {"name": "gaussian", "row_correlation": self.row_correlation},
        }
        noiseless = self.values_of("rho", "prior") | {"lambda1": _SMALL_LAMBDA}
        return {
            "main": [
                *(
                    self._sweep(lambdas, matrix, "random", ensemble=ensemble, size=self.dense_size)
                    for matrix, ensemble in dense.items()
                ),
                self._sweep(lambdas, "flat", "inverses", ensemble="fast_orthonormal"),
                self._sweep(lambdas, "conditioned", "inverses", ensemble=conditioned),
                self._sweep(
                    lambdas, "flat", "lowest", ensemble="fast_orthonormal", size=self.dense_size
                ),
            ],
            "conditioned": [
                self._sweep(
                    conditions, "conditioned", rows, ensemble=conditioned, lambda1=self.lambda1
                )
                for rows in ("random", "inverses")
            ],
            "fast": [
                Sweep(
                    noiseless | {"size": self.equivalence_size},
                    Axis("alpha", self.equivalence_alphas),
                    Axis("ensemble", ["gaussian", "fast_gaussian"]),
                )
            ],
        }

    def comparisons(self) -> dict[str, list[Sweep]]:
        return self._sweeps

    def theory(self) -> Tables:
        alpha_c = boundary(self.rho, prior=self.prior.distribution).alpha
        return super().theory() | {
            "curves": curves(self._sweeps["main"]),
            "conditioned_curves": self._sweeps["conditioned"][0].curves(),
            "equivalence": [{"alpha_c": alpha_c, "lambda1": _SMALL_LAMBDA}],
        }

    def tables(self, theory: Tables, results: Results) -> Tables:
        tables, (shared,) = super().tables(theory, results), theory["equivalence"]
        half = len(tables["fast"]) // 2
        pairs = zip(tables["fast"][:half], tables["fast"][half:], strict=True)
        return tables | {"equivalence": [_quotient(*pair) | shared for pair in pairs]}


def _quotient(dense: Row, fast: Row) -> Row:
    """The MSE of `fast_gaussian` over that of `gaussian`. Their instances are independent."""
    quotient = fast["mse"] / dense["mse"]
    error = quotient * np.hypot(fast["mse_se"] / fast["mse"], dense["mse_se"] / dense["mse"])
    return {"alpha": dense["alpha"], "quotient": quotient, "quotient_se": error}
