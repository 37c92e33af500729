"""Draw the phase diagram."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, method, sample
from sparse_cavity.plotting.marks import groups
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """A panel for each ratio."""
    chances, curves = tables["main"], tables["curves"]
    drawing, axes = figure(columns=chances.ratio.nunique(), height=3.5, sharey=True)
    for ax, (ratio, rows, _) in zip(axes, groups(chances, "ratio"), strict=True):
        grid = rows.pivot(index="alpha", columns="rho", values="recovery")
        mesh = ax.pcolormesh(grid.columns, grid.index, grid, cmap="cividis", vmin=0, vmax=1)
        mesh.set_rasterized(True)
        theory = curves[curves.ratio == ratio]
        ax.plot(theory.rho, theory.alpha_c, color="white", lw=3)
        ax.plot(theory.rho, theory.alpha_c, color="black", label=r"theory, $\alpha_c$")
        ax.set(xlabel=LABELS["rho"], title=method(ratio), ylim=(0, 1))
        ax.set_xlim(0, mesh.get_coordinates()[0, -1, 0] if grid.columns.size > 1 else 1)
    axes[0].set(ylabel=LABELS["alpha"])
    axes[0].legend(loc="upper left")
    label = "share recovered"
    drawing.colorbar(mesh, ax=axes, label=label)
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing
