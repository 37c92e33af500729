"""Proposition 1's general form: bounded, weighted and smooth penalties."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from sparse_cavity.model.settings import Count, Density, NonNegative, Positive, Several
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.search import Search
from sparse_cavity.studies.study import Common, Comparison, Simulated, Tables
from sparse_cavity.studies.sweep import Axis, Sweep, curves

_BOUNDARY_RHOS = np.linspace(0.01, 0.95, 48)
_LIMIT_SIZE = 10_000  # at which K and the known part of it are whole for each of those


class Penalties(Simulated):
    """Proposition 1 for other penalties. Curves are the theory, and markers simulations. The box
    is 0 ≤ x ≤ 1, with every nonzero on its upper bound. Last: as Huber's width vanishes, χ̄ tends
    to that of ℓ1, as section 4.1 argues."""

    name = "penalties"
    extended = True
    smoke: ClassVar = {
        "size": 128,
        "alphas": [0.3, 0.7],
        "dense_size": 40,
        "rhos": [0.2],
        "widths": [0.01, 1],
        "trials": 2,
        "dense_trials": 2,
    }
    parts = ("curves", "boundaries", "boundary_curves", "huber", "huber_curves", "kink")

    size: Count = 8192
    rho: Density = 0.15
    prior: PriorSettings = PriorSettings(stratified=True)
    alphas: Several[Density] = (0.15, 0.25, 0.35, 0.45, 0.6, 0.8)
    lambda1: Positive = 0.05
    noise_var: NonNegative = 0.01
    known: Density = 0.5
    powers: Several[Annotated[Positive, Field(gt=1, le=2)]] = (1.2, 1.5)
    width: Positive = 0.1
    trials: Count = 20
    dense_size: Count = 300
    rhos: Several[Density] = (0.05, 0.15, 0.3, 0.5, 0.7)
    widths: Several[Positive] = (1e-4, 1e-3, 1e-2, 0.1, 1)
    huber_alpha: Positive = 0.8
    dense_trials: Count = 30

    @field_validator("known")
    @classmethod
    def _leaves_measurements(cls, known: float, info: ValidationInfo) -> float:
        """The known variables have no penalty, so they need a measurement each."""
        free = known * info.data.get("rho", 0)
        if min(info.data.get("alphas", [1])) <= free:
            raise ValueError(
                f"alphas must exceed known × rho = {free:g}, or the minimiser is not unique"
            )
        return known

    @property
    def _kinked(self) -> dict[str, dict[str, Any]]:
        """The ℓ1 family, each with nonzeros that suit it."""
        prior = self.prior
        return {
            "signed": {"prior": prior},
            "nonnegative": {"prior": prior.replaced("positive", True), "penalty": {"lower": 0}},
            "box": {
                "prior": {"name": "rademacher", "positive": True},
                "penalty": {"lower": 0, "upper": 1},
            },
            "known": {"prior": prior, "penalty": {"known": self.known}},
        }

    def _searches(self, size: int, rhos: Any) -> list[Search]:
        return [
            Search.of(size, {"penalty": name}, rho=rho, **case)
            for name, case in self._kinked.items()
            for rho in rhos
        ]

    @cached_property
    def _sweeps(self) -> dict[str, list[Sweep]]:
        shared = self.values_of("rho", "prior", "lambda1", "noise_var")
        huber = {"penalty": {"name": "huber", "width": self.width}}
        smooth = {f"lp {p:g}": {"penalty": {"name": "lp", "p": p}} for p in self.powers}
        large = shared | {"size": self.size, "ensemble": "fast_gaussian"}
        dense = shared | {"size": self.dense_size, "alpha": self.huber_alpha}
        return {
            "main": [
                Sweep(large | case, Axis("alpha", self.alphas), labels={"penalty": name})
                for name, case in (self._kinked | smooth | {"huber": huber}).items()
            ],
            "huber": [Sweep(dense | huber, Axis("penalty.width", self.widths), measures=("chi",))],
            "kink": [Sweep(dense, Axis("lambda1", [self.lambda1]), measures=("chi",))],
        }

    def comparisons(self) -> Mapping[str, Sequence[Comparison]]:
        return {**self._sweeps, "boundaries": self._searches(self.dense_size, self.rhos)}

    def runs(self, common: Common) -> dict[str, Run]:
        return {
            name: run
            for part, comparisons in self.comparisons().items()
            for comparison in comparisons
            for name, run in comparison.runs(
                self.own(common), self.trials if part == "main" else self.dense_trials
            ).items()
        }

    def theory(self) -> Tables:
        limits = (search.predicted()[0] for search in self._searches(_LIMIT_SIZE, _BOUNDARY_RHOS))
        return super().theory() | {
            "curves": curves(self._sweeps["main"]),
            "huber_curves": curves(self._sweeps["huber"]),
            "boundary_curves": [
                {key: row[key] for key in ("penalty", "rho", "theory_alpha_c")} for row in limits
            ],
        }
