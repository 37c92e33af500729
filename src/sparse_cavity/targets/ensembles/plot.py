"""Draw the boundary for several kinds of matrix, and for several priors."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, method, named, sample
from sparse_cavity.plotting.marks import groups, markers
from sparse_cavity.plotting.panels import legend_above
from sparse_cavity.plotting.style import GREY, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The boundary, the differences from it, and Remark 5."""
    drawing, (whole, difference, priors) = figure(columns=3, height=3.5)
    whole.plot(tables["curves"].rho, tables["curves"].alpha_c, color=GREY, label="theory")
    middle = (tables["main"].ensemble.nunique() - 1) / 2
    for place, (name, rows, series) in enumerate(groups(tables["main"], "ensemble")):
        markers(
            whole,
            rows.rho,
            rows.alpha_c,
            rows.alpha_c_se,
            series,
            label=named("ensemble", name),
            mfc="none",
        )
        apart = rows.rho + 0.012 * (place - middle)
        markers(difference, apart, rows.difference, rows.alpha_c_se, series)
    difference.axhline(0, color=GREY, lw=0.8)
    whole.set(xlabel=LABELS["rho"], ylabel=r"$\alpha_c$", title=method(settings["ratio"]))
    whole.legend(loc="lower right")
    difference.set(xlabel=LABELS["rho"] + ", markers set apart", ylabel="measured − predicted")
    difference.set(title="From the prediction for Gaussian $H$")
    for ratio, rows, series in groups(tables["priors"], "ratio"):
        places = range(len(rows))
        priors.plot(places, rows.theory_centre, "_", color=series.color, ms=22, mew=1.2)
        markers(priors, places, rows.alpha_c, rows.alpha_c_se, series, label=method(ratio))
    priors.set_xticks(
        places, [named("prior", name).replace("_", " ").replace(" (", "\n(") for name in rows.prior]
    )
    priors.set(xlabel="nonzeros", ylabel=r"$\alpha_c$", xlim=(-0.5, len(rows) - 0.5))
    priors.set(title=f"Gaussian $H$, {named('rho', rows.rho.iloc[0])}; bars: theory")
    legend_above(priors)
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing
