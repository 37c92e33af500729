"""The figure of the simulated exponents."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, NullLocator

from sparse_cavity.plotting.labels import LABELS, REGIME_VARIABLES, named, sample
from sparse_cavity.plotting.marks import compare, curve, groups, markers, spans_decades
from sparse_cavity.plotting.style import GREY, Frames, Options, figure

_REGIMES = {
    "alpha": r"$\lambda \to 0$, no noise",
    "noise": r"$\lambda \to 0$, at $\alpha_c$",
    "lambda": r"No noise, at $\alpha_c$",
    "lambda_opt": r"The best $\lambda$ with noise, at $\alpha_c$",
}
_PRIORS = {"gaussian": "Gaussian", "rademacher": "±1"}


def draw(tables: Frames, settings: Options) -> Figure:
    """The four regimes, their slopes, and finite-size scaling."""
    drawing, axes = figure(columns=4, rows=2, height=3.3)
    for ax, (regime, title) in zip(axes, _REGIMES.items(), strict=False):
        points, curves = (tables[p][tables[p].regime == regime] for p in ("points", "curves"))
        for method, rows, series in groups(points, "method"):
            compare(ax, rows, curves[curves.method == method], "x", "mse", series, LABELS[method])
        ax.set(xscale="log", yscale="log", xlabel=REGIME_VARIABLES[regime], title=title)
        for axis, values in (ax.xaxis, curves.x), (ax.yaxis, curves.theory_mse):
            axis.set_minor_formatter(NullFormatter())
            if not spans_decades(values):
                axis.set_major_locator(LogLocator(subs=(1, 3)))
                axis.set_major_formatter("{x:g}")
    axes[0].legend(loc="upper left")
    _slopes(axes[4], tables["main"])
    _against_size(axes[5], tables)
    _collapse(axes[6], tables["collapse"], 4 / 3, "^{4/3}", "Elastic Net, scaled with 4/3")
    _collapse(axes[7], tables["collapse"], 1, "", "Scaled with the printed 1")
    _same_span(*axes[6:])
    title = f"{sample(settings)}, Elastic Net at {named('ratio', settings['ratio'])}"
    drawing.suptitle(f"Fast Gaussian matrices, {title}", fontsize="medium")
    return drawing


def _same_span(*axes: Axes) -> None:
    """Show as many decades on each, so that their scatters can be compared by eye."""
    factor = max(np.divide(*ax.get_ylim()[::-1]) for ax in axes)
    for ax in axes:
        ax.set_ylim(bottom=ax.get_ylim()[1] / factor)


def _slopes(ax: Axes, table: pd.DataFrame) -> None:
    for (_, rows, series), shift in zip(groups(table, "method"), (-0.2, 0.2), strict=True):
        at = np.arange(len(rows)) + shift
        markers(ax, at, rows.simulated, rows.simulated_se, series, markersize=3.5)
        ax.hlines(rows.theory, at - 0.17, at + 0.17, color=series.color)
        ax.plot(at, rows.thesis, "x", color=GREY)
    ax.plot([], [], "o", color="k", mfc="white", mew=1, mec="k", label="simulation")
    ax.plot([], [], color="k", label="theory, same window")
    ax.plot([], [], "x", color=GREY, label="printed limit")
    for line in ax.lines:
        line.set_markeredgewidth(1)
    ax.set_xticks(range(len(_REGIMES)), [REGIME_VARIABLES[regime] for regime in _REGIMES])
    ax.set(xlabel="MSE as a power of", ylabel="local slope", title="The deepest windows")
    ax.set_ylim(top=1.25 * ax.get_ylim()[1])
    ax.legend(loc="upper right")


def _against_size(ax: Axes, tables: Frames) -> None:
    table = tables["sizes"][tables["sizes"].lambda1 == tables["sizes"].lambda1.min()]
    fits = tables["scaling"].set_index(["method", "prior"])
    for (method, prior), rows, series in groups(table, ["method", "prior"]):
        label = f"{LABELS[method]}, {_PRIORS[prior]}: {fits.slope[method, prior]:.2f}"
        markers(ax, rows["size"], rows.mse, rows.mse_se, series, label=label.replace("-", "−"))
        curve(ax, rows["size"], rows.mse, series, linewidth=0.7)
    sizes = table["size"].unique()
    ax.set(
        xscale="log",
        yscale="log",
        xlabel=LABELS["size"],
        ylabel=r"MSE at $\alpha_c$, $\lambda \to 0$",
    )
    ax.set_xticks(sizes, map(str, sizes))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_ylim(bottom=table.mse.min() / 15)
    ax.set(title=f"Gaussian matrices, {fits.trials.max():,} trials")
    ax.legend(loc="lower left", handletextpad=0.2, borderaxespad=0.2)


def _collapse(ax: Axes, table: pd.DataFrame, power: float, written: str, title: str) -> None:
    for offset, rows, series in groups(table, "offset"):
        scale = rows.lambda1**power
        x, label = scale / offset**2, rf"$\delta$ = {offset:g}"
        markers(ax, x, rows.mse / scale, rows.mse_se / scale, series, label=label)
        curve(ax, x, rows.mse / scale, series, linewidth=0.7)
    ax.set(xscale="log", yscale="log", title=title, ylabel=rf"MSE$\,/\,\lambda{written}$")
    ax.set_xlabel(rf"$\lambda{written}/\,\delta^2$, for $\alpha = \alpha_c + \delta$")
    ax.yaxis.set_minor_formatter(NullFormatter())
    ax.legend(loc="lower right")
