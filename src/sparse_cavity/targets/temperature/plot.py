"""Draw the thermal averages against β."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import compare, groups
from sparse_cavity.plotting.style import Frames, Options, figure

_NAMES = {"ridge": "ridge, exact", "l1": r"$\ell_1$, sampled"}


def draw(tables: Frames, settings: Options) -> Figure:
    """The error q, and the response βΔQ."""
    drawing, (error, response) = figure(columns=2)
    curves = tables["curves"]
    for penalty, rows, series in groups(tables["main"], "penalty"):
        for ax, name, limit in ((error, "q", "theory_mse"), (response, "response", "theory_chi")):
            compare(
                ax, rows, curves[curves.penalty == penalty], "beta", name, series, _NAMES[penalty]
            )
            ax.axhline(rows[limit].iloc[0], color=series.color, ls=":", lw=1)
    error.set(xscale="log", xlabel=r"$\beta$", ylabel="$q$", ylim=0)
    error.set_title(", ".join(named(key, settings[key]) for key in ("alpha", "lambda1", "lambda2")))
    response.set(xscale="log", yscale="log", xlabel=r"$\beta$", ylabel=r"$\beta\,\Delta Q$")
    response.set(title=r"Dotted: the MSE and $\bar\chi$ at $\beta = \infty$")
    response.legend()
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing
