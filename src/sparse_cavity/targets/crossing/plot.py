from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import method, named
from sparse_cavity.plotting.marks import curve
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    table, ratio = tables["main"], settings.get("ratio", 0)
    drawing, (ax,) = figure(height=3.4)
    letter = "B" if ratio else "A"
    curve(ax, table.tau, table.b2, SERIES[0], f"${letter}_2$" + ", corrected" * bool(ratio))
    if ratio:
        curve(ax, table.tau, table.b2_printed, SERIES[1], "$B_2$, as printed in Eq. 5.72")
    curve(ax, table.tau, table.b0, SERIES[2], f"${letter}_0$")
    for point, series in zip(tables["crossings"].itertuples(), SERIES, strict=False):
        label = rf"$\tau_c$ = {point.tau:.4f}, $\alpha_c$ = {point.alpha:.4f}"
        ax.plot(point.tau, point.alpha, series.marker, color=series.color, label=label, zorder=3)
        ax.plot([0, point.tau, point.tau], [point.alpha, point.alpha, 0], ":", color=GREY, lw=0.8)
    ax.set(xlabel=r"$\tau$", ylabel=r"$\alpha$", xlim=(0, table.tau.max()), ylim=(0, 1.4))
    ax.set_title(f"{method(ratio)}, {named('rho', settings['rho'])}")
    ax.legend(loc="upper center")
    return drawing
