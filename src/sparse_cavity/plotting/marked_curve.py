"""The command's `--plot`: one curve, with the point that was asked about."""

from typing import Any

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.marks import curve
from sparse_cavity.plotting.style import SERIES, figure, styled

Axis = tuple[str, Any, float]  # the quantity, its values along the curve, and at the point


@styled()
def draw(x: Axis, y: Axis) -> Figure:
    drawing, (ax,) = figure()
    curve(ax, x[1], y[1], SERIES[0], "theory")
    ax.plot(x[2], y[2], "ko", label=f"({x[2]:.5g}, {y[2]:.4g})")
    ax.set(xlabel=LABELS.get(x[0], x[0]), ylabel=LABELS[y[0]])
    ax.set_xscale("log" if x[0] == "lambda1" else "linear")
    ax.legend()
    return drawing
