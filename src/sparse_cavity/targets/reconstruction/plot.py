"""Draw Figures 2.2 and 2.3."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import sample
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The first trial: its signal, over its estimate."""
    drawing, axes = figure(rows=2, height=1.8, sharex=True, sharey=True)
    rows = tables["main"].query("trial == 0")
    titles = {
        "signal": sample(settings, trials=1),
        "estimate": rf"Least $\ell_{rows.norm.iloc[0]}$ norm from $M$ = {settings['measurements']}",
    }
    for ax, (name, title), series in zip(axes, titles.items(), SERIES, strict=False):
        ax.vlines(rows.entry, 0, rows[name], color=series.color, lw=1)
        ax.plot(rows.entry, rows[name], series.marker, color=series.color, ms=2.2)
        ax.set(title=title, ylabel=name)
    axes[1].set(xlabel="entry")
    return drawing
