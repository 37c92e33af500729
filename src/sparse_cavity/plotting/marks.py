"""The marks that figures share: curves for theory, and markers for simulation."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.style import SERIES, Options, Series


def groups(frame: pd.DataFrame, by: Any) -> Iterator[tuple[Any, pd.DataFrame, Series]]:
    """Each value of `by` in order of appearance, with its rows and its look."""
    for (value, rows), series in zip(frame.groupby(by, sort=False), cycle(SERIES), strict=False):
        yield value, rows, series


def curve(ax: Axes, x: Any, y: Any, series: Series, label: str | None = None, **extra: Any) -> None:
    """A line in the series' colour and dashes. `extra` goes to matplotlib."""
    ax.plot(x, y, **({"color": series.color, "linestyle": series.dashes, "label": label} | extra))


def markers(ax: Axes, x: Any, y: Any, error: Any, series: Series, **extra: Any) -> None:
    """Open markers with error bars. `extra` goes to matplotlib."""
    look: Options = {
        "color": series.color,
        "fmt": series.marker,
        "mfc": "white",
        "mew": 1,
        "zorder": 3,
    }
    ax.errorbar(x, y, error, elinewidth=1, **(look | extra))


def compare(
    ax: Axes, points: pd.DataFrame, curves: pd.DataFrame, x: str, y: str, series: Series, label: str
) -> None:
    """Theory as a curve and simulation as markers, under one legend entry."""
    curve(ax, curves[x], curves[f"theory_{y}"], series)
    markers(ax, points[x], points[y], points[f"{y}_se"], series)
    curve(ax, [], [], series, label, marker=series.marker, mfc="white", mew=1, mec=series.color)
    ax.set(xlabel=LABELS.get(x, x), ylabel=LABELS.get(y, y))


def spans_decades(values: Any) -> bool:
    """Whether the values call for a logarithmic axis."""
    return bool(np.min(values) > 0 and np.max(values) >= 50 * np.min(values))
