"""A frozen `scipy.stats` distribution as a prior."""

from functools import lru_cache
from math import nan
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.priors.base import Prior, graded_levels
from sparse_cavity.model.priors.empirical import Empirical
from sparse_cavity.model.quadrature import composite_rule

# A Prior, or a frozen distribution. SciPy has no public type for those.
PriorLike = Any
# A power-law tail still holds a share of E x² far beyond the levels that suit other priors.
_FAR_TAIL = np.geomspace(1e-45, 1e-14, 104)
_MISSED_POWER = 1e-4  # the share of E x² that the quadrature may miss


def as_prior(prior: PriorLike) -> Prior:
    """`prior` itself, or the prior of a frozen `scipy.stats` distribution. Else a ValueError."""
    if isinstance(prior, Prior):
        return prior
    if not all(hasattr(prior, name) for name in ("ppf", "isf", "rvs")):
        raise ValueError(
            "prior must be a prior such as Gaussian(), or a frozen scipy.stats distribution such "
            f"as scipy.stats.t(5), got {prior!r}"
        )
    return _from_scipy(prior)


@lru_cache(maxsize=8)
def _from_scipy(frozen: Any) -> Prior:
    try:
        power = frozen.var() + frozen.mean() ** 2
    except TypeError as error:
        raise ValueError(f"prior must be frozen with its shape parameters: {error}") from None
    if np.ndim(power) or not np.isfinite(power):
        raise ValueError(
            "prior must be one distribution, with valid parameters and finite variance"
        )
    values, masses = _atoms(frozen)
    if hasattr(frozen, "pmf"):
        support = np.unique(values)
        if frozen.pmf(support).sum() > 1 - 1e-9:
            values, masses = support, frozen.pmf(support)
    if not abs(masses @ values**2 - power) <= _MISSED_POWER * power:
        raise ValueError(
            "prior has tails too heavy, or quantiles too rough, to integrate: use Empirical"
        )
    if hasattr(frozen, "pmf"):
        return Empirical(values, weights=masses)
    return Distribution(frozen, values, masses)


def _atoms(frozen: Any) -> tuple[Array, Array]:
    """Quantiles on each side of zero, graded towards zero and towards the tail."""
    levels, weights = graded_levels()
    far, far_weights = composite_rule(_FAR_TAIL, order=6)
    near = levels > _FAR_TAIL[-1]
    from_tail = np.concatenate([far, levels[near], 1 - levels])
    masses = np.concatenate([far_weights, weights[near], weights])
    sides = [(frozen.ppf, frozen.cdf(0)), (frozen.isf, frozen.sf(0))]
    with np.errstate(all="ignore"):
        values = np.concatenate([inverse(mass * from_tail) for inverse, mass in sides])
    masses = np.concatenate([mass * masses for _, mass in sides])
    kept = np.isfinite(values) & (masses > 0)
    return values[kept], masses[kept]


class Distribution(Empirical):
    """A continuous distribution. The theory sums over its quantiles, and sampling is its own."""

    gamma = nan

    def __init__(self, frozen: Any, values: Array, masses: Array) -> None:
        super().__init__(values, weights=masses)
        self._frozen = frozen

    def __repr__(self) -> str:
        return f"Distribution({getattr(self._frozen, 'dist', self._frozen).name})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_prior, (self._frozen,)

    def sample(self, rng: np.random.Generator, size: int) -> Array:
        """`size` independent draws."""
        return self._frozen.rvs(size=size, random_state=rng)

    def at_levels(self, rng: np.random.Generator, levels: Array) -> Array:
        """The signed quantiles."""
        return self._frozen.ppf(levels)
