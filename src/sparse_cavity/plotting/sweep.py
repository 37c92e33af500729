from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named
from sparse_cavity.plotting.marks import compare, groups, spans_decades
from sparse_cavity.plotting.style import Frames, Options, figure

_NOTES = {
    "theory_applies": (
        "* The theory does not cover this ensemble: its curve is for independent entries."
    ),
    "theory_chi_applies": (
        r"$\bar\chi$ follows the theory only where M exceeds the support by 10 or more."
    ),
}


def draw(tables: Frames, settings: Options) -> Figure:
    x, measures = settings["sweep"]["parameter"], settings["measure"]
    by = settings["group"]["parameter"] if settings["group"] else "theory_applies"
    points, curves = tables["main"], tables["curves"]
    columns = len(measures) if len(measures) <= 3 else (len(measures) + 1) // 2
    drawing, axes = figure(columns, rows=1 + (len(measures) > 3))
    for ax, y in zip(axes, measures, strict=False):
        for value, rows, series in groups(points, by):
            label = named(by, value) if settings["group"] else "theory and simulation"
            label += "" if rows.theory_applies.all() else " *"
            compare(ax, rows, curves[curves[by] == value], x, y, series, label)
        if spans_decades(points[x]):
            ax.set_xscale("log")
        if y in ("mse", "chi") and spans_decades(points[y]) and points[f"theory_{y}"].min() > 0:
            ax.set_yscale("log")
    for ax in axes[len(measures) :]:
        ax.remove()
    axes[0].legend(title=f"{settings['trials']} trials")
    notes = [note for flag, note in _NOTES.items() if flag in points and not points[flag].all()]
    if notes:
        drawing.supxlabel("\n".join(notes), fontsize=7)
    return drawing
