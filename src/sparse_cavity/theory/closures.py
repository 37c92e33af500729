"""How the matrix closes the cavity equations: σ_eff² and σ_ξ² from the channel's q and χ̄.

With a = χ̄/σ_eff², the mean slope of the proximal map, let u = 1 − a/α be the share of the
measurements that the fit leaves spare. Every closure has the form

    σ²/σ_eff² = stiffness·u,        σ_ξ² = error_gain·q/α + noise_gain·σ_ζ².

For independent entries all three factors are 1 (Proposition 1). Under the noiseless constraint
u = 0 and error_gain = 1 + O(u²) for every matrix, so the boundary does not move, and the equations
next to it keep their precision.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Array, Values
from sparse_cavity.model.quadrature import gauss_rule
from sparse_cavity.model.spectra import RowCorrelated, normalised_eigenvalues

SingularValues = ArrayLike | RowCorrelated | None

# The resolvent has its poles at ±iπ in ln t. So eight Gauss nodes for each two e-folds of the
# spectrum, and a quintic spline with this step, are both good to about 1e-12.
_PANEL, _ORDER, _STEP = 2.0, 8, 0.05
_MARGIN = 30.0  # e-folds beyond the spectrum, where the moments are constant to 1e-13
LEAST_SHARE = 1e-100  # keeps u² and 1/u in range
# Orthogonal columns pass none of the error on. A trace of it keeps σ_ξ positive without noise.
_LEAST_GAIN = 1e-24


class Factors(NamedTuple):
    """The factors of the closure, and error_gain − 1 to its own relative precision."""

    stiffness: Values = 1.0
    error_gain: Values = 1.0
    excess_gain: Values = 0.0
    noise_gain: Values = 1.0


class Resolvent(NamedTuple):
    """Averages of k = t/(t + ℓ) over eigenvalues ℓ, at the t where E k = u.

    Each is scaled to stay finite as u tends to 0 or 1. A flat spectrum has 1, 0 and 1.
    """

    typical: Values
    """t(1 − u)/u, between the harmonic and the arithmetic mean of ℓ."""
    variance: Values
    """Var k/(u(1 − u))²."""
    noise: Values
    """E[ℓ/(t + ℓ)²]/(1 − u)²."""


def resolvent_at(t: Array, eigenvalues: Array, masses: Array) -> tuple[Array, Array, Resolvent]:
    """u, 1 − u and the averages at each `t`, for `eigenvalues` with the given `masses`."""
    total = t[..., None] + eigenvalues
    k, r = t[..., None] / total, eigenvalues / total
    spare, used = k @ masses, r @ masses
    deviation = np.where(spare[..., None] < 0.5, k - spare[..., None], r - used[..., None])
    variance = deviation**2 @ masses / (spare * used) ** 2
    return spare, used, Resolvent(t * used / spare, variance, (r / total) @ masses / used**2)


class Closure(ABC):
    """A kind of matrix, as the cavity equations see it.

    Attributes
    ----------
    harmonic_mean : float
        Of the eigenvalues, over their mean. λ must be this much smaller to count as small.
    """

    harmonic_mean = 1.0

    def capacity(self, alpha: Array) -> Array:
        """What stands for α in the equations."""
        return alpha

    @abstractmethod
    def factors(self, capacity: Array, spare: Array, used: Array) -> Factors:
        """The factors at u = `spare` and 1 − u = `used`. Trial values of u may be negative."""


class IndependentEntries(Closure):
    """Proposition 1: σ_eff² = σ² + χ̄/α and σ_ξ² = q/α + σ_ζ²."""

    def factors(self, capacity: Array, spare: Array, used: Array) -> Factors:
        """All are 1."""
        return Factors()


class _Spectral(Closure):
    """A closure that averages over sorted `eigenvalues` of mean 1, tabulated against u."""

    def __init__(self, eigenvalues: Array) -> None:
        self._spline, self.harmonic_mean = None, 1 / np.mean(1 / eigenvalues)
        if eigenvalues[0] < eigenvalues[-1]:
            from scipy import interpolate  # a flat spectrum does without this slow import

            logs = np.log(eigenvalues)
            panels = np.split(logs, np.flatnonzero(np.diff(logs // _PANEL)) + 1)
            nodes, masses = np.hstack(
                [gauss_rule(panel, np.full(panel.size, 1 / logs.size), _ORDER) for panel in panels]
            )
            t = np.exp(np.arange(logs[0] - _MARGIN, logs[-1] + _MARGIN, _STEP))
            spare, used, (typical, variance, noise) = resolvent_at(t, np.exp(nodes), masses)
            self._odds = np.log(spare / used)
            table = np.column_stack([np.log(typical), np.log1p(variance), np.log(noise)])
            self._spline = interpolate.make_interp_spline(self._odds, table, k=5)

    def factors(self, capacity: Array, spare: Array, used: Array) -> Factors:
        """Those of `from_resolvent`. For u < 0 they keep their values at 0."""
        spare, used = np.maximum(spare, LEAST_SHARE), np.clip(used, LEAST_SHARE, 1)
        resolvent = Resolvent(1.0, 0.0, 1.0)
        if self._spline is not None:
            odds = np.clip(np.log(spare / used), self._odds[0], self._odds[-1])
            typical, variance, noise = self._spline(odds).T
            resolvent = Resolvent(np.exp(typical), np.abs(np.expm1(variance)), np.exp(noise))
        return self.from_resolvent(capacity, spare, used, resolvent)

    @staticmethod
    @abstractmethod
    def from_resolvent(capacity: Array, spare: Array, used: Array, resolvent: Resolvent) -> Factors:
        """The factors, given the averages at u."""


class GivenSpectrum(_Spectral):
    """Given singular values, with generic right singular vectors.

    This is the fixed point of vector message passing (Rangan, Schniter and Fletcher). With k
    averaged over all N eigenvalues of HᵀH, and k = 1 on the null space, it has a = 1 − E k,
    σ²/σ_eff² = t·a/E k and σ_ξ² = [q·Var k + σ_ζ²(E k)²·E ℓ/(t + ℓ)²]/(a²·E k²).
    """

    def capacity(self, alpha: Array) -> Array:
        """The rank over N. Rows beyond N act only through the singular values."""
        return np.minimum(alpha, 1.0)

    @staticmethod
    def from_resolvent(capacity: Array, spare: Array, used: Array, resolvent: Resolvent) -> Factors:
        """The class's formulas, with the null space split off."""
        null, variance = 1 - capacity, resolvent.variance * spare**2
        seen_square = capacity * (spare**2 + variance * used**2)
        mean, square = null + capacity * spare, null + seen_square
        return Factors(
            stiffness=resolvent.typical / mean,
            error_gain=np.maximum((null + variance) / square, _LEAST_GAIN),
            excess_gain=(variance - seen_square) / square,
            noise_gain=resolvent.noise * mean**2 / square,
        )


class CorrelatedRows(_Spectral):
    """Proposition 2 with D = I (Eqs. 5.33 and 5.35), over the eigenvalues ℓ of C.

    With t = ασ²/χ̄ and r = 1 − k, it has σ²/σ_eff² = t·E r and
    σ_ξ² = [q·E r²/α + σ_ζ²·E ℓ/(t + ℓ)²]/(E r)².
    """

    @staticmethod
    def from_resolvent(capacity: Array, spare: Array, used: Array, resolvent: Resolvent) -> Factors:
        """The class's formulas."""
        variance = resolvent.variance * spare**2
        return Factors(resolvent.typical, 1 + variance, variance, resolvent.noise)


INDEPENDENT_ENTRIES = IndependentEntries()


def closure_for(singular_values: SingularValues) -> Closure:
    """The closure that the argument `singular_values` stands for."""
    if singular_values is None:
        return INDEPENDENT_ENTRIES
    if isinstance(singular_values, RowCorrelated):
        return CorrelatedRows(singular_values.eigenvalues)
    return GivenSpectrum(normalised_eigenvalues("singular_values", singular_values, power=2))


def require_consistent(alpha: Array, sigma2: Array, noise_var: Array) -> None:
    """Raise a ValueError where the constraint y = Hx cannot absorb the noise."""
    if ((sigma2 == 0) & (noise_var > 0) & (alpha >= 1)).any():
        raise ValueError(
            "with noise and alpha >= 1 the constraint y = Hx (sigma2 = 0) is inconsistent, "
            "or has unbounded error: use sigma2 > 0"
        )
