"""Refuse a user's penalty that is not convex, or whose two methods disagree."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.penalties.base import Penalty
from sparse_cavity.model.penalties.huber import Huber
from sparse_cavity.model.penalties.l1 import L1
from sparse_cavity.model.penalties.lp import Lp

_SIZES = np.geomspace(1e-4, 300, 120)
_PROBES = np.concatenate([-_SIZES[::-1], [0.0], _SIZES])
_STEPS = (0.03, 1.0, 7.0)
_SLACK = 1e-7  # relative: enough for a map that is itself found by iteration


def require_penalty(penalty: object) -> None:
    """Raise a ValueError, with the reason, unless `penalty` is a consistent convex penalty.

    A user's own is probed once, at several steps and for |w| up to 300. The proximal map of a
    convex function never falls and has a slope of at most 1. It agrees with `value` if
    g = (w − x)/step is a subgradient at x = prox(w): U(y) ≥ U(x) + g·(y − x) for every y.
    """
    if type(penalty) in (L1, Lp, Huber):
        return
    if not isinstance(penalty, Penalty):
        raise ValueError(f"penalty must be a penalty such as L1(lower=0), got {penalty!r}")
    if isinstance(penalty, L1 | Lp | Huber) or penalty.plain or penalty.size is not None:
        raise ValueError(
            f"{type(penalty).__name__} must derive from Penalty itself, and leave its attributes "
            "`plain` and `size` alone: the built-in penalties' shortcuts would ignore its methods"
        )
    if not vars(penalty).get("_checked"):
        with np.errstate(all="ignore"):
            _probe(penalty)
        vars(penalty)["_checked"] = True


def _probe(penalty: Penalty) -> None:
    name, w = type(penalty).__name__, _PROBES
    for step in _STEPS:
        x = _entrywise(f"{name}.prox", penalty.prox, w, step)
        if not np.isfinite(x).all():
            at = np.argmin(np.isfinite(x))
            raise ValueError(f"{name}.prox({w[at]:g}, {step:g}) is {x[at]}: it must be finite")
        slack = _SLACK * (np.abs(w) + np.abs(x))
        again = _entrywise(f"{name}.prox", penalty.prox, w[::-1], np.full_like(w, step))[::-1]
        if not (np.abs(again - x) <= slack).all():
            raise ValueError(f"{name}.prox must treat each entry of w and of step on its own")
        _require_convex(name, x, step, slack[1:] + slack[:-1])
        _require_agreement(penalty, x, step, slack / step)


def _entrywise(name: str, method: Callable[..., Array], points: Array, *rest: Any) -> Array:
    rule = f"{name} must take arrays (for step too) and return one real number for each entry"
    given = points.copy()
    try:
        result = np.asarray(method(given, *rest))
    except (TypeError, ValueError, IndexError) as error:
        raise ValueError(f"{rule}, but it raised {type(error).__name__}: {error}") from error
    if result.shape != points.shape or result.dtype.kind not in "fiu":
        raise ValueError(f"{rule}, but it gave {result.dtype} values of shape {result.shape}")
    if not np.array_equal(given, points):
        raise ValueError(f"{name} must not write to its argument")
    return result.astype(float)


def _require_convex(name: str, x: Array, step: float, slack: Array) -> None:
    rise, run = np.diff(x), np.diff(_PROBES)
    for fault, excess in (("falls", -rise), ("rises faster than w", rise - run)):
        if (excess > slack).any():
            at = np.argmax(excess - slack)
            raise ValueError(
                f"{name}.prox is not the proximal map of a convex function: at step {step:g} it "
                f"{fault} between w = {_PROBES[at]:.3g} and {_PROBES[at + 1]:.3g}. "
                "Penalties that are not convex are not supported"
            )


def _require_agreement(penalty: Penalty, x: Array, step: float, gradient_slack: Array) -> None:
    name, w = type(penalty).__name__, _PROBES
    rivals = np.append(x, w)
    values = np.concatenate([_entrywise(f"{name}.value", penalty.value, y) for y in (x, w)])
    own = values[: x.size]
    if not np.isfinite(own).all():
        at = np.argmin(np.isfinite(own))
        raise ValueError(
            f"{name}.prox disagrees with value: prox({w[at]:.3g}, {step:g}) is {x[at]:.3g}, "
            f"where value is {own[at]}"
        )
    distance = rivals[:, None] - x
    shortfall = own + (w - x) / step * distance - values[:, None]
    slack = _SLACK * (np.abs(own) + np.abs(values[:, None]) + 1e-6)
    wrong = shortfall > slack + gradient_slack * np.abs(distance)
    if wrong.any():
        gain = np.where(wrong, shortfall - distance**2 / (2 * step), -np.inf)
        rival, at = np.unravel_index(np.argmax(gain), gain.shape)
        raise ValueError(
            f"{name}.prox disagrees with value: prox({w[at]:.3g}, {step:g}) is {x[at]:.3g}, but "
            f"that is not the minimiser of (x - w)^2/2 + step*value(x) for a convex value, as "
            f"value({rivals[rival]:.3g}) = {values[rival]:.3g} shows. "
            "Outside any bounds, value must be inf"
        )
