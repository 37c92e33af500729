"""The one style. Series differ in colour, marker and dash, so they survive printing in grey."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib.style
import pandas as pd
import seaborn as sns
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from sparse_cavity.model.style import Style
from sparse_cavity.plotting.layout import reflow

Frames = dict[str, pd.DataFrame]
Options = dict[str, Any]

GREY = "0.4"
DEFAULT = Style()
# Okabe and Ito's colours, ordered so that neighbours also differ in lightness.
_OKABE_ITO = ("#0072B2", "#E69F00", "#000000", "#009E73", "#D55E00", "#56B4E9", "#CC79A7")
_DASHES = ("-", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (2, 1)), (0, (7, 1, 1, 1, 1, 1)))
_RC = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.labelsize": "medium",
    "axes.titlesize": "medium",
    "font.family": "DejaVu Sans",
    "image.cmap": "cividis",
    "legend.frameon": False,
    "legend.fontsize": "small",
    "legend.title_fontsize": "small",
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "sparse-cavity",  # in place of random names
    "xtick.labelsize": "small",
    "ytick.labelsize": "small",
}
_UNDATED: dict[str, Options] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


class Series(NamedTuple):
    """The look of one series: its place in the palette, its marker and its dashes."""

    place: int
    marker: str
    dashes: Any

    @property
    def color(self) -> str:
        """From the palette of the style in force."""
        return to_hex(f"C{self.place}")


SERIES = [Series(*look) for look in zip(range(70), cycle("os^Dv<>PXh"), cycle(_DASHES))]


@contextmanager
def styled(style: Style = DEFAULT) -> Iterator[None]:
    """Draw in our style alone, and leave the user's matplotlib settings as they were.

    It starts from matplotlib's defaults, so no matplotlibrc changes a figure. Also a decorator.
    """
    palette = _OKABE_ITO if style.palette == "okabe_ito" else style.palette
    chosen = {
        "font.size": style.font_size,
        "axes.prop_cycle": cycler(color=sns.color_palette(palette)),
    }
    theme = sns.axes_style("ticks") | sns.plotting_context("paper") | _RC | chosen
    with matplotlib.style.context(theme, after_reset=True):
        yield


def figure(columns: int = 1, rows: int = 1, height: float = 3.1, **grid: Any) -> tuple[Figure, Any]:
    """A figure one or two text columns wide, and its axes as a flat array."""
    width = 4.6 if columns == 1 else 7.4 + 2.2 * (columns - 2)
    drawing = Figure(figsize=(width, height * rows), layout="constrained")
    return drawing, drawing.subplots(rows, columns, squeeze=False, **grid).ravel()


def drawn(
    draw: Callable[[Frames, Options], Figure], tables: Frames, settings: Options, style: Style
) -> Figure:
    """What a target's `draw` makes of its tables, in the user's style."""
    with styled(style):
        drawing = draw(tables, settings)
        if style.width:
            drawing.set_size_inches(
                drawing.get_size_inches() * style.width / drawing.get_figwidth()
            )
        for ax in drawing.axes:
            if ax.axison and ax.get_label() != "<colorbar>":
                _rescale(ax, "x", style.xscale)
                _rescale(ax, "y", style.yscale)
        reflow(drawing)
    return drawing


def _rescale(ax: Any, direction: str, scale: str | None) -> None:
    if scale and scale != getattr(ax, f"get_{direction}scale")():
        ax.autoscale(axis=direction)  # limits chosen for the other scale no longer suit
        ax.set(**{f"{direction}scale": scale})


def render(drawing: Figure, suffix: str, style: Style = DEFAULT) -> bytes:
    """The file's bytes. They hold no date, so the same numbers give the same bytes."""
    buffer = io.BytesIO()
    with styled(style):
        drawing.savefig(buffer, format=suffix, dpi=170, metadata=_UNDATED.get(suffix))
    return buffer.getvalue()
