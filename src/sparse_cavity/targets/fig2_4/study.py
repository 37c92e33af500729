"""The smallest balls that meet a line of solutions."""

from typing import Self

import numpy as np
from pydantic import model_validator

from sparse_cavity.files.tables import Table, rows
from sparse_cavity.model.settings import Positive, Real
from sparse_cavity.studies.study import Study, Tables


class Geometry(Study):
    """Figure 2.4. One measurement of two unknowns. The smallest ℓ1 ball that meets the line of
    solutions touches it on an axis, and the smallest ℓ2 ball does not."""

    name = "fig2_4"
    extended = True
    parts = ("outlines",)

    row: tuple[Real, Real] = (0.5, 1)
    measurement: Positive = 1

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
