"""The theory on a signal that is neither random nor exactly sparse."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import AfterValidator, Field

from sparse_cavity.files.tables import rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors import Empirical
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.fixed import FixedPicture
from sparse_cavity.simulation.picture import haar, scene
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import summary
from sparse_cavity.studies.study import Common, Results, Study, Tables
from sparse_cavity.theory.prediction import predict

_WHITE = 255
_CURVE_POINTS = 24


def _power_of_two(side: int) -> int:
    if side.bit_count() != 1:
        raise ValueError(f"must be a power of 2 for the Haar basis, such as 128 or 256, not {side}")
    return side


class Image(Study):
    """A picture, recovered by the LASSO in the Haar basis from a randomly signed partial cosine
    transform of its coefficients. The theory is given only their histogram and the flat spectrum.
    Right: its prediction, beside the error with several random matrices."""

    name = "image"
    extended = True
    smoke: ClassVar = {"side": 32, "lambdas": [0.1], "shown_lambda": 0.03, "trials": 2}
    parts = ("curves", "pixels", "shown")

    side: Annotated[Count, Field(ge=8, le=1024), AfterValidator(_power_of_two)] = 256
    alpha: Density = 0.3
    noise_var: NonNegative = 1e-4
    lambdas: Several[Positive] = (0.003, 0.01, 0.03, 0.1, 0.3)
    shown_lambda: Positive = 0.01
    trials: Count = 10

    def _problem(self, lambda1: float) -> Problem:
        shared = self.values_of("alpha", "noise_var")
        return Problem.of(
            size=self.side**2, rho=1, ensemble="fast_orthonormal", lambda1=lambda1, **shared
        )

    @property
    def _falling(self) -> list[float]:
        return sorted({*self.lambdas, self.shown_lambda}, reverse=True)

    def runs(self, common: Common) -> dict[str, Run]:
        errors = FixedPicture.of(list(map(self._problem, self._falling)), seed=common.seed)
        shown = FixedPicture.of([self._problem(self.shown_lambda)], seed=common.seed, pixels=True)
        return {"errors": Run(errors, self.trials), "shown": Run(shown, 1)}

    def cost(self) -> Cost:
        return Cost(seconds=1 + 1e-4 * self.side**2, megabytes=1e-3 * self.side**2)

    def theory(self) -> Tables:
        coefficients = haar(scene(self.side)).ravel()
        nonzeros, falling = coefficients[coefficients != 0], np.array(self._falling)
        lambdas = np.concatenate([falling, np.geomspace(falling[0], falling[-1], _CURVE_POINTS)])
        mse = predict(
            self._problem(self.shown_lambda).alpha,
            nonzeros.size / coefficients.size,
            lambdas,
            noise_var=self.noise_var,
            prior=Empirical(nonzeros),
            singular_values=[1],
        ).mse
        table = rows(lambda1=lambdas, theory_mse=mse)
        return {"main": table[: falling.size], "curves": table[falling.size :]}

    def tables(self, theory: Tables, results: Results) -> Tables:
        found, shown = results["errors"], results["shown"]
        main = [
            row | summary("mse", mse) | {"trials": mse.size, "certificate": float(worst.max())}
            for row, mse, worst in zip(
                theory["main"], found["mse"].T, found["certificate"].T, strict=True
            )
        ]
        predicted = theory["main"][self._falling.index(self.shown_lambda)]
        return theory | {
            "main": main[::-1],
            "shown": [predicted | {"mse": shown["mse"].item()}],
            "pixels": rows(original=_grey(scene(self.side)), recovered=_grey(shown["pixels"])),
        }


def _grey(picture: Array) -> Array:
    """Grey levels from 0 to 255, row after row."""
    return np.rint(_WHITE * picture.clip(0, 1)).astype(int).ravel()
