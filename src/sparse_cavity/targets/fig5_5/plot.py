from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import compare, groups
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    points, curves = tables["main"], tables["curves"]
    critical = tables["boundaries"].set_index("ratio").alpha_c
    drawing, (whole, near) = figure(columns=2, height=3.4)
    for ratio, rows, series in groups(points, "ratio"):
        label = rf"{named('ratio', ratio)}, $\alpha_c$ = {critical[ratio]:.3f}"
        for ax in (whole, near):
            compare(ax, rows, curves[curves.ratio == ratio], "alpha", "mse", series, label)
            ax.axvline(critical[ratio], color=series.color, ls=":", lw=1)
    whole.set_title(sample(settings))
    whole.set_ylim(top=1.33 * max(points.mse.max(), curves.theory_mse.max()))
    whole.legend(frameon=True, edgecolor="none", framealpha=1, loc="upper right")
    top, window = whole.get_ylim()[1], (critical.min() - 0.09, critical.max() + 0.07)
    near.set(xlim=window, ylim=(top * 1e-5, top), title=r"Near $\alpha_c$")
    near.set_yscale("log")
    return drawing
