"""Checks on the numbers that users pass in. Each failure is a ValueError naming the argument."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
# A float for scalar arguments and an array for array arguments, as from a NumPy ufunc.
Values = Any


def real_array(name: str, value: ArrayLike) -> Array:
    """`value` as float64, copied only if it has another type."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and value is not None:
            array = array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a number or a dense array of numbers") from None
    if array.dtype.kind not in "biuf":
        kind = "complex values" if array.dtype.kind == "c" else f"values of type {array.dtype}"
        raise ValueError(f"{name} must hold real numbers, not {kind}")
    if np.ma.isMaskedArray(value) and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries: fill or remove them")
    return array.astype(np.float64, copy=False)


def require(name: str, array: Array, holds: Mask, rule: str) -> Array:
    """`array`, if `holds` everywhere. Else an error that `name` must be as the `rule` says."""
    if not holds.all():
        raise ValueError(f"{name} must be {rule}, got {array[~holds].flat[0]:g}")
    return array


def finite(name: str, value: ArrayLike) -> Array:
    """`value` as float64, with no NaN or infinity."""
    array = real_array(name, value)
    return require(name, array, np.isfinite(array), "finite")


def non_negative(name: str, value: ArrayLike) -> Array:
    """`value` as finite float64, at least 0."""
    array = finite(name, value)
    return require(name, array, array >= 0, "zero or positive")


def positive(name: str, value: ArrayLike) -> Array:
    """`value` as finite float64, above 0."""
    array = finite(name, value)
    return require(name, array, array > 0, "positive")


def fraction(name: str, value: ArrayLike) -> Array:
    """`value` as float64 in (0, 1]."""
    array = finite(name, value)
    return require(name, array, (array > 0) & (array <= 1), "above 0 and at most 1")


def count(name: str, value: ArrayLike, least: int = 1) -> Array:
    """`value` as float64 whole numbers, at least `least`."""
    array = finite(name, value)
    whole = (array >= least) & (array == np.round(array))
    return require(name, array, whole, f"a whole number of at least {least}")


def single(name: str, array: Array) -> float:
    """The one number in a 0-d `array`."""
    if array.ndim:
        raise ValueError(f"{name} must be a single number, got an array of shape {array.shape}")
    return float(array)


def flatten(*arrays: Array) -> tuple[tuple[int, ...], list[Array]]:
    """The broadcast shape, and each array spread over it as a vector."""
    spread = np.broadcast_arrays(*arrays)
    return spread[0].shape, [array.ravel() for array in spread]


def unflatten(vector: Array, shape: tuple[int, ...]) -> Values:
    """`vector` in the `shape` that `flatten` gave: a scalar if that is ()."""
    return vector.reshape(shape)[()]
