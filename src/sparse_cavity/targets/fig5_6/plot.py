"""Draw Figure 5.6."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, method, sample
from sparse_cavity.plotting.marks import compare, curve, groups
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """Each method's MSE, and the local slopes of both."""
    points, fits = tables["main"], tables["fits"].set_index(["line", "offset"])
    drawing, (pursuit, net, slopes) = figure(columns=3, height=4.4)
    left = min(min(settings["window"]) / 100, *settings["lambdas"])
    for key, rows, series in groups(tables["curves"], ["line", "offset"]):
        line, offset = key
        ax = pursuit if line == "basis_pursuit" else net
        label = f"{_name(line, offset)}: slope {fits.window_slope[key]:.2f}"
        simulated = points[(points.line == line) & (points.offset == offset)]
        shown = rows[rows.lambda1 >= left]
        if len(simulated):
            compare(ax, simulated, shown, "lambda1", "mse", series, label)
        else:
            curve(ax, shown.lambda1, shown.theory_mse, series, label)
        curve(slopes, rows.lambda1, rows.slope, series)
    _nearby(pursuit, tables["nearby"][tables["nearby"].lambda1 >= left], tables["guides"])
    for limit in fits.limit.unique():
        slopes.axhline(limit, color=GREY, lw=0.6, ls=":", zorder=0)
        slopes.text(1, limit, f" {limit:.3g}", transform=slopes.get_yaxis_transform(), va="center")
    for ax in (pursuit, net, slopes):
        label = "the window of the fitted slopes" * (ax is slopes)
        ax.axvspan(*settings["window"], color="0.93", lw=0, zorder=0, label=label)
        ax.set(xscale="log", xlabel=LABELS["lambda1"])
    pursuit.set(yscale="log", title=method(0))
    net.set(yscale="log", title=method(settings["ratio"]))
    slopes.set(ylabel=r"d ln MSE / d ln $\lambda_1$", title="Local slope of the theory")
    drawing.suptitle(sample(settings), fontsize="medium")
    drawing.legend(loc="outside lower center", ncols=3, handlelength=3)
    return drawing


def _nearby(ax: Axes, curves: pd.DataFrame, guides: pd.DataFrame) -> None:
    """The curves that merge into the critical one, and the caption's grey lines."""
    look: Options = {"color": SERIES[0].color, "lw": 0.6, "alpha": 0.7}
    for _, rows in curves.groupby("shift"):
        ax.plot(rows.lambda1, rows.theory_mse, **look)
    shifts = ", ".join(f"{1 + shift:g}" for shift in curves["shift"].unique())
    ax.plot([], [], label=rf"$\alpha/\alpha_c$ = {shifts}", **look)
    for _, rows in guides.groupby("slope"):
        ax.plot(rows.lambda1, rows.mse, color="0.55", lw=2.2, zorder=1)
    printed = " and ".join(f"{slope:g}" for slope in guides.slope.unique())
    ax.plot([], [], color="0.55", lw=2.2, label=f"the caption's slopes, {printed}")


def _name(line: str, offset: float) -> str:
    if line == "elastic_net_printed":
        return r"Elastic Net at the printed $\alpha_c$"
    return rf"{LABELS[line]} at $\alpha_c$" + (f" + {offset:g}" if offset else "")
