"""Solve the cavity equations for any penalty, by nested root finding on ever finer quadrature.

For each σ_ξ the susceptibility equation fixes σ_eff². The variance equation then fixes σ_ξ. A
point is done once the next finer quadrature confirms the channel's averages there.
"""

from itertools import pairwise

import numpy as np

from sparse_cavity.model.arguments import Array, Indices, Mask
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.theory.closures import Closure, Factors, require_consistent
from sparse_cavity.theory.general.channel import RESOLUTIONS, Averages, Channel, Resolution
from sparse_cavity.theory.population import Population
from sparse_cavity.theory.result import FIELDS, Prediction
from sparse_cavity.theory.roots import find_roots

_BATCH = 1024  # pairs of a point and a block that are solved together
_AGREEMENT = 1e-8  # between two resolutions, relative
_ROUGH, _FINE = 1e-3, 3e-8  # the last step of the root finder, for a start and for an answer
# The least σ_ξ, relative to the nonzeros. Quadrature subtracts x0 from prox(x0 + ξ), and keeps
# seven digits of the difference down to here. The closed form subtracts nothing.
_LEAST_NOISE = {False: 1e-9, True: 1e-40}
_RANGE = 100.0  # e-folds from its start, beyond which an unknown counts as 0 or ∞
_LIMIT = 100.0  # times the least σ_ξ: the λ1σ² at which τ has reached its limit for σ² → 0


def solve_general(*vectors: Array, population: Population, closure: Closure) -> Array:
    """The rows of the `Prediction`, for vectors of α, the rows of ρ, λ1, λ2, σ² and σ_ζ²."""
    channel, table = Channel(population), np.empty((len(FIELDS), vectors[0].size))
    batch = _BATCH // population.shares.size + 1
    for start in range(0, vectors[0].size, batch):
        chosen = (vector[start : start + batch] for vector in vectors)
        with np.errstate(all="ignore"):  # an overflow far from the root only shortens the next step
            equations = _Equations(channel, population, closure, *chosen)
            table[:, start : start + batch] = equations.solve().as_rows()
    return table


class _Equations:
    """A batch of points, with the unknowns ln σ_ξ and ln(σ_eff²/σ_ξ) as they stand."""

    def __init__(
        self, channel: Channel, population: Population, closure: Closure, *vectors: Array
    ) -> None:
        alpha, rows, self.lambda1, self.lambda2, self.sigma2, self.noise_var = vectors
        self.channel, self.closure, self.alpha = channel, closure, closure.capacity(alpha)
        require_consistent(self.alpha, self.sigma2, self.noise_var)
        self.densities, self.rho = population.densities_at(rows), population.rho_at(rows)
        self.unit = np.sqrt(population.prior.moment(2))
        self.least_noise = self.unit * _LEAST_NOISE[channel.closed_form]
        sigma_xi = np.sqrt(self.noise_var + self.rho * self.unit**2 / (4 * self.alpha))
        force = self.lambda1 + self.lambda2 * sigma_xi
        self.log_sigma, self.most_log_sigma = np.log(sigma_xi), np.log(sigma_xi) + _RANGE
        self.log_ratio = np.log(self.sigma2 / sigma_xi + 1 / np.where(force > 0, force, sigma_xi))
        self.lowest, self.highest = self.log_ratio - _RANGE, self.log_ratio + _RANGE
        self.slopes = np.full((2, alpha.size), -1.0)

    def solve(self) -> Prediction:
        """The solution at every point."""
        everywhere = np.arange(self.alpha.size)
        found = self._refine(everywhere)
        self._require_solution()
        recovered = self._vanishing(everywhere)
        sigma_xi, sigma_eff2 = self._unknowns(everywhere)
        # Under the constraint σ_ξ and σ_eff² vanish together, and their ratio is a limit.
        if (limit := np.flatnonzero(recovered & (self.sigma2 == 0) & (self.lambda1 > 0))).size:
            self.sigma2 = self.sigma2.copy()
            self.sigma2[limit] = _LIMIT * self.least_noise / self.lambda1[limit]
            self._refine(limit)
            sigma_eff2[limit] = 0
        kept, lost = (np.where(recovered, 0.0, rate) for rate in found[2:])
        return Prediction(
            mse=np.where(recovered, 0.0, found[0]),
            rho_hat=(1 - self.rho) * kept + self.rho * (1 - lost),
            tau=self.lambda1 * np.exp(self.log_ratio),
            chi=found[1] * sigma_eff2,
            sigma_xi=np.where(recovered, 0.0, sigma_xi),
            sigma_eff2=sigma_eff2,
            false_positive_rate=kept,
            false_negative_rate=lost,
        )

    def _refine(self, index: Indices) -> Array:
        """Solve at each resolution until the next agrees, and return the rows of its `Averages`."""
        confirmed = np.empty((len(Averages._fields), self.alpha.size))
        self._solve(index, RESOLUTIONS[0], _ROUGH)
        for resolution, finer in pairwise(RESOLUTIONS[1:]):
            self._solve(index, resolution, _FINE)
            own = self._averages(index, resolution)
            confirmed[:, index] = check = self._averages(index, finer, rates=True)
            slack = _AGREEMENT + np.finfo(float).eps * self.unit / self._unknowns(index)[0] * (
                not self.channel.closed_form
            )
            agreed = np.abs(own.mse - check.mse) <= slack * check.mse
            agreed &= np.abs(own.slope - check.slope) <= slack * np.minimum(self.alpha[index], 1)
            if not (index := index[~agreed]).size:
                return confirmed
        raise ConvergenceError(
            "the averages over this penalty do not converge: its proximal map must be accurate "
            "to about 1e-9, and smooth between a few kinks"
        )

    def _solve(self, index: Indices, resolution: Resolution, precision: float) -> None:
        floor, ceiling = np.log(self.least_noise), self.most_log_sigma

        def susceptibility(log_ratio: Array, chosen: Indices) -> Array:
            lowest, highest = self.lowest[chosen], self.highest[chosen]
            self.log_ratio[chosen] = log_ratio.clip(lowest, highest)
            used, factors = self._close(chosen, self._averages(chosen, resolution))
            unused = self.sigma2[chosen] / (factors.stiffness * self._unknowns(chosen)[1])
            residual = np.log(np.maximum(used + unused, np.finfo(float).eps))
            return residual.clip(lowest - log_ratio, highest - log_ratio)

        def settle(log_sigma: Array, chosen: Indices) -> None:
            self.log_sigma[chosen] = log_sigma.clip(floor, ceiling[chosen])
            self.log_ratio[chosen], self.slopes[1, chosen] = find_roots(
                lambda trial, inner: susceptibility(trial, chosen[inner]),
                self.log_ratio[chosen],
                self.slopes[1, chosen],
                precision=precision,
            )

        def variance(log_sigma: Array, outer: Indices) -> Array:
            settle(log_sigma, chosen := index[outer])
            averages = self._averages(chosen, resolution)
            _, factors = self._close(chosen, averages)
            supply = factors.error_gain * averages.mse / self.alpha[chosen]
            supply += factors.noise_gain * self.noise_var[chosen]
            residual = np.log(supply) / 2 - self.log_sigma[chosen]
            return residual.clip(floor - log_sigma, ceiling[chosen] - log_sigma)

        log_sigma, self.slopes[0, index] = find_roots(
            variance, self.log_sigma[index], self.slopes[0, index], precision=precision
        )
        settle(log_sigma, index)

    def _unknowns(self, index: Indices) -> tuple[Array, Array]:
        """σ_ξ and σ_eff²."""
        return np.exp(self.log_sigma[index]), np.exp(self.log_sigma[index] + self.log_ratio[index])

    def _averages(self, index: Indices, resolution: Resolution, *, rates: bool = False) -> Averages:
        weights = self.lambda1[index], self.lambda2[index]
        return self.channel.averages(
            self.densities[index], *weights, *self._unknowns(index), resolution, rates=rates
        )

    def _close(self, index: Indices, averages: Averages) -> tuple[Array, Factors]:
        used = averages.slope / self.alpha[index]
        return used, self.closure.factors(self.alpha[index], 1 - used, used)

    def _vanishing(self, index: Indices) -> Mask:
        """Where σ_ξ has fallen to its floor."""
        return self.log_sigma[index] < np.log(self.least_noise) + _ROUGH

    def _require_solution(self) -> None:
        vanishing = self._vanishing(np.arange(self.alpha.size))
        unpenalised = (self.lambda1 == 0) & (self.lambda2 == 0)
        exact = (self.noise_var == 0) & (
            (self.sigma2 == 0) | unpenalised | self.channel.closed_form
        )
        if (vanishing & ~exact).any():
            raise ConvergenceError(
                f"the error is below {_LEAST_NOISE[self.channel.closed_form]:g} of the nonzeros, "
                "which this penalty's theory does not resolve: raise lambda1 or noise_var"
            )
        unbounded = (self.log_ratio > self.highest - 1) | (self.log_sigma > self.most_log_sigma - 1)
        if (~vanishing & unbounded).any():
            raise ValueError(
                "the minimiser is not unique: the penalty leaves more variables free than there "
                "are measurements. Use lambda2 > 0, or a larger alpha"
            )
        if (~vanishing & (self.log_ratio < self.lowest + 1)).any():
            raise ValueError(
                "no x within the bounds meets the constraint y = Hx (sigma2 = 0): use sigma2 > 0"
            )
