"""The scalar channel for any penalty: averages of x̂ = prox(x0 + ξ) over x0 and ξ ~ N(0, s²).

The sum over x0 is by `Cells`, with the kinks of the proximal map as the points to resolve. The
integral over ξ is a closed form for `L1`, and otherwise adaptive quadrature split at the
kinks, where Stein's lemma gives the mean slope as E[ξ·x̂]/s².
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.model.objective import split_step
from sparse_cavity.model.penalties import L1
from sparse_cavity.model.priors import Gaussian
from sparse_cavity.theory.general.cells import Cells
from sparse_cavity.theory.general.integration import NormalRule, normal_moments
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.population import Population

_FAR = 40.0  # standard deviations at which the normal tail underflows
_CHUNK = 2**11  # sites whose closed form stays in the processor's cache


class Resolution(NamedTuple):
    """How finely the two integrals are taken."""

    coarseness: float
    """Of the cells of x0."""
    rule: NormalRule
    """Over ξ."""


# The first only finds a start. Each of the others is checked against the next.
RESOLUTIONS = (
    Resolution(4.0, NormalRule(hermite=3, panels=3, order=7, tolerance=np.inf)),
    Resolution(1.0, NormalRule(hermite=7, panels=4, order=12, tolerance=1e-7)),
    Resolution(0.7, NormalRule(hermite=12, panels=5, order=13, tolerance=1e-9)),
    Resolution(0.4, NormalRule(hermite=0, panels=8, order=13, tolerance=1e-10)),
    Resolution(0.15, NormalRule(hermite=0, panels=9, order=13, tolerance=1e-11)),
    Resolution(0.05, NormalRule(hermite=0, panels=12, order=13, tolerance=1e-11)),
)


class Averages(NamedTuple):
    """The channel's averages over all variables."""

    mse: Array
    slope: Array
    """a = E prox′(x0 + ξ), which is χ̄/σ_eff²."""
    kept_zeros: Array
    """P(x̂ ≠ 0 | x0 = 0)."""
    lost_nonzeros: Array
    """P(x̂ = 0 | x0 ≠ 0)."""


class _Sites(NamedTuple):
    """A flat list of single-variable problems, with x0 ~ N(mean, spread²)."""

    block: Indices
    mean: Array
    spread: Array
    sigma_xi: Array
    shrink: Array
    step: Array
    width: Array
    """The standard deviation of w = x0 + ξ."""

    def take(self, index: slice) -> "_Sites":
        """The sites in `index`."""
        return _Sites._make(field[index] for field in self)


class Channel:
    """The averages for one population, at any number of points."""

    def __init__(self, population: Population) -> None:
        self._population, penalty = population, population.penalty
        prior, blocks = population.prior, population.shares.size
        self.closed_form = type(penalty) is L1
        # A Gaussian x0 joins ξ in one integral.
        gaussian = isinstance(prior, Gaussian) and not self.closed_form
        self._spread = prior.scale if gaussian else 0.0
        self._cells = None if gaussian else Cells(*prior.atoms())
        self._corners = np.stack(
            [np.broadcast_to(part.T, (blocks, len(part))).T for part in penalty.corners()]
        )
        # x̂ is zero where w/step lies in ∂U(0), which is empty if zero is out of bounds.
        zeros = np.zeros(blocks)
        self._dead_zone = np.where(penalty.value(zeros) < np.inf, penalty.subdifferential(zeros), 0)

    def averages(
        self,
        densities: Array,
        lambda1: Array,
        lambda2: Array,
        sigma_xi: Array,
        sigma_eff2: Array,
        resolution: Resolution,
        *,
        rates: bool = False,
    ) -> Averages:
        """The averages at each point, with the two error `rates` only if they are asked for."""
        points, blocks = densities.shape
        point, block = np.divmod(np.arange(points * blocks), blocks)
        shrink, step = split_step(lambda1, lambda2, sigma_eff2)
        if self._cells is None:
            pair, nodes, weights = np.arange(point.size), np.zeros(point.size), np.ones(point.size)
        else:
            kinks = self._kinks(block, shrink[point], step[point])
            turns = np.vstack([kinks, np.zeros(point.size)])
            pair, nodes, weights = self._cells.rule(turns, sigma_xi[point], resolution.coarseness)
        # The zeros of each point and block come first, then the nodes of its nonzeros.
        zeros = point.size
        shares = self._population.shares[block]
        weights = np.append(
            shares * (1 - densities.ravel()), (shares * densities.ravel())[pair] * weights
        )
        point, block = np.append(point, point[pair]), np.append(block, block[pair])
        spread = np.where(np.arange(point.size) < zeros, 0.0, self._spread)
        mean = np.append(np.zeros(zeros), nodes)
        width = np.hypot(spread, sigma_xi[point]) if self._spread else sigma_xi[point]
        sites = _Sites(block, mean, spread, sigma_xi[point], shrink[point], step[point], width)
        moments = self._moments(sites, resolution)
        mse, slope = np.array([np.bincount(point, weights * values) for values in moments])
        if not rates:
            return Averages(mse, slope, np.empty(0), np.empty(0))
        lost, kept = self._support(sites)
        # A dense signal has no zeros, and their rate is then that of a single one.
        zero_weights = weights[:zeros] + np.finfo(float).tiny * shares
        return Averages(
            mse,
            slope,
            _conditional(point[:zeros], zero_weights, kept[:zeros]),
            _conditional(point[zeros:], weights[zeros:], lost[zeros:]),
        )

    def _kinks(self, block: Indices, shrink: Array, step: Array) -> Array:
        """The w at which the whole proximal map has its kinks, a column for each site."""
        x, gradient = self._corners[:, :, block]
        return (x + step * gradient) / shrink

    def _support(self, sites: _Sites) -> tuple[Array, Array]:
        """P(x̂ = 0) and P(x̂ ≠ 0)."""
        edges = sites.step * self._dead_zone[:, sites.block] / sites.shrink
        low, high = (edges - sites.mean) / sites.width
        return _mass_between(low, high), special.ndtr(low) + special.ndtr(-high)

    def _moments(self, sites: _Sites, resolution: Resolution) -> Array:
        """E (x̂ − x0)² and E prox′ at each site."""
        if self.closed_form:
            starts = range(0, sites.mean.size, _CHUNK)
            return np.hstack(
                [self._closed_form(sites.take(slice(at, at + _CHUNK))) for at in starts]
            )
        # Given w = x0 + ξ = mean + width·z, x0 is normal about mean + gain·width·z.
        gain, penalty = (sites.spread / sites.width) ** 2, self._population.penalty

        def error(z: Array, index: Indices) -> Array:
            mean, shift = sites.mean[index], sites.width[index] * z
            w, step = sites.shrink[index] * (mean + shift), np.tile(sites.step[index], len(z))
            deviation = penalty.prox(w.ravel(), step).reshape(w.shape) - mean
            return deviation - gain[index] * shift if self._spread else deviation

        kinks = (self._kinks(sites.block, sites.shrink, sites.step) - sites.mean) / sites.width
        size = np.abs(sites.mean) + sites.width
        square, overlap = normal_moments(error, kinks, size, resolution.rule)
        return np.stack([square + gain * sites.sigma_xi**2, gain + overlap / sites.width])

    def _closed_form(self, sites: _Sites) -> Array:
        """The map of `L1` is flat, rising, flat, rising and flat, between its four corners."""
        x, gradient = self._corners[:, :, sites.block]
        shrink, s, x0 = sites.shrink, sites.sigma_xi, sites.mean
        # On a rising piece the error is shrink·ξ + offset. It is constant on a flat one.
        offset = -(1 - shrink) * x0 - sites.step * gradient[1:3]
        edges = np.clip((x - x0 - offset[[0, 0, 1, 1]]) / (shrink * s), -_FAR, _FAR)
        tails, bells = special.ndtr(-np.abs(edges)), density(edges)
        # Two cumulative masses, each exact on its own side of the centre.
        under = np.where(edges < 0, tails, 1 - tails)
        over = np.where(edges < 0, 1 - tails, tails)
        between = np.where(edges[1:] < 0, under[1:] - under[:-1], over[:-1] - over[1:])
        rising, first = between[::2], bells[::2] - bells[1::2]
        second = rising + edges[::2] * bells[::2] - edges[1::2] * bells[1::2]
        scaled = shrink * s
        mse = (scaled**2 * second + 2 * scaled * offset * first + offset**2 * rising).sum(axis=0)
        for level, mass in ((x[0], under[0]), (x[1], between[1]), (x[3], over[3])):
            mse += np.where(np.isfinite(level), level - x0, 0) ** 2 * mass
        return np.stack([mse, shrink * rising.sum(axis=0)])


def _mass_between(low: Array, high: Array) -> Array:
    """P(low < z < high), from the nearer tail."""
    side = np.where(low > 0, -1.0, 1.0)
    return side * (special.ndtr(side * high) - special.ndtr(side * low))


def _conditional(point: Indices, weights: Array, values: Array) -> Array:
    return np.bincount(point, weights * values) / np.bincount(point, weights)
