"""How the measurements Z that one instance needs, to reach a given error, scatter about Nα.

With u = (x̂ − x0)/σ_ξ and z = ξ/σ_ξ, the cavity equations of an instance under the noiseless
constraint are Σu² = Z and Σu·z = Z, at a fixed squared error Z·σ_ξ². Both are sums of N
independent terms, so expanding about their means gives the variance of Z at first order and its
bias at second. A part 2·E Z of that variance belongs to the Gaussian surrogate z and not to the
instance. Removing it is exact at α_c, and for the least-norm solution at every α. Elsewhere it is
an assumption, which simulation bears out.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Values
from sparse_cavity.model.priors import Positive, Prior
from sparse_cavity.model.quadrature import composite_rule
from sparse_cavity.theory.general.cells import Cells
from sparse_cavity.theory.normal import density
from sparse_cavity.theory.prediction import predict

_GRID = np.linspace(-7, 7, 5)  # panels of z: beyond them lies 1e-12 of the mass
_STEP = 1e-4  # of the unknowns' logarithms, for second derivatives from first ones


def threshold_law(alpha: Array, rho: float, ratio: float, prior: Prior) -> tuple[Array, Array]:
    """b = E Z − Nα and v = Var Z/N, for the error that the Elastic Net has at each α < α_c."""
    point = predict(alpha, rho, 1.0, ratio, 0.0, 0.0, prior)
    unknowns = np.stack([point.sigma_xi, point.sigma_eff2])
    sums = _Sums(unknowns, rho, ratio, prior)
    # Axes: p for the points, a and b for the two equations, j and k for the unknowns' logarithms.
    slopes, covariance, slope_covariance = sums.statistics(unknowns)
    shifts = np.exp(_STEP * np.eye(2))[:, :, None]
    curvature = (np.stack([sums.statistics(unknowns * k)[0] for k in shifts]) - slopes) / _STEP
    # The right side of both equations is Z ∝ σ_ξ⁻².
    slopes[:, 0] += 2 * alpha
    curvature[0, :, 0] -= 4 * alpha
    inverse = np.linalg.inv(slopes.transpose(2, 0, 1))
    scatter = np.einsum("pja,abp,pkb->jkp", inverse, covariance, inverse)
    drive = np.einsum("ajbp,pjb->ap", slope_covariance, inverse)
    drive -= np.einsum("kajp,jkp->ap", curvature, scatter) / 2
    shift = np.einsum("pa,ap->p", inverse[:, 0], drive)
    return 2 * alpha * (scatter[0, 0] - shift), 4 * alpha**2 * scatter[0, 0] - 2 * alpha


class _Sums:
    """The terms u² and u·z, on nodes of x0 that suit the given (σ_ξ, σ_eff²) of each point."""

    def __init__(self, unknowns: Array, rho: float, ratio: float, prior: Prior) -> None:
        (sigma_xi, threshold), each = unknowns, np.arange(unknowns.shape[1])
        turns = np.stack([threshold, 0 * threshold])
        owner, sizes, masses = Cells(*Positive(prior).atoms()).rule(turns, sigma_xi, 1.0)
        self._owner, self._ratio = np.append(owner, each), ratio
        self._sizes = np.append(sizes, 0 * each)[:, None]
        # The number of nonzeros is fixed, so they and the zeros each scatter about their own mean.
        groups = np.append(2 * owner, 2 * each + 1)[:, None] == np.arange(2 * each.size)
        self._averager = groups * np.append(masses, np.ones(each.size))[:, None]
        self._shares = np.array([rho, 1 - rho])

    def statistics(self, unknowns: Array) -> tuple[Array, Array, Array]:
        """The terms' mean derivatives, their covariance, and that of the derivatives with them."""
        sigma_xi, threshold = unknowns[:, self._owner, None]
        t, tau, kappa = self._sizes / sigma_xi, threshold / sigma_xi, self._ratio * threshold
        kinks = np.hstack([-tau - t, tau - t]).clip(_GRID[0], _GRID[-1])
        z, weights = composite_rule(np.sort(np.hstack([np.tile(_GRID, (len(t), 1)), kinks])))
        weights *= density(z)
        x = (t + z - np.clip(t + z, -tau, tau)) / (1 + kappa)
        u, slope = x - t, (x != 0) / (1 + kappa)
        changes = np.stack([slope * z - u, -slope * (tau * np.sign(x) + kappa * x)])
        terms, derivatives = np.stack([u * u, u * z]), np.stack([2 * u * changes, z * changes])

        def means(values: Array) -> Values:
            by_group = (weights * values).sum(axis=-1) @ self._averager
            return by_group.reshape(*values.shape[:-2], -1, 2)

        def covariance_with_terms(values: Array) -> Array:
            spread = values[..., None, :, :]
            return (means(spread * terms) - means(spread) * means(terms)) @ self._shares

        slopes = means(derivatives) @ self._shares
        return slopes, covariance_with_terms(terms), covariance_with_terms(derivatives)
