from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, method
from sparse_cavity.plotting.marks import groups, markers
from sparse_cavity.plotting.style import GREY, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    drawing, (whole, difference) = figure(columns=2)
    whole.plot(tables["curves"].rho, tables["curves"].alpha_c, color=GREY, label="theory")
    middle = (tables["main"].ensemble.nunique() - 1) / 2
    for place, (name, rows, series) in enumerate(groups(tables["main"], "ensemble")):
        markers(whole, rows.rho, rows.alpha_c, rows.alpha_c_se, series, label=name, mfc="none")
        apart = rows.rho + 0.012 * (place - middle)
        markers(difference, apart, rows.difference, rows.alpha_c_se, series)
    difference.axhline(0, color=GREY, lw=0.8)
    whole.set(xlabel=LABELS["rho"], ylabel=r"$\alpha_c$", title=method(settings["ratio"]))
    whole.legend()
    difference.set(xlabel=LABELS["rho"] + ", markers set apart", ylabel="measured − predicted")
    difference.set(title=f"N = {settings['size']}, {settings['trials']} trials")
    return drawing
