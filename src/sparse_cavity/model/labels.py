"""Pairing the rows of H with the values of y by their labels."""

from collections.abc import Hashable, Sequence
from typing import Any


def matching_order(rows: Sequence[Hashable], values: Sequence[Hashable]) -> list[int] | None:
    """For each label in `rows`, its place in `values`; or None if they pair as they stand.

    Plain row numbers, counting up from 0 or 1, do not contradict labels of another kind.

    Raises
    ------
    ValueError
        If the labels differ, or are in another order and repeat.
    """
    if list(rows) == list(values):
        return None
    places = {label: place for place, label in enumerate(values)}
    if unpaired := places.keys() ^ set(rows):
        if _are_row_numbers(rows) or _are_row_numbers(values):
            return None
        stray = next(label for label in (*rows, *values) if label in unpaired)
        raise ValueError(f"H and y have different row labels: only one of them has {stray!r}")
    if len(places) < len(values):
        raise ValueError("the row labels of H and y are in different orders, and some repeat")
    return [places[label] for label in rows]


def align(H: Any, y: Any) -> Any:
    """`y` in the order of the rows of `H` if both have a pandas index, and else unchanged."""
    if not (hasattr(H, "iloc") and hasattr(y, "iloc")) or len(H) != len(y):
        return y
    if H.index.equals(y.index):
        return y
    try:
        order = matching_order(list(H.index), list(y.index))
    except ValueError as error:
        raise ValueError(f"{error}. To pair them by position, pass y.to_numpy()") from None
    return y if order is None else y.iloc[order]


def _are_row_numbers(labels: Sequence[Hashable]) -> bool:
    return any(
        all(str(label) == str(number) for number, label in enumerate(labels, start))
        for start in (0, 1)
    )
