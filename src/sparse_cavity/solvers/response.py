"""How a minimiser responds to small changes: the susceptibility (Eq. 4.8) and its relatives.

With F the variables that are free to move and W the second derivative of the penalty there,

    χ = (H_FᵀH_F/σ² + W)⁻¹,

and the variables on a kink or a bound do not respond.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from sparse_cavity.designs.base import Design, random_signs
from sparse_cavity.designs.convert import Matrix, as_design
from sparse_cavity.model.arguments import Array, Values, finite
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1, PLAIN_L1, Penalty
from sparse_cavity.solvers.linear import LARGEST_GRAM, conjugate_gradients, smaller_gram
from sparse_cavity.solvers.problem import Data

_LARGEST_EXACT = 2000  # order of the Gram matrix; beyond it, probes are quicker unless H is dense
_SINGULAR = 1e-14  # an eigenvalue below this fraction of the largest is only rounding
_ALIKE = 100.0  # columns whose norms differ more than this need scaling to keep their eigenvalues
_NEARLY_CONSTRAINED = 1e-9  # σ²W beside HᵀH: χ is within about 1e-6 of its limit σ² → 0
_PROBES = 4, 64  # the least and the most
_PROBE_ERROR = 5e-3  # the relative standard error at which probing stops
_PROBE_ACCURACY = 1e-4, 20_000  # the residual and the most iterations of conjugate gradients


class Response(NamedTuple):
    """Two traces of the linear response."""

    chi: float
    """χ̄ = Tr χ/N."""
    freedom: float
    """The degrees of freedom: the trace of ∂(Hx̂)/∂y, which is |F| − Tr(Wχ)."""


def susceptibility(
    H: Matrix,
    x: ArrayLike,
    lambda1: float,
    lambda2: float = 0.0,
    sigma2: float = 1.0,
    *,
    penalty: Penalty | None = None,
    per_site: bool = False,
) -> Values:
    """χ̄, the mean response of a coefficient of the minimiser to a small force on it.

    It is Tr χ/N for χ = (H_FᵀH_F/σ² + λ1·U″ + λ2)⁻¹, Eq. 4.8, where F is the set of variables off
    the kinks and bounds of U. It is infinite if the minimiser is not unique.

    Parameters
    ----------
    H : array, sparse matrix or LinearOperator
        If H is not dense and the Gram matrix of F would have over 2,000 rows, χ̄ is estimated from
        seeded random probes: until its standard error is 0.5%, or from 64 of them.
    x : array_like
        The minimiser.
    lambda1, lambda2, sigma2, penalty
        As for `solve`.
    per_site : bool
        Whether to return the diagonal χ^aa in place of its mean. It is never estimated, so unless
        H is dense, F may have at most 4,000 variables.

    Returns
    -------
    float or ndarray
        χ̄, or χ^aa for each variable a.
    """
    design, minimiser = as_design(H), finite("x", x)
    if design.dense is not None:
        finite("H", design.dense)
    if minimiser.shape != (design.size,):
        raise ValueError("H must be a matrix, and x have one entry for each of its columns")
    objective = Objective(lambda1, lambda2, sigma2, PLAIN_L1 if penalty is None else penalty)
    objective.penalty.require_size(design.size)
    if not np.isfinite(objective.penalty.value(minimiser)).all():
        raise ValueError("x is outside the bounds of the penalty, so it is not a minimiser")
    if not per_site:
        return respond(design, minimiser, objective).chi
    curvatures, sites = curvature(objective, minimiser), np.zeros(design.size)
    free = np.flatnonzero(curvatures < np.inf)
    if design.dense is None and free.size > LARGEST_GRAM:
        raise ValueError(
            f"per_site needs a dense H or at most {LARGEST_GRAM} free variables, got {free.size}"
        )
    if free.size:
        sites[free], _ = _by_inverse(design.take_columns(free), curvatures[free], objective.sigma2)
    return sites


def respond(H: Matrix, x: Array, objective: Objective) -> Response:
    """χ̄ and the degrees of freedom at the minimiser `x`."""
    design, curvatures, sigma2 = as_design(H), curvature(objective, x), objective.sigma2
    free = np.flatnonzero(curvatures < np.inf)
    if not free.size:
        return Response(0.0, 0.0)
    part, curvatures = design.take_columns(free), curvatures[free]
    norms = design.rough_norms[free]
    uniform = np.ptp(curvatures) == 0 and (
        part.size > part.rows or norms.max() <= _ALIKE * norms.min()
    )
    if design.dense is None and (min(part.shape) if uniform else part.size) > _LARGEST_EXACT:
        trace, freedom = _by_probes(part, norms, curvatures, sigma2)
    elif uniform:
        trace, freedom = _by_spectrum(part, curvatures[0], sigma2)
    else:
        sites, freedom = _by_inverse(part, curvatures, sigma2)
        trace = sites.sum()
    return Response(float(trace / x.size), float(freedom))


def curvature(objective: Objective, x: Array) -> Array:
    """W = λ1·U″(x) + λ2, infinite on a kink or a bound. The slope of prox is 1/(1 + step·U″)."""
    penalty, lambda1, lambda2 = objective.penalty, objective.lambda1, objective.lambda2
    if penalty.plain:
        return np.where((x != 0) | (lambda1 == 0), lambda2, np.inf)
    least, greatest = penalty.subdifferential(x)
    inside = np.isfinite(least) & np.isfinite(greatest)
    if not lambda1:
        return np.where(inside, lambda2, np.inf)
    middle = (np.where(inside, least, 0) + np.where(inside, greatest, 0)) / 2
    step = (np.abs(x).mean() or 1.0) / (np.abs(middle).mean() or 1.0)
    slope = np.where(inside, penalty.slope(x + step * middle, step), 0.0)
    if isinstance(penalty, L1):  # rounding in w must not put a tiny coefficient on the kink
        slope = 1.0 * (least == greatest)
    with np.errstate(divide="ignore", over="ignore"):
        return lambda1 * (1 / slope - 1) / step + lambda2


def _by_spectrum(part: Design, curvature: float, sigma2: float) -> tuple[float, float]:
    """Tr χ and the degrees of freedom, where W is one number."""
    values = linalg.eigvalsh(smaller_gram(part))
    values = values[values > _SINGULAR * values.max(initial=0)]
    shifted = values + curvature * sigma2
    trace = sigma2 * np.sum(1 / shifted)
    if flat := part.size - values.size:  # directions that H does not see
        trace += flat / curvature if curvature else np.inf
    return trace, np.sum(values / shifted)


def _by_inverse(part: Design, curvatures: Array, sigma2: float) -> tuple[Array, float]:
    """The diagonal of χ, and the degrees of freedom."""
    matrix = part.gram()
    variance = _workable(sigma2, matrix.diagonal(), curvatures)
    matrix[np.diag_indices(part.size)] += variance * curvatures
    scales = np.where(matrix.diagonal() > 0, matrix.diagonal(), 1.0) ** -0.5
    matrix *= scales
    matrix *= scales[:, None]
    factor, failed = linalg.lapack.dpotrf(matrix)
    if not failed and factor.diagonal().min() ** 2 > 100 * _SINGULAR:
        root, rank, undetermined = linalg.lapack.dtrtri(factor)[0], part.size, False
    else:
        values, vectors = linalg.eigh(matrix)
        seen = values > _SINGULAR * values.max()
        root, rank = vectors[:, seen] / np.sqrt(values[seen]), seen.sum()
        undetermined = np.sum(vectors[:, ~seen] ** 2, axis=1) > np.sqrt(_SINGULAR)
    sites = variance * scales**2 * np.einsum("ij,ij->i", root, root)
    if not sigma2 and sites @ curvatures < 0.5:  # Tr(Wχ) counts the directions left free
        sites[:] = 0
    return np.where(undetermined, np.inf, sites), rank - sites @ curvatures


def _workable(sigma2: float, squared_norms: Array, curvatures: Array) -> float:
    """σ², or in place of 0 a value so small that the difference is lost in χ."""
    if sigma2 or not curvatures.any():
        return sigma2
    curved = curvatures > 0
    return _NEARLY_CONSTRAINED * float(np.median(squared_norms[curved] / curvatures[curved]))


def _by_probes(part: Design, norms: Array, curvatures: Array, sigma2: float) -> Array:
    """Tr χ and the degrees of freedom, as means of gᵀχg and |F| − gᵀWχg over random signs g."""
    if np.count_nonzero(curvatures == 0) > part.rows:
        return np.array([np.inf, part.rows])
    wide = part.size > part.rows and curvatures.all()
    variance = sigma2 if wide else _workable(sigma2, norms**2, curvatures)
    if not (wide or variance):
        return np.array([0.0, part.size])
    scales = (curvatures if wide else norms**2 + variance * curvatures) ** -0.5
    scaled, samples = part.scaled(np.ones(part.rows), scales), []
    for count in range(1, _PROBES[1] + 1):
        force = scales * random_signs(part.size, seed=count)
        if wide:  # Woodbury's identity leaves M equations, and holds at σ² = 0
            dual, slow = conjugate_gradients(scaled, sigma2, scaled @ force, *_PROBE_ACCURACY)
            moved = force - dual @ scaled
        else:
            shift = variance * curvatures * scales**2
            moved, slow = conjugate_gradients(scaled.transposed(), shift, force, *_PROBE_ACCURACY)
            moved *= variance
        if slow:
            raise ConvergenceError("χ̄ cannot be estimated: the free columns of H are too dependent")
        samples.append([force @ moved, part.size - (curvatures * force) @ moved])
        means, errors = np.mean(samples, axis=0), np.std(samples, axis=0) / max(count - 1, 1) ** 0.5
        if count >= _PROBES[0] and errors[0] <= _PROBE_ERROR * means[0]:
            break
    return means


def leverages(H: Array, x: Array, objective: Objective) -> Array:
    """The diagonal of ∂(Hx̂)/∂y."""
    columns = H.compress(x != 0, axis=1)
    if not columns.size:
        return np.zeros(len(H))
    gram = columns.T @ columns
    # The last term lets duplicate columns factor.
    gram[np.diag_indices_from(gram)] += (
        objective.lambda2 * objective.sigma2 + 1e-12 * gram.diagonal()
    )
    inverse, _ = linalg.lapack.dtrtri(np.linalg.cholesky(gram).T)
    whitened = linalg.blas.dtrmm(1.0, inverse, columns.T, trans_a=True, overwrite_b=True)
    return np.einsum("ki,ki->i", whitened, whitened)


def cavity_field(data: Data, x: Array, residual: Array, freedom: float) -> tuple[Array, Array]:
    """The field x0 + ξ on each variable, and its standard deviation, for columns of any norm."""
    scaled = residual / (1 - freedom / data.rows)
    return x + scaled @ data.H / data.norms**2, np.sqrt(np.mean(scaled**2)) / data.norms
