"""Draw Figure 5.2."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.marks import curve
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The boundary on two scales, and its ratio to the asymptote."""
    table = tables["main"]
    drawing, (linear, logarithmic, share) = figure(columns=3, height=3.5)
    for ax in (linear, logarithmic):
        curve(ax, table.rho, table.alpha_c, SERIES[0], r"$\alpha_c$, Eqs. 5.25 and 5.26")
        curve(ax, table.rho, table.asymptote, SERIES[1], r"$2\rho\,\ln(1/\rho)$")
        ax.set(xlabel=LABELS["rho"], ylabel=LABELS["alpha"])
    linear.fill_between(table.rho, table.alpha_c, 1, color=SERIES[0].color, alpha=0.1, lw=0)
    linear.text(0.03, 0.97, "exact\nrecovery", va="top")
    linear.text(0.38, 0.22, "error")
    linear.set(xlim=(0, 1), ylim=(0, 1))
    left = table.rho.min()
    logarithmic.set(xscale="log", yscale="log", xlim=(left, 0.3), ylim=(table.alpha_c.min(), 1))
    drawing.legend(*linear.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    curve(share, table.rho, table.share, SERIES[0])
    share.axhline(1, color=GREY, lw=0.8, ls=":")
    share.set(xscale="log", xlim=(left, 0.3), ylim=(0.6, 1.02), xlabel=LABELS["rho"])
    share.set(ylabel=r"$\alpha_c$ / asymptote")
    drawing.suptitle(r"Basis Pursuit, any nonzeros, no noise, $N \to \infty$", fontsize="medium")
    return drawing
