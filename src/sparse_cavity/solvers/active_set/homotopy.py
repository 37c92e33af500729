"""The active-set path from a nearby problem to ours, with an updated Cholesky factor.

Any guess solves exactly some problem with other thresholds λ1σ²·weight, and a linear term that is
off by an `imbalance`. As these go to their true values the minimiser moves along straight lines,
and at each bend one variable enters or leaves. From x = 0 this is the LASSO path. From a good guess
it has few bends.

An active variable moves between zero and one of its bounds, with its correlation at the threshold.
An inactive one rests at zero or at a bound, while its correlation moves between two limits.
"""

import numpy as np

from sparse_cavity.model.arguments import Array, Indices
from sparse_cavity.solvers.active_set.factor import (
    PIVOT_FLOOR,
    append,
    backward,
    enlarged,
    forward,
    remove,
)
from sparse_cavity.solvers.active_set.standard_form import LOWER, SCALE, UPPER, WEIGHT
from sparse_cavity.solvers.compiler import borrowing, inlined, unsigned
from sparse_cavity.solvers.problem import EPSILON
from sparse_cavity.solvers.simd import DOUBLES, ROWS, add_rows, aligned, load, repeat, total

# A threshold that the end of the path would pass by less than this share is a tie, and no bend.
_TIE = 1e-11
# A correlation further than this share beyond its threshold is a mistake of the guess. It starts
# inside, by a margin that differs for each variable, to keep the bends apart.
_MISTAKE, _LEAST_MARGIN, _MARGIN_SPREAD, _GOLDEN = 1e-9, 1e-3, 1e-2, 0.6180339887498949
# Below this relative pivot, a column is tested for dependence on the active ones.
_SUSPECT_PIVOT = 1e-6
# It is dependent if its pivot is within this share of the terms that cancel in it.
_PIVOT_ROUNDING = 64 * EPSILON
# Its correlation carries the rounding of theirs, so it is a tie up to this many times the usual.
_DEPENDENT_TIE = 1e3
# A column with less than this share in a dependence is no part of it.
_NEGLIGIBLE_SHARE = 1e-7
# Paths have about one bend for each variable. Far more means that rounding has made a cycle.
_BENDS_PER_VARIABLE = 30

# The rows of `state`. VALUE is x for an active variable, and the correlation for an inactive one.
# It changes at RATE, between a floor and a ceiling. Those are given at the end of the path, and lie
# further out by their DRIFT at its start. SIGN is 0 for an inactive variable, which lies at REST.
_VALUE, _RATE, _FLOOR, _CEILING, _FLOOR_DRIFT, _CEILING_DRIFT, _TOLERANCE, _SIGN, _REST = range(9)
# What stays fixed: the final threshold, its fall along the path, and the tie of a correlation.
# ALLOWANCE is that tie, widened once the column has proved dependent.
_THRESHOLD, _FALL, _TIE_SIZE, _ALLOWANCE, _IMBALANCE = range(9, 14)


@inlined
def follow(
    gram: Array,
    ridge: float,
    R: Array,
    active: Indices,
    terms: Array,
    x: Array,
    correlation: Array,
    subgradient: Array,
    start: float,
    end: float,
    stops: Array,
    points: Array,
) -> tuple[Array, Indices, Array, Array, int]:
    """Follow the path on which λ1σ² falls from `start` to `end`.

    RᵀR is gram + ridge·I on the `active` variables. `correlation` is Hᵀ(y − Hx) − ridge·x at `x`,
    and `subgradient` is the guess's. The minimisers at the descending values `stops` of λ1σ² are
    written to the rows of `points`, for which `x` must be the minimiser at `start`.

    Returns the new R, the active variables, x, their signs, and the number of bends.
    """
    size, count = x.size, active.size
    state, order = aligned(_IMBALANCE + 1, size, np.float64), np.empty(size, np.intp)
    vectors = aligned(6, size + DOUBLES, np.float64)
    vectors[:] = 0.0
    half, direction, velocity = vectors[0, :size], vectors[1, :size], vectors[2, :size]
    scratch, work, carry = vectors[3, :size], vectors[4, :size], vectors[5]
    for i in range(count):
        order[i] = active[i]
    _begin(state, gram, active, terms, x, correlation, subgradient, start, end, stops.size > 0)
    for i in range(count):
        work[i] = _load(state, order[i])
    forward(R, count, work, half)

    remaining, last, last_side, stop, bends = 1.0, -1, 0.0, 0, 0
    while True:
        backward(R, count, half, direction)
        _set_rates(state, gram, order, count, direction, velocity)
        last, step = _next_bend(state, remaining, last, last_side, scratch)
        if bends > _BENDS_PER_VARIABLE * size:
            last = -1
        while stop < stops.size:
            ahead = remaining - (stops[stop] - end) / (start - end) if start > end else 0.0
            if last >= 0 and ahead > step:
                break
            _locate(state, ahead, points[stop])
            stop += 1
        if last < 0:
            _locate(state, step, scratch)
            return R, order[:count], scratch, state[_SIGN], bends
        side, excess = _overshoot(state, last, remaining)
        for j in range(size):
            state[_VALUE, j] += step * state[_RATE, j]
        remaining, bends = remaining - step, bends + 1

        entering, entering_side = (last, side) if state[_SIGN, last] == 0 else (-1, 0.0)
        if entering >= 0:
            if count == len(R):
                R = enlarged(R, min(count + count // 4 + 64, size))
            _activate(state, terms, entering, _sign_on_entry(state, entering, side))
            order[count] = entering
            pivot = append(gram, ridge, R, order, count, work, scratch)
            if pivot < _SUSPECT_PIVOT and ridge == 0:
                backward(R, count, scratch, direction)
                last, side = _exchange(state, gram, order, count, direction, pivot, side, excess)
            else:
                last = -1
        if last >= 0:
            _deactivate(state, terms, last, side, remaining)
            velocity[last] = 0.0
            if last == entering:
                entering = -1
            else:
                remove(R, order, count, last, half, carry)
                count -= 1
                if entering >= 0:
                    order[count] = entering
                    append(gram, ridge, R, order, count, work, scratch)
        else:
            last, side = entering, entering_side
        if entering >= 0:
            projected = _load(state, entering)
            for i in range(count):
                projected -= scratch[i] * half[i]
            half[count] = projected / R[count, count]
            count += 1
        last_side = side


@borrowing
def _begin(
    state: Array,
    gram: Array,
    active: Indices,
    terms: Array,
    x: Array,
    correlation: Array,
    subgradient: Array,
    start: float,
    end: float,
    true_path: bool,
) -> None:
    """Fill `state` with the problem that the guess solves."""
    for j in range(x.size):
        weight, scale = terms[j, WEIGHT], terms[j, SCALE]
        # Unpenalised variables start with a threshold, so that they do not all enter at once.
        initial = start * (weight if true_path else scale)
        state[_THRESHOLD, j], state[_FALL, j] = end * weight, initial - end * weight
        state[_TIE_SIZE, j] = _TIE * end * min(scale, 1.0) + 2 * EPSILON * start * scale
        state[_ALLOWANCE, j] = state[_TIE_SIZE, j]
        at_bound = x[j] == terms[j, LOWER] or x[j] == terms[j, UPPER]
        _rest(state, terms, j, x[j] if at_bound else 0.0)
        floor = state[_FLOOR, j] + state[_FLOOR_DRIFT, j]
        ceiling = state[_CEILING, j] + state[_CEILING_DRIFT, j]
        value = start * subgradient[j]
        if max(value - ceiling, floor - value) > _MISTAKE * initial:
            margin = initial * (_LEAST_MARGIN + _MARGIN_SPREAD * (j * _GOLDEN - int(j * _GOLDEN)))
            value = ceiling - margin if value > ceiling else floor + margin
        state[_VALUE, j], state[_IMBALANCE, j] = value, correlation[j] - value
    for j in active:
        sign = np.copysign(1.0, x[j])
        state[_REST, j] = x[j]
        _activate(state, terms, j, sign)
        state[_IMBALANCE, j] = correlation[j] - sign * (state[_THRESHOLD, j] + state[_FALL, j])
    for j in range(x.size):
        if x[j] != state[_REST, j]:  # left out of the factor, so it starts from zero
            for i in range(x.size):
                state[_IMBALANCE, i] += gram[j, i] * x[j]


@borrowing
def _load(state: Array, j: int) -> float:
    """The right side, for an active variable, of (Gram + ridge·I)·velocity = load."""
    return state[_IMBALANCE, j] + state[_SIGN, j] * state[_FALL, j]


@borrowing
def _rest(state: Array, terms: Array, j: int, x: float) -> None:
    """Make variable `j` inactive at `x`, with the limits that its correlation has there."""
    below, above = 1.0 if x > 0 else -1.0, -1.0 if x < 0 else 1.0  # the slopes of |x|
    state[_SIGN, j], state[_REST, j], state[_TOLERANCE, j] = 0.0, x, state[_ALLOWANCE, j]
    state[_FLOOR, j] = below * state[_THRESHOLD, j] if x > terms[j, LOWER] else -np.inf
    state[_CEILING, j] = above * state[_THRESHOLD, j] if x < terms[j, UPPER] else np.inf
    state[_FLOOR_DRIFT, j] = below * state[_FALL, j]
    state[_CEILING_DRIFT, j] = above * state[_FALL, j]


@borrowing
def _sign_on_entry(state: Array, j: int, side: float) -> float:
    """A variable that leaves a bound keeps its sign. From zero it follows its correlation."""
    return side if state[_REST, j] == 0 else np.copysign(1.0, state[_REST, j])


@borrowing
def _activate(state: Array, terms: Array, j: int, sign: float) -> None:
    """Let variable `j` move from where it rests, between zero and its bound of this `sign`."""
    state[_VALUE, j], state[_SIGN, j] = state[_REST, j], sign
    state[_FLOOR, j] = 0.0 if sign > 0 else terms[j, LOWER]
    state[_CEILING, j] = terms[j, UPPER] if sign > 0 else 0.0
    state[_FLOOR_DRIFT, j] = state[_CEILING_DRIFT, j] = state[_TOLERANCE, j] = 0.0


@borrowing
def _deactivate(state: Array, terms: Array, j: int, side: float, remaining: float) -> None:
    """Stop variable `j` at its ceiling if `side` is positive, and else at its floor."""
    state[_VALUE, j] = state[_SIGN, j] * (state[_THRESHOLD, j] + remaining * state[_FALL, j])
    _rest(state, terms, j, state[_CEILING, j] if side > 0 else state[_FLOOR, j])


@borrowing
def _set_rates(
    state: Array, gram: Array, order: Indices, count: int, direction: Array, velocity: Array
) -> None:
    """The velocity if active, and else imbalance − Gram·velocity, from as few rows as possible."""
    size, rate = velocity.size, state[_RATE]
    if 2 * count > size:
        for i in range(count):
            velocity[unsigned(order[i])] = direction[i]
        for i in range(size):
            if state[_SIGN, i] == 0:
                products = repeat(0.0)
                for j in range(0, size, DOUBLES):
                    products += load(gram, (i, j)) * load(velocity, j)
                rate[i] = state[_IMBALANCE, i] - total(products)
    else:
        for j in range(size):
            rate[j] = state[_IMBALANCE, j]
        for i in range(0, count, ROWS):
            b, c, d = min(i + 1, count - 1), min(i + 2, count - 1), min(i + 3, count - 1)
            factors = (
                -direction[i],
                -direction[b] * (b > i),
                -direction[c] * (c > b),
                -direction[d] * (d > c),
            )
            add_rows(gram, (order[i], order[b], order[c], order[d]), factors, rate, 0, size)
    for i in range(count):
        rate[unsigned(order[i])] = direction[i]


@borrowing
def _overshoot(state: Array, j: int, remaining: float) -> tuple[float, float]:
    """+1 if the value of `j` is heading past its ceiling or −1 for its floor, and by how much."""
    final = state[_VALUE, j] + remaining * state[_RATE, j]
    over, under = final - state[_CEILING, j], state[_FLOOR, j] - final
    return (1.0, over) if over > under else (-1.0, under)


@borrowing
def _next_bend(
    state: Array, remaining: float, last: int, last_side: float, shares: Array
) -> tuple[int, float]:
    """The variable that first meets a limit, or −1 if none does, and the step up to there."""
    for j in range(shares.size):
        value, floor, ceiling = state[_VALUE, j], state[_FLOOR, j], state[_CEILING, j]
        final = value + remaining * state[_RATE, j]
        over, under = final - ceiling, floor - final
        room_above = ceiling + remaining * state[_CEILING_DRIFT, j] - value
        room_below = value - floor - remaining * state[_FLOOR_DRIFT, j]
        excess = over if over > under else under
        room = room_above if over > under else room_below
        room = room if room > 0 else 0.0
        share = room / (room + excess)
        shares[j] = share if excess > state[_TOLERANCE, j] else 2.0
    # Only rounding can make the variable that just entered or left turn straight back.
    if last >= 0 and _overshoot(state, last, remaining)[0] != last_side:
        shares[last] = 2.0
    first, least = -1, 2.0
    for j in range(shares.size):
        if shares[j] < least:
            first, least = j, shares[j]
    return first, min(least, 1.0) * remaining


@borrowing
def _locate(state: Array, step: float, x: Array) -> None:
    """Write the x that lies `step` ahead on the present line."""
    for j in range(x.size):
        moved = state[_VALUE, j] + step * state[_RATE, j]
        moved = min(max(moved, state[_FLOOR, j]), state[_CEILING, j])
        x[j] = moved if state[_SIGN, j] != 0 else state[_REST, j]


@borrowing
def _exchange(
    state: Array,
    gram: Array,
    order: Indices,
    count: int,
    mix: Array,
    pivot: float,
    side: float,
    excess: float,
) -> tuple[int, float]:
    """The simplex method's exchange, if column order[count] is the active ones times `mix`.

    x moves along the null direction, which leaves Hx as it is, until a variable meets a limit.
    Returns that variable and the side, or −1 if the column has to join the active ones after all.
    Its correlation is heading `excess` beyond its limit on `side`.
    """
    new = order[count]
    cancelling = gram[new, new]
    for i in range(count):
        cancelling += mix[i] ** 2 * gram[order[i], order[i]]
    if pivot * gram[new, new] > _PIVOT_ROUNDING * cancelling:
        return -1, 0.0
    if excess < _DEPENDENT_TIE * state[_TIE_SIZE, new]:
        state[_ALLOWANCE, new] = 2 * excess
        return new, -side  # it stays where it was
    mix[count] = -1.0
    step, leaving, leaving_side = np.inf, -1, 0.0
    for i in range(count + 1):
        j, speed = order[i], -side * mix[i]
        if i == count or speed**2 * gram[j, j] > _NEGLIGIBLE_SHARE**2 * cancelling:
            limit = state[_CEILING, j] if speed > 0 else state[_FLOOR, j]
            room = max((limit - state[_VALUE, j]) / speed, 0.0)
            if room < step:
                step, leaving, leaving_side = room, j, np.copysign(1.0, speed)
    if step * max(pivot, PIVOT_FLOOR) * gram[new, new] > excess:
        return -1, 0.0  # the little curvature that it has stops it first
    for i in range(count + 1):
        state[_VALUE, order[i]] -= step * side * mix[i]
    return leaving, leaving_side
