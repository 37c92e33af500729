"""Draw Figure 5.7."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, curve, groups, markers
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, Series, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The trade-off at α_c and above it, and the best λ against the noise."""
    curves, minima, optima = tables["curves"], tables["minima"], tables["optima"]
    drawing, (critical, above, best) = figure(columns=3, height=3.9)
    for noise, rows, series in groups(tables["main"], "noise_var"):
        compare(
            critical,
            rows,
            curves[curves.noise_var == noise],
            "lambda1",
            "mse",
            series,
            named("noise_var", noise),
        )
        higher = tables["above"][tables["above"].noise_var == noise]
        curve(above, higher.lambda1, higher.theory_mse, series)
        around = tables["around"][tables["around"].noise_var == noise]
        _minimum(critical, around[around.offset == 0], series)
        _minimum(above, around[around.offset > 0], series)
        least = minima[minima.noise_var == noise]
        _arrow(best, least.noise_var, least.lambda_opt, series)
    critical.plot([], [], "o", color=GREY, ms=3, label="simulated around a minimum")
    critical.plot(
        [], [], ls="", marker=r"$\uparrow$", ms=8, mew=0, color=GREY, label="the theory's minimum"
    )
    for ax, title in ((critical, ""), (above, f" + {settings['offset']:g}")):
        ax.set(xscale="log", yscale="log", xlabel=LABELS["lambda1"], ylabel=LABELS["mse"])
        ax.set(title=rf"$\alpha = \alpha_c${title}", ylim=ax.get_ylim()[0] / 1.4)
    drawing.legend(loc="outside lower center", ncols=min(len(minima) + 2, 6), handlelength=3)
    curve(best, optima.noise_var, optima.lambda_opt, SERIES[0], "theory")
    label = f"slope {tables['fit'].slope[0]:.4f}"
    curve(best, optima.noise_var, optima.fitted, SERIES[3], label, color="0.3")
    best.set(xscale="log", yscale="log", xlabel=LABELS["noise_var"])
    best.set(ylabel=r"$\lambda_\mathrm{opt}$", title=r"The best $\lambda_1$ at $\alpha_c$")
    best.legend(loc="upper left")
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing


def _minimum(ax: Axes, rows: pd.DataFrame, series: Series) -> None:
    markers(ax, rows.lambda1, rows.mse, rows.mse_se, series, mfc=series.color, ms=2.5, zorder=4)
    least = rows[rows.side == "best"]
    _arrow(ax, least.lambda1, least.theory_mse, series)


def _arrow(ax: Axes, x: pd.Series, y: pd.Series, series: Series) -> None:
    """From below, so that it hides no marker."""
    arrow = {"arrowstyle": "->", "color": series.color, "shrinkB": 5, "mutation_scale": 7}
    ax.annotate("", (x.item(), y.item()), (0, -17), textcoords="offset points", arrowprops=arrow)
