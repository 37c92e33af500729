from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import compare, groups
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    drawing, (ax,) = figure(height=3.5)
    points, curves = tables["main"], tables["curves"]
    for lambda2, rows, series in groups(points, "lambda2"):
        own = curves[curves.lambda2 == lambda2]
        compare(ax, rows, own, "alpha", "mse", series, named("lambda2", lambda2))
    ring = {"mfc": "none", "mec": "0.4", "ms": 10, "mew": 0.7}
    ax.plot(points.alpha, points.spectrum_mse, "o", label="from the singular values", **ring)
    ax.set(title=sample(settings), ylim=0)
    ax.legend()
    return drawing
