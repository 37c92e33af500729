"""The thesis's small explanatory figures."""

from typing import ClassVar, Self

import numpy as np
from pydantic import model_validator

from sparse_cavity.files.tables import Table, rows
from sparse_cavity.model.settings import Count, NonNegative, Positive, Real, Several
from sparse_cavity.simulation.experiment import Experiment, Point, Run
from sparse_cavity.simulation.instances import Family
from sparse_cavity.studies.base import Common, Results, Sized, Study, Tables


class Norms(Study):
    """Figure 2.1. The penalty J_p(x) = ∣x∣^p of Eq. 2.8, which is convex only for p ≥ 1."""

    plot = "fig2_1"

    powers: Several[NonNegative]

    def theory(self) -> Tables:
        x, power = np.arange(-300, 301) / 200, np.array(self.powers)[:, None]
        return {"main": rows(power=power, x=x, penalty=np.where(x == 0, 0, np.abs(x) ** power))}


class RidgeReconstruction(Sized):
    """Figure 2.2. A sparse signal, and the solution of y = Hx with the least ℓ2 norm."""

    plot = "reconstruction"
    weights: ClassVar[dict[str, float]] = {"lambda1": 0.0, "lambda2": 1.0}

    trials: Count = 1
    measurements: Count

    def runs(self, common: Common) -> dict[str, Run]:
        shape = {"size": self.size, "nonzeros": self.nonzeros, "rows": self.measurements}
        family = Family(seed=common.seed, prior=self.prior, **shape)  # type: ignore[arg-type]
        point = Point(measurements=self.measurements, sigma2=0.0, **self.weights)
        experiment = Experiment(kind="vectors", family=family, points=(point,), solver=self.solver)
        return {"": Run(experiment, self.trials)}

    def tables(self, theory: Tables, results: Results) -> Tables:
        signal, estimate = results[""]["signal"][:, 0], results[""]["estimate"][:, 0]
        table = rows(
            norm=1 if self.weights["lambda1"] else 2,
            trial=np.arange(self.trials)[:, None],
            entry=np.arange(1, self.size + 1),
            signal=signal,
            estimate=estimate,
        )
        return {"main": table}


class SparseReconstruction(RidgeReconstruction):
    """Figure 2.3. The signal of Figure 2.2, and the solution of y = Hx with the least ℓ1 norm."""

    weights: ClassVar[dict[str, float]] = {"lambda1": 1.0, "lambda2": 0.0}


class Geometry(Study):
    """Figure 2.4. One measurement of two unknowns. The smallest ℓ1 ball that meets the line of
    solutions touches it on an axis, and the smallest ℓ2 ball does not."""

    plot = "fig2_4"
    parts = ("outlines",)

    row: tuple[Real, Real]
    measurement: Positive

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not any(self.row):
            raise ValueError("row cannot be all zeros")
        return self

    def theory(self) -> Tables:
        # This needs the solver, which planning a run should not have to load.
        from sparse_cavity.solvers.solve import solve

        angle = np.linspace(0, 2 * np.pi, 201)
        circle, along = (
            np.stack([np.cos(angle), np.sin(angle)]),
            np.array([-self.row[1], self.row[0]]),
        )
        main: Table = []
        outlines: Table = []
        for norm in (1, 2):
            x = solve([self.row], [self.measurement], 2 - norm, norm - 1, sigma2=0).x
            radius = np.linalg.norm(x, norm)
            ball = radius * circle / np.linalg.norm(circle, norm, axis=0)
            line = x[:, None] + np.outer(along / np.linalg.norm(along), [-4 * radius, 4 * radius])
            main += rows(norm=norm, x1=x[0], x2=x[1], radius=radius)
            outlines += rows(norm=norm, shape="ball", x1=ball[0], x2=ball[1])
            outlines += rows(norm=norm, shape="line", x1=line[0], x2=line[1])
        return {"main": main, "outlines": outlines}


class SoftThreshold(Study):
    """Figure 5.1. The soft threshold of Eq. 5.20, over the distribution of the signal: a spike at
    zero, and the prior of the nonzeros."""

    plot = "fig5_1"
    parts = ("prior",)

    threshold: Positive

    def theory(self) -> Tables:
        from sparse_cavity.solvers.solve import solve

        sizes = self.prior.distribution.quantile((np.arange(100_000) + 0.5) / 100_000)
        reach = max(3 * self.threshold, 1.2 * sizes[99_000])
        t = np.union1d(np.linspace(-reach, reach, 201), [-self.threshold, self.threshold])
        heights, edges = np.histogram(np.append(-sizes, sizes), np.linspace(-reach, reach, 122))
        return {
            "main": rows(
                t=t,
                soft=t - np.clip(t, -self.threshold, self.threshold),
                minimiser=solve(np.eye(t.size), t, self.threshold).x,
            ),
            "prior": rows(
                x=(edges[1:] + edges[:-1]) / 2, density=heights / (2 * sizes.size * np.diff(edges))
            ),
        }
