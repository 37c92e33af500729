"""Draw Figure 2.1."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.marks import curve, groups
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """A curve for each power."""
    drawing, (ax,) = figure()
    for power, rows, series in groups(tables["main"], "power"):
        curve(ax, rows.x, rows.penalty, series, f"$p$ = {power:g}")
    ax.set(xlabel="$x$", ylabel="$J_p(x) = |x|^p$")
    drawing.legend(loc="outside lower center", ncols=4)
    return drawing
