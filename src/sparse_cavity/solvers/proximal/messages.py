"""Vector message passing (Rangan, Schniter and Fletcher), for H with orthogonal rows.

The state is x with a subgradient g of the penalty V there. With steps c and v, one iteration is

    r = x − c·g,   z = (c·HHᵀ + σ²)⁻¹(y − Hr),   w = r + (c + v)·Hᵀz,   x = prox(w, v).

Any fixed point is the minimiser, whatever the steps. The cavity equations choose them so that each
half has no net response to its own input: c/v = a/(1 − a), with a the mean slope of the proximal
map, and v/c = b/(1 − b), with b the mean of σ²/(σ² + c·d) over the eigenvalues d of HᵀH. On a
generic matrix the error then falls as fast as under conjugate gradients on the final support.

The safeguard fixes c = v and averages the steps. That is Douglas and Rachford's splitting, which
converges for every convex problem.
"""

import itertools
from collections.abc import Callable, Iterator

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.compiler import compiled
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal.iterate import Iterate, Stall, natural_step

Product = Callable[[Array], Array]

_DAMPING = 0.95  # near saturation the iteration is close to a rotation, which this makes decay
_AVERAGING = 0.7  # of the safeguard; any value below 1 converges
_STEP_RANGE = 1e-8, 1e4  # in natural steps; below, rounding in w hides the subgradient
_LEAST_SHARE = 1e-4  # keeps a and b off 0 and 1, where a step would vanish
_SETTLED, _SLOPE_EVERY = 150, 4  # after so many iterations the mean slope drifts only slowly
_REFRESH = 1e-4  # single precision's error is then still a thousandth of the present step


def pass_messages(data: Data, objective: Objective, start: Iterate) -> Iterator[Iterate]:
    """Iterate from `start` until even the safeguard stalls."""
    design, sigma2 = data.design, objective.sigma2
    spectrum = design.row_spectrum
    assert spectrum is not None
    forward: Product = design.matvec
    adjoint: Product = design.rmatvec
    estimate = adjoint(data.y / spectrum) * (data.size / data.rows)
    natural = max(natural_step(objective, estimate), sigma2 / data.unit**2) or 1.0
    least, most = (natural * bound for bound in _STEP_RANGE)
    if design.single_precision:
        forward, adjoint = _Incremental(forward), _Incremental(adjoint)
    # With few rows the threshold is far out in the tail, where the support reacts sharply to it.
    gain = 1 / max(np.log(data.size / data.rows), 1.0)

    x, step = start.x, min(max(start.step or natural, least), most)
    subgradient = start.dual @ design if start.dual.any() else np.zeros(data.size)
    slope = float(np.mean(objective.slope(x + step * subgradient, step))) if start.step else 0.0
    slope = slope or 0.7 * data.rows / data.size
    w, r, stalled, adaptive = np.empty(data.size), np.empty(data.size), Stall(40), True
    damping = _DAMPING if start.step else 1.0
    for count in itertools.count():
        linear_step = step * _odds(slope) if adaptive else step
        _reflect(x, subgradient, linear_step, r)
        dual, fitted = _fit(data.y, forward(r), spectrum, linear_step, sigma2)
        reach = linear_step / _odds(fitted / data.size) if adaptive else step
        step = min(step * (reach / step) ** gain, most)
        _relax(x, subgradient, r, adjoint(dual), linear_step + reach, step, damping, w)
        previous, x = x, objective.prox(w, step)
        change = _update(w, x, previous, step, subgradient)
        if adaptive and stalled.diverged(change):
            x, subgradient, step, change = np.zeros(data.size), np.zeros(data.size), natural, np.inf
        else:
            yield Iterate(x, dual, change, 2 * design.cost, step)
        if stalled(change) or (adaptive and step < least):
            if not adaptive:
                return
            step = min(step, natural)
            adaptive, damping, stalled = False, _AVERAGING, Stall(200)
        elif adaptive and (count < _SETTLED or count % _SLOPE_EVERY == 0):
            slope, damping = float(np.mean(objective.slope(w, step))), _DAMPING


def _odds(share: float) -> float:
    share = min(max(share, _LEAST_SHARE), 1 - _LEAST_SHARE)
    return share / (1 - share)


class _Incremental:
    """A linear map of a converging sequence, applied to each difference in single precision.

    Once the differences have shrunk towards the error that has built up, it starts afresh.
    """

    def __init__(self, product: Product) -> None:
        self._product, self._travelled = product, np.inf

    def __call__(self, point: Array) -> Array:
        if self._travelled < np.inf:
            distance = _difference(point, self._point, self._unit, self._step)
            self._travelled += distance
            if distance > _REFRESH * self._travelled:
                _accumulate(self._image, self._product(self._step), self._unit)
                return self._image
        self._point: Array = point.copy()
        self._image: Array = self._product(point)
        self._unit: float = float(np.linalg.norm(point)) or 1.0
        self._step: Array = np.empty(point.size, np.float32)
        self._travelled = 0.0 if point.any() else np.inf
        return self._image


@compiled
def _difference(point: Array, last: Array, unit: float, step: Array) -> float:
    """Write (point − last)/unit to `step`, and `point` to `last`. Returns their distance."""
    square = 0.0
    for j in range(point.size):
        difference = point[j] - last[j]
        step[j], last[j], square = difference * (1 / unit), point[j], square + difference**2
    return np.sqrt(square)


@compiled
def _accumulate(total: Array, part: Array, unit: float) -> None:
    for j in range(total.size):
        total[j] += unit * part[j]


@compiled
def _reflect(x: Array, subgradient: Array, step: float, r: Array) -> None:
    for j in range(x.size):
        r[j] = x[j] - step * subgradient[j]


@compiled
def _fit(
    y: Array, image: Array, spectrum: Array, step: float, sigma2: float
) -> tuple[Array, float]:
    """z = (step·HHᵀ + σ²)⁻¹(y − Hr), and the degrees of freedom N(1 − b) of that fit."""
    dual, fitted = np.empty(y.size), 0.0
    for i in range(y.size):
        inverse = 1 / (step * spectrum[i] + sigma2)
        dual[i], fitted = (y[i] - image[i]) * inverse, fitted + step * spectrum[i] * inverse
    return dual, fitted


@compiled
def _relax(
    x: Array,
    subgradient: Array,
    r: Array,
    gradient: Array,
    reach: float,
    step: float,
    damping: float,
    w: Array,
) -> None:
    """Move w from x + step·subgradient, which would change nothing, towards r + reach·gradient."""
    for j in range(x.size):
        resting = x[j] + step * subgradient[j]
        w[j] = resting + damping * (r[j] + reach * gradient[j] - resting)


@compiled
def _update(w: Array, x: Array, previous: Array, step: float, subgradient: Array) -> float:
    """Set the subgradient at x = prox(w). Returns how far x + step·subgradient has moved."""
    square = 0.0
    for j in range(x.size):
        square += (w[j] - previous[j] - step * subgradient[j]) ** 2
        subgradient[j] = (w[j] - x[j]) * (1 / step)
    return np.sqrt(square)
