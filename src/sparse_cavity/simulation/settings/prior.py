"""The distribution of the nonzeros, as a config names it."""

from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import model_validator

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.named_priors import prior_named
from sparse_cavity.model.priors import Prior
from sparse_cavity.model.settings import Positive, Real, Word
from sparse_cavity.simulation.settings.named import Named, Numbers


class PriorSettings(Named):
    """The arguments of `prior_named`, and how an instance draws from the prior.

    With `stratified`, the K nonzeros are the prior's exact quantiles in a random order. That
    leaves the limit N → ∞ as it is, and takes the signal's scatter out of the errors.
    """

    what = "prior"

    name: Annotated[str, Word] = "gaussian"
    scale: Positive = 1.0
    gamma: Real | None = None
    samples: Numbers | None = None
    weights: Numbers | None = None
    positive: bool = False
    stratified: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.distribution
        return self

    @cached_property
    def distribution(self) -> Prior:
        """What the theory takes as `prior`."""
        return prior_named(
            **self.values_of("name", "scale", "gamma", "samples", "positive", "weights")
        )

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """The nonzeros of one signal."""
        prior = self.distribution
        return prior.stratified(rng, count) if self.stratified else prior.sample(rng, count)

    def __str__(self) -> str:
        return self._label(self.name, {"gamma": self.gamma} | self.chosen())
