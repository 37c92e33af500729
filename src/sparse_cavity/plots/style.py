"""The one style. Series differ in colour, marker and dash, so they survive printing in grey."""

import io
from collections.abc import Iterator
from itertools import cycle, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Frames = dict[str, pd.DataFrame]
Options = dict[str, Any]

sns.set_theme(
    context="paper",
    style="ticks",
    font="DejaVu Sans",
    rc={
        "axes.spines.right": False,
        "axes.spines.top": False,
        "legend.frameon": False,
        "legend.fontsize": 8,
        "legend.title_fontsize": 8,
        "lines.linewidth": 1.4,
        "lines.markersize": 4.5,
        "pdf.fonttype": 42,
    },
)
GREY = "0.4"


class Series(NamedTuple):
    color: str
    marker: str
    dashes: Any


# Okabe and Ito's colours, ordered so that neighbours also differ in lightness.
_COLORS = ["#0072B2", "#E69F00", "#000000", "#009E73", "#D55E00", "#56B4E9", "#CC79A7"]
_DASHES = ["-", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (2, 1)), (0, (7, 1, 1, 1, 1, 1))]
SERIES = [
    Series(color, marker, dashes)
    for (_, color), marker, dashes in zip(
        product(range(5), _COLORS), cycle("os^Dv<>PXh"), cycle(_DASHES), strict=False
    )
]
LABELS = {
    "alpha": r"$\alpha = M/N$",
    "rho": r"$\rho = K/N$",
    "size": "$N$",
    "nonzeros": "$K$",
    "lambda1": r"$\lambda_1$",
    "lambda2": r"$\lambda_2$",
    "ratio": r"$\lambda_2/\lambda_1$",
    "sigma2": r"$\sigma^2$",
    "noise_var": r"$\sigma_\zeta^2$",
    "mse": "MSE",
    "recovery": "chance of recovery",
    "rho_hat": r"$\hat\rho$",
    "chi": r"$\bar\chi$",
    "false_positive_rate": "false-positive rate",
    "false_negative_rate": "false-negative rate",
    "basis_pursuit": "Basis Pursuit",
    "elastic_net": "Elastic Net",
}


def figure(columns: int = 1, rows: int = 1, height: float = 3.1, **grid: Any) -> tuple[Figure, Any]:
    """A figure one or two text columns wide, and its axes as a flat array."""
    width = 4.6 if columns == 1 else 7.4 + 2.2 * (columns - 2)
    drawing = Figure(figsize=(width, height * rows), layout="constrained")
    return drawing, drawing.subplots(rows, columns, squeeze=False, **grid).ravel()


def render(drawing: Figure, suffix: str) -> bytes:
    """With no date in it, so that the same numbers give the same bytes."""
    buffer = io.BytesIO()
    metadata = {"CreationDate": None} if suffix == "pdf" else {}
    drawing.savefig(buffer, format=suffix, dpi=170, metadata=metadata)
    return buffer.getvalue()


def groups(frame: pd.DataFrame, by: Any) -> Iterator[tuple[Any, pd.DataFrame, Series]]:
    """Each value of `by` in order of appearance, with its rows and its look."""
    for (value, rows), series in zip(frame.groupby(by, sort=False), cycle(SERIES), strict=False):
        yield value, rows, series


def curve(ax: Axes, x: Any, y: Any, series: Series, label: str | None = None, **extra: Any) -> None:
    ax.plot(x, y, **({"color": series.color, "linestyle": series.dashes, "label": label} | extra))


def markers(ax: Axes, x: Any, y: Any, error: Any, series: Series, **extra: Any) -> None:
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


def named(parameter: str, value: Any) -> str:
    return value if isinstance(value, str) else f"{LABELS[parameter]} = {value:g}"


def method(ratio: float) -> str:
    return f"Elastic Net, {named('ratio', ratio)}" if ratio else "Basis Pursuit"


def sample(settings: Options) -> str:
    return f"N = {settings['size']}, K = {settings['nonzeros']}, {settings['trials']} trials"


def spans_decades(values: Any) -> bool:
    return bool(np.min(values) > 0 and np.max(values) >= 50 * np.min(values))
