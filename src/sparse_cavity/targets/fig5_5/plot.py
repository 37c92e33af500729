"""Draw Figure 5.5."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import curve, groups, markers
from sparse_cavity.plotting.style import GREY, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The whole range of α, and the transitions on a log scale."""
    points, curves, finite = tables["main"], tables["curves"], tables["finite"]
    critical = tables["boundaries"].set_index("ratio").alpha_c
    drawing, (whole, near) = figure(columns=2, height=3.9)
    for ratio, rows, series in groups(points, "ratio"):
        label = rf"{named('ratio', ratio)}, $\alpha_c$ = {critical[ratio]:.3f}"
        limit, own = curves[curves.ratio == ratio], finite[finite.ratio == ratio]
        for ax in (whole, near):
            curve(ax, limit.alpha, limit.theory_mse, series, linestyle="--", lw=0.8)
            curve(ax, own.alpha, own.finite_mse, series, linestyle="-", alpha=0.3)
            curve(ax, own.alpha, own.finite_mse.where(own.finite_applies), series, linestyle="-")
            markers(ax, rows.alpha, rows.mse, rows.mse_se, series, label=label * (ax is whole))
            ax.axvline(critical[ratio], color=series.color, ls=":", lw=0.8)
            ax.set(xlabel=LABELS["alpha"], ylabel=LABELS["mse"])
    size = named("size", settings["size"])
    whole.plot([], [], color=GREY, ls="--", lw=0.8, label=r"theory, $N \to \infty$")
    whole.plot([], [], color=GREY, label=f"theory, {size}")
    whole.plot([], [], color=GREY, alpha=0.3, label="the same, where not known to hold")
    close = finite[finite.widths.abs() <= 3]
    shown = close if close.alpha.nunique() > 1 else finite
    near.set(yscale="log", title=r"Near $\alpha_c$")
    if shown.alpha.nunique() > 1:
        top = 3 * shown.finite_mse.max()
        near.set(
            xlim=(shown.alpha.min(), shown.alpha.max()),
            ylim=(min(top * 1e-1, max(top * 1e-5, shown.finite_mse.min() / 3)), top),
        )
    whole.set_title(
        named("lambda1", settings["lambda1"]) + ", " + named("sigma2", settings["sigma2"])
    )
    drawing.suptitle(sample(settings), fontsize="medium")
    drawing.legend(loc="outside lower center", ncols=2)
    return drawing
