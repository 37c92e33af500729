"""Draw ridge regression three ways, and Remark 2."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import compare, groups
from sparse_cavity.plotting.panels import histogram, legend_above
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The MSE against α, and the scatter of the estimate."""
    drawing, (ax, scatter) = figure(columns=2, height=3.7)
    points, curves = tables["main"], tables["curves"]
    for lambda2, rows, series in groups(points, "lambda2"):
        own = curves[curves.lambda2 == lambda2]
        compare(ax, rows, own, "alpha", "mse", series, named("lambda2", lambda2))
    ring = {"mfc": "none", "mec": "0.4", "ms": 10, "mew": 0.7}
    ax.plot(points.alpha, points.spectrum_mse, "o", label="from the singular values", **ring)
    ax.set(title=named("noise_var", settings["noise_var"]), ylim=0)
    legend_above(ax)
    histogram(scatter, tables["scatter"], "deviation")
    alpha = named("alpha", tables["scatter_fit"].theory_mean[0])
    scatter.set(
        xlabel=r"$(\hat x - \alpha x_0)\,/\,\mathrm{rms}(x_0)$",
        title=f"$y = Hx$, no noise, {alpha}",
    )
    legend_above(scatter)
    drawing.suptitle(sample(settings, noise_vars=None), fontsize="medium")
    return drawing
