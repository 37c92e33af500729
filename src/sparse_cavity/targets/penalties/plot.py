"""The figure of the penalties."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, groups
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The boundaries, the MSE against α, and Huber's χ̄ against its width."""
    drawing, (boundaries, kinked, smooth, huber) = figure(columns=2, rows=2)
    family = {
        "signed": r"$\ell_1$",
        "nonnegative": r"$\ell_1$, $x \geq 0$",
        "box": r"$\ell_1$, $0 \leq x \leq 1$, nonzeros of 1",
        "known": rf"$\ell_1$, {settings['known']:.0%} of the support known",
    }
    others = {f"lp {p:g}": rf"$\ell_{{{p:g}}}$" for p in settings["powers"]}
    names = family | others | {"huber": f"Huber, width {settings['width']:g}"}
    dense = f"{named('size', settings['dense_size'])}, {settings['dense_trials']} trials"
    large = f"Fast Gaussian, {named('size', settings['size'])}, {settings['trials']} trials"

    theory = dict(list(tables["boundary_curves"].groupby("penalty")))
    for name, rows, series in groups(tables["boundaries"], "penalty"):
        compare(boundaries, rows, theory[name], "rho", "alpha_c", series, names[name])
    boundaries.set(ylabel=r"$\alpha_c$", title=f"Exact recovery, no noise, {dense}")

    theory = dict(list(tables["curves"].groupby("penalty")))
    for name, rows, series in groups(tables["main"], "penalty"):
        for ax in [kinked] * (name in family) + [smooth] * (name not in family or name == "signed"):
            compare(ax, rows, theory[name], "alpha", "mse", series, names[name])
    for ax in kinked, smooth:
        ax.set(yscale="log", title=large)
    kinked.set_ylim(top=3 * kinked.get_ylim()[1])
    boundaries.set_ylim(0, 1.05)
    boundaries.legend(loc="lower right")
    kinked.legend(loc="upper right")
    smooth.legend(loc="lower left")

    (kink,) = tables["kink"].itertuples()
    points, line = tables["huber"], tables["huber_curves"]
    compare(huber, points, line, "penalty.width", "chi", SERIES[len(names) - 1], "Huber")
    huber.axhline(kink.theory_chi, color=GREY, lw=1, label=r"$\ell_1$, theory")
    huber.set(xscale="log", xlabel="width", ylabel=LABELS["chi"], ylim=(0, None))
    huber.set_title(f"{named('alpha', settings['huber_alpha'])}, {dense}")
    huber.legend(loc="upper left")
    title = f"{sample(settings, size=None, trials=1)}, {named('lambda1', settings['lambda1'])}"
    drawing.suptitle(title, fontsize="medium")
    return drawing
