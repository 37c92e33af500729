"""The figure of a user's own study: curves and markers, or a heat map."""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from sparse_cavity.plotting.labels import described, label_of, named
from sparse_cavity.plotting.marks import curve, groups, markers, spans_decades
from sparse_cavity.plotting.style import Frames, Options, figure

_NOTES = {
    "theory_applies": "* No theory covers these correlated columns: the curve ignores them.",
    "theory_chi_applies": (r"$\bar\chi$ follows the theory only if M − |support| ≥ 10."),
}
_GENERIC = "The theory takes this matrix to have generic singular vectors."
_LINE_INCHES = 0.18
_DECADES = 6  # that the colours of a heat map span at most


def draw(tables: Frames, settings: Options) -> Figure:
    """A panel for each measure, under the fixed parameters."""
    measures = [name for name in settings["measure"] if name != settings["against"]]
    measures = measures or settings["measure"]
    swept = [axis["parameter"] for axis in settings["sweep"]]
    columns = len(measures) if len(measures) <= 3 else min(ceil(len(measures) / 2), 3)
    drawing, axes = figure(columns, rows=ceil(len(measures) / columns))
    for ax, measure in zip(axes, measures, strict=False):
        if len(swept) == 2:
            _heat_map(ax, tables, swept, measure)
        else:
            _curves(ax, tables, settings, measure)
    for ax in axes[len(measures) :]:
        ax.remove()
    title = [", ".join(_fixed(settings)), *_notes(tables["main"], settings)]
    drawing.suptitle("\n".join(title), fontsize="small")
    if len(swept) == 1:
        handles, labels = axes[0].get_legend_handles_labels()
        drawing.legend(
            handles, labels, loc="outside lower center", ncols=len(labels), handlelength=3
        )
    drawing.set_figheight(drawing.get_figheight() + _LINE_INCHES * (len(title) + 1))
    return drawing


def _curves(ax: Axes, tables: Frames, settings: Options, y: str) -> None:
    points, curves, against = tables["main"], tables["curves"], settings["against"]
    x = against or settings["sweep"][0]["parameter"]
    by = settings["group"]["parameter"] if settings["group"] else None
    for value, rows, series in groups(points, by or np.zeros(len(points))):
        theory = curves[curves[by] == value] if by else curves
        curve(ax, theory[f"theory_{x}" if against else x], theory[f"theory_{y}"], series)
        look: Options = {}
        if settings["trials"]:
            spread = rows[f"{x}_se"] if against else None
            markers(ax, rows[x], rows[y], rows[f"{y}_se"], series, xerr=spread)
            look = {"marker": series.marker, "mfc": "white", "mew": 1, "mec": series.color}
        label = named(by, value) if by else "theory" + " and simulation" * bool(look)
        curve(ax, [], [], series, label + " *" * (not rows.theory_applies.all()), **look)
    ax.set(xlabel=label_of(x), ylabel=label_of(y))
    if not against and spans_decades(points[x]):
        ax.set_xscale("log")
    if _logarithmic(points, y):
        ax.set_yscale("log")
    if y == "recovery":
        ax.set_ylim(-0.05, 1.05)


def _logarithmic(points: pd.DataFrame, measure: str) -> bool:
    theory = points[f"theory_{measure}"]
    wide = spans_decades(points.get(measure, theory))
    return measure in ("mse", "chi") and wide and theory.min() > 0


def _heat_map(ax: Axes, tables: Frames, swept: list[str], measure: str) -> None:
    """The simulation in colour, under contours of the theory that the colour bar repeats."""
    points, curves, (x, y) = tables["main"], tables["curves"], swept
    theory = f"theory_{measure}"
    shown = measure if measure in points else theory
    finite = points[shown][np.isfinite(points[shown])]
    low, high = finite.min(), finite.max()
    if _logarithmic(points, measure):
        low = max(low, high * 10.0**-_DECADES)
        norm: Normalize = LogNorm(low, high)
    else:
        norm = Normalize(low, high if high > low else low + 1)
    logs = {name: spans_decades(points[name]) for name in swept}
    levels = np.unique(points[y])
    # Rounding K or M can give each row of cells its own values along x.
    for level, bottom, top in zip(levels, *_edges(levels, logs[y]), strict=True):
        row = points[points[y] == level]
        left, right = _edges(row[x].to_numpy(), logs[x])
        cells = np.append(left, right[-1]), [bottom, top], [row[shown].clip(low, high)]
        mesh = ax.pcolormesh(*cells, norm=norm, rasterized=True)
    label = label_of(measure) + (", simulated" if shown == measure else ", theory")
    bar = ax.figure.colorbar(mesh, ax=ax, label=label)
    along = np.unique(curves[x])
    lines = curves.groupby(y)
    grid = np.array([np.interp(along, line[x], line[theory]) for _, line in lines])
    heights = np.unique([float(f"{at:.2g}") for at in norm.inverse(np.linspace(0.1, 0.9, 5))])
    if along.size > 1 and len(lines) > 1:
        outline: Any = [withStroke(linewidth=2, foreground="white")]
        contours = ax.contour(along, list(lines.groups), grid, heights, colors="k", linewidths=0.8)
        contours.set(path_effects=outline)
        for text in ax.clabel(contours, fontsize="x-small", fmt="%g"):
            text.set(path_effects=outline)
        bar.add_lines(contours)
    ax.set(xlabel=label_of(x), ylabel=label_of(y), title="Contours: theory")
    ax.set(xscale="log" if logs[x] else "linear", yscale="log" if logs[y] else "linear")


def _edges(centres: Any, logarithmic: bool) -> tuple[Any, Any]:
    """The lower and the upper edge of the cell around each centre."""
    at = np.log(centres) if logarithmic else np.asarray(centres, float)
    steps = np.diff(at) / 2 if at.size > 1 else np.array([0.5])
    edges = at - np.append(steps[0], steps)[: at.size], at + np.append(steps, steps[-1])[: at.size]
    return (np.exp(edges[0]), np.exp(edges[1])) if logarithmic else edges


def _fixed(settings: Options) -> list[str]:
    varied = {axis["parameter"] for axis in (*settings["sweep"], settings["group"]) if axis}
    numbers = [
        "size",
        "nonzeros",
        "rho",
        "alpha",
        "offset",
        "lambda1",
        "lambda2",
        "ratio",
        "sigma2",
        "noise_var",
    ]
    parts = [
        named(key, settings[key])
        for key in numbers
        if key not in varied and settings[key] is not None
    ]
    for key in ("prior", "ensemble", "penalty"):
        if key not in varied:
            own = {
                name: value
                for name, value in settings[key].items()
                if f"{key}.{name}" not in varied
            }
            parts.append(described(key, own))
    return [*parts, f"{settings['trials']} trials" if settings["trials"] else "theory alone"]


def _notes(points: pd.DataFrame, settings: Options) -> list[str]:
    notes = [note for flag, note in _NOTES.items() if flag in points and not points[flag].all()]
    return notes + [_GENERIC] * bool(settings["ensemble"]["path"])
