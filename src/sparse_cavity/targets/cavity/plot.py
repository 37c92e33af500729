"""The figure of the cavity steps."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import groups, markers
from sparse_cavity.plotting.style import GREY, Frames, Options, figure

_STEPS = {
    "Eq. 4.23": (r"$1/\sigma_\mathrm{eff}^2$ from $\chi_{\backslash a}$", "from solving again"),
    "Eq. 4.37": (r"$v'_i\,/\,(1 + \bar\chi/\alpha\sigma^2)$, without $i$", "$v_i$, with $i$"),
    "Eq. 4.39": (r"$-\Sigma_i H_{ia} v'_i$, from $M$ solves", r"$\xi_a$, from one solve"),
    "Eq. 4.41": (r"$u_a$ from $\xi_a$, without $a$", r"$\hat u_a$ of the whole system"),
}
_DOTS: Options = {"linestyle": "", "markersize": 2.5, "alpha": 0.6, "markeredgewidth": 0}


def draw(tables: Frames, settings: Options) -> Figure:
    """Four equations point by point, χ^aa, the misses against N, and χ̄ as a diagnostic."""
    drawing, axes = figure(columns=4, rows=2)
    for ax, (equation, (across, up)) in zip(axes, _STEPS.items(), strict=False):
        rows = tables["points"].query("equation == @equation")
        ax.plot(rows.predicted, rows.measured, marker="o", **_DOTS)
        ax.axline((rows.predicted.mean(),) * 2, slope=1, color=GREY, lw=1)
        ax.set(
            xlabel=across, ylabel=up, title=f"{equation}, {named('size', settings['sizes'][-1])}"
        )
    penalties = {"l1": r"$\ell_1$ with $\lambda_2$", "lp": rf"$\ell_{{{settings['power']:g}}}$"}
    _local(axes[4], tables["local"], penalties)
    steps = tables["main"][tables["main"].equation.isin(_STEPS)]
    _against_size(axes[5], steps, "equation", "miss", {})
    axes[5].set(ylabel="relative miss of one value", title="The misses of the top row")
    _against_size(axes[6], tables["off_diagonal"], "penalty", "off_diagonal", penalties)
    axes[6].set(ylabel=r"rms of $\chi^{ab}$, $a \neq b$", title="Off the diagonal")
    _diagnosis(axes[7], tables, settings)
    numbers = (named(name, settings[name]) for name in ("alpha", "lambda1", "ratio"))
    drawing.suptitle(", ".join([sample(settings), *numbers]), fontsize="medium")
    return drawing


def _local(ax: Axes, local: pd.DataFrame, penalties: dict[str, str]) -> None:
    for penalty, rows, series in groups(local, "penalty"):
        label = penalties[penalty]
        ax.plot(rows.curvature, rows.local_chi, marker=series.marker, label=label, **_DOTS)
    line = local.sort_values("curvature")
    ax.plot(line.curvature, line.theory_local_chi, color=GREY, lw=1, label="Eq. 4.12")
    ax.set_xscale("symlog", linthresh=0.1)
    ax.set(xlabel=r"$W_{aa}\,\sigma_\mathrm{eff}^2$", ylabel=r"$\chi^{aa}/\sigma_\mathrm{eff}^2$")
    ax.set(title="Each variable's susceptibility")
    ax.legend(markerscale=2)


def _against_size(ax: Axes, table: pd.DataFrame, by: str, y: str, names: dict[str, str]) -> None:
    for name, rows, series in groups(table, by):
        markers(ax, rows["size"], rows[y], rows[f"{y}_se"], series, label=names.get(name, name))
    sizes = table["size"].unique()
    guide = 1.3 * table[y].max() * (sizes / sizes[0]) ** -0.5
    ax.plot(sizes, guide, color=GREY, lw=1, label=r"$\propto 1/\sqrt{N}$")
    ax.set(xscale="log", yscale="log", xlabel=LABELS["size"])
    ax.set_xticks(sizes, map(str, sizes))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_ylim(bottom=0.4 * table[y][table[y] > 0].min())
    ax.legend(loc="lower left", ncols=2, columnspacing=0.5, handletextpad=0.3)


def _diagnosis(ax: Axes, tables: Frames, settings: Options) -> None:
    for ratio, rows, series in groups(tables["instances"], "ratio"):
        label = LABELS["elastic_net" if ratio else "basis_pursuit"]
        ax.plot(rows.lambda_chi, rows.mse, marker=series.marker, label=label, **_DOTS)
    ax.set(xscale="log", yscale="log", ylabel=LABELS["mse"])
    ax.set_xlabel(rf"$\lambda_1\bar\chi$, at {named('lambda1', tables['diagnosis'].lambda1[0])}")
    ax.set(title=f"Mid-transition, N = {settings['diagnosis_size']}, no noise")
    ax.legend(loc="lower right", markerscale=2, handletextpad=0)
