"""Draw the chance of recovery, with the printed and the corrected boundary."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import groups
from sparse_cavity.plotting.style import GREY, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """A step curve and two vertical lines for each ratio."""
    drawing, (ax,) = figure(height=3.6)
    drawing.set_figwidth(6.4)
    centres = tables["main"].set_index("ratio")
    for ratio, rows, series in groups(tables["chances"], "ratio"):
        look = {"color": series.color, "marker": series.marker, "mfc": "white", "markevery": 0.1}
        ax.step(rows.alpha, rows.recovery, where="post", label=named("ratio", ratio), **look)
        ax.axvline(centres.theory_alpha_c[ratio], color=series.color, lw=0.9)
        if ratio:
            ax.axvline(centres.printed_alpha_c[ratio], color=series.color, lw=0.9, ls="--")
    ax.plot([], [], color=GREY, lw=0.9, label=r"corrected $\alpha_c$")
    ax.plot([], [], color=GREY, lw=0.9, ls="--", label=r"printed $\alpha_c$")
    ax.axhline(0.5, color=GREY, lw=0.6, ls=":")
    ax.set(xlabel=LABELS["alpha"], ylabel="share recovered", title=sample(settings))
    drawing.legend(loc="outside lower center", ncols=5)
    return drawing
