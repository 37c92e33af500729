"""Draw Figure 2.4."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """A panel for each norm."""
    drawing, axes = figure(columns=2, height=3.5)
    outlines, reach = tables["outlines"], 1.8 * tables["main"].radius.max()
    for ax, point, series in zip(axes, tables["main"].itertuples(), SERIES, strict=False):
        ball, line = (rows for _, rows in outlines[outlines.norm == point.norm].groupby("shape"))
        ax.axhline(0, color=GREY, lw=0.5)
        ax.axvline(0, color=GREY, lw=0.5)
        ax.fill(
            ball.x1, ball.x2, color=series.color, alpha=0.35, label=rf"$\ell_{point.norm}$ ball"
        )
        ax.plot(line.x1, line.x2, "k", label="$y = Hx$")
        ax.plot(point.x1, point.x2, "ko", label=rf"$\hat x$ = ({point.x1:.2g}, {point.x2:.2g})")
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect=1, xlabel="$x_1$", ylabel="$x_2$")
        ax.legend(loc="lower left")
    return drawing
