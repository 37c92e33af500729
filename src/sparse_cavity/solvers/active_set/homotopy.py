"""The active-set path from a nearby problem to ours, with an updated Cholesky factor.

Any guess solves exactly some problem with another λ1 and a linear term that is off by a `pull`.
As these go to their true values the minimiser moves along straight lines, and at each bend one
variable enters or leaves. From x = 0 this is the LASSO path. From a good guess it has few bends.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.factor import append, backward, enlarged, forward, remove
from sparse_cavity.solvers.compiler import compiled

# A bound that the end of the path would miss by less than this is a tie, and no bend.
_TIE = 1e-11


@compiled
def _drift(
    gram: Array, order: Indices, count: int, velocity: Array, signs: Array, pull: Array, rate: Array
) -> None:
    """rate = pull − Gram·velocity for the inactive variables, from as few rows as possible."""
    size = pull.size
    if 2 * count > size:
        for i in range(size):
            if signs[i] == 0:
                total = pull[i]
                for j in range(size):
                    total -= gram[i, j] * velocity[j]
                rate[i] = total
        return
    for j in range(size):
        rate[j] = pull[j]
    for i in range(0, count - 3, 4):
        a, b, c, d = order[i], order[i + 1], order[i + 2], order[i + 3]
        va, vb, vc, vd = velocity[a], velocity[b], velocity[c], velocity[d]
        for j in range(size):
            rate[j] -= va * gram[a, j] + vb * gram[b, j] + vc * gram[c, j] + vd * gram[d, j]
    for i in range(count - count % 4, count):
        a, va = order[i], velocity[order[i]]
        for j in range(size):
            rate[j] -= va * gram[a, j]


@compiled
def follow(
    gram: Array,
    ridge: float,
    R: Array,
    active: Indices,
    x: Array,
    force: Array,
    subgradient: Array,
    start: float,
    end: float,
) -> tuple[Array, Indices, Array, Array]:
    """Follow the path on which λ1σ² falls from `start` to `end`.

    RᵀR is gram + ridge·I on the `active` variables. `force` is minus the gradient of the smooth
    part at `x`, and `subgradient` is the guess's. Returns the new R, active variables, x and signs.
    """
    size, count, fall = x.size, active.size, start - end
    order, signs, point = np.empty(size, np.intp), np.zeros(size), np.zeros(size)
    half, direction, scratch = np.empty(size), np.empty(size), np.empty(size)
    velocity, rate, times = np.zeros(size), np.zeros(size), np.empty(size)
    correlation, pull = np.empty(size), np.empty(size)
    for i in range(count):
        j = order[i] = active[i]
        point[j], signs[j] = x[j], np.copysign(1.0, x[j])
    for j in range(size):
        # Starting each violator a different way inside its bound keeps the bends apart.
        inside = 0.999 - 0.01 * (j * 0.6180339887498949 % 1)
        guess = subgradient[j] if abs(subgradient[j]) < 1 else np.copysign(inside, subgradient[j])
        correlation[j] = start * (signs[j] if signs[j] != 0 else guess)
        pull[j] = force[j] - correlation[j]
    for j in range(size):
        if x[j] != point[j]:  # left out of the factor, so it starts from zero
            for i in range(size):
                pull[i] += gram[j, i] * x[j]
    for i in range(count):
        half[i] = pull[order[i]] + fall * signs[order[i]]
    forward(R, count, half)

    remaining, last, last_sign = 1.0, -1, 0.0
    tie = _TIE * end + 4e-16 * start
    for _ in range(20 * size + 100):
        backward(R, count, half, direction)
        for i in range(count):
            velocity[order[i]] = direction[i]
        _drift(gram, order, count, velocity, signs, pull, rate)
        bound = end + remaining * fall
        for j in range(size):
            side = np.copysign(1.0, correlation[j] + remaining * rate[j])
            room = signs[j] * point[j] if signs[j] != 0 else bound + tie - side * correlation[j]
            approach = -signs[j] * velocity[j] if signs[j] != 0 else fall + side * rate[j]
            times[j] = max(room, 0.0) / approach if approach > 0 else np.inf
        # Only rounding can make the variable that just entered or left turn straight back.
        if last >= 0 and last_sign * (correlation[last] + remaining * rate[last]) >= 0:
            times[last] = np.inf
        step, last = remaining, -1
        for j in range(size):
            if times[j] < step:
                step, last = times[j], j
        for j in range(size):
            point[j] += step * velocity[j]
            correlation[j] += step * rate[j]
        remaining -= step
        if last < 0:
            break
        last_sign = signs[last]
        if last_sign != 0:
            remove(R, order, count, last, half, scratch)
            count -= 1
            correlation[last] = last_sign * (end + remaining * fall)
            point[last] = velocity[last] = signs[last] = 0.0
            continue
        if count == len(R):
            R = enlarged(R, min(count + count // 4 + 64, size))
        append(gram, ridge, R, order, count, last, scratch)
        signs[last] = np.copysign(1.0, correlation[last])
        projected = pull[last] + fall * signs[last]
        for i in range(count):
            projected -= scratch[i] * half[i]
        half[count] = projected / R[count, count]
        count += 1
    return R, order[:count], point, signs
