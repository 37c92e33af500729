"""Draw CVXOPT's uncertified answers beside the minimisers."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, groups, markers
from sparse_cavity.plotting.style import Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The two MSEs, and the distance between the two answers."""
    points, curves = tables["main"], tables["curves"]
    drawing, (errors, distances) = figure(columns=2, height=3.7)
    for ratio, rows, series in groups(points, "ratio"):
        name, filled = named("ratio", ratio), {"mfc": series.color, "ms": 3}
        compare(
            errors,
            rows,
            curves[curves.ratio == ratio],
            "alpha",
            "mse",
            series,
            f"{name}: theory, and certified",
        )
        label = f"{name}: CVXOPT's defaults, not certified"
        markers(
            errors,
            rows.alpha,
            rows.uncertified_mse,
            rows.uncertified_mse_se,
            series,
            label=label,
            **filled,
        )
        markers(distances, rows.alpha, rows.distance, rows.distance_se, series, **filled)
    errors.set(yscale="log", title=named("lambda1", settings["lambda1"]))
    distances.set(xlabel=LABELS["alpha"], ylabel=r"max $|x - \hat x|$", ylim=0)
    distances.set_title(f"CVXOPT calls {points.called_optimal.mean():.0%} of these optimal")
    drawing.suptitle(sample(settings), fontsize="medium")
    drawing.legend(loc="outside lower center", ncols=2)
    return drawing
