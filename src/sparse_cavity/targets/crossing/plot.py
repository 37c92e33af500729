"""Draw Figures 5.3 and 5.4."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import described, method, named
from sparse_cavity.plotting.marks import curve
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The curves, on a scale that their crossing sets."""
    table, ratio = tables["main"], settings.get("ratio", 0)
    drawing, (ax,) = figure(height=3.9)
    letter = "B" if ratio else "A"
    curve(ax, table.tau, table.b2, SERIES[0], f"${letter}_2$" + ", corrected" * bool(ratio))
    if ratio:
        curve(ax, table.tau, table.b2_printed, SERIES[1], "$B_2$, as printed in Eq. 5.72")
    curve(ax, table.tau, table.b0, SERIES[2], f"${letter}_0$")
    for point, series in zip(tables["crossings"].itertuples(), SERIES, strict=False):
        label = rf"$\tau_c$ = {point.tau:.4f}, $\alpha_c$ = {point.alpha:.4f}"
        ax.plot(point.tau, point.alpha, series.marker, color=series.color, label=label, zorder=3)
        ax.plot([0, point.tau, point.tau], [point.alpha, point.alpha, 0], ":", color=GREY, lw=0.8)
    ax.set(xlabel=r"$\tau$", ylabel=r"$\alpha$", xlim=(0, table.tau.max()))
    ax.set_ylim(0, min(3 * tables["crossings"].alpha[0], 1.4))
    prior = described("prior", settings["prior"]) if ratio else "any nonzeros"
    ax.set_title(
        f"{method(ratio)}\n{named('rho', settings['rho'])}, {prior}, no noise, $N \\to \\infty$"
    )
    drawing.legend(loc="outside lower center", ncols=2)
    return drawing
