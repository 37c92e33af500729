"""The figure of the spectra."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, curve, groups, markers
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure

_CONDITION = "ensemble.condition_number"


def draw(tables: Frames, settings: Options) -> Figure:
    """The MSE against λ1 and against the condition number, and fast against dense matrices."""
    drawing, (random, fixed, conditioned, fast) = figure(columns=2, rows=2)
    small, large = named("size", settings["dense_size"]), named("size", settings["size"])
    condition = settings["condition_number"]
    names = {
        ("gaussian", "random"): "Gaussian",
        ("orthonormal", "random"): "orthonormal rows",
        ("row_correlated", "random"): f"Gaussian, row correlation {settings['row_correlation']:g}",
        ("flat", "inverses"): "spread rows",
        ("conditioned", "inverses"): f"spread rows, condition number {condition:g}",
        ("flat", "lowest"): f"lowest rows, {small}: the theory fails",
    }
    theory = dict(list(tables["curves"].groupby(["matrix", "rows"])))
    for key, rows, series in groups(tables["main"], ["matrix", "rows"]):
        ax = random if key[1] == "random" else fixed
        if key[1] == "lowest":  # their theory is that of the spread rows
            markers(ax, rows.lambda1, rows.mse, rows.mse_se, series, label=names[key], mfc=None)
        else:
            compare(ax, rows, theory[key], "lambda1", "mse", series, names[key])
    for ax, title in (random, f"Random matrices, {small}"), (fixed, f"Fixed cosine rows, {large}"):
        ax.set(xscale="log", yscale="log", title=title)
        ax.set_ylim(tables["main"].mse.min() / 1.3, 2.8 * tables["main"].mse.max())
        ax.legend(loc="upper left")

    line = tables["conditioned_curves"]
    curve(conditioned, line[_CONDITION], line.theory_mse, SERIES[0], "theory", color=GREY)
    for kind, rows, series in groups(tables["conditioned"], "rows"):
        label = "random rows and signs" if kind == "random" else "spread rows"
        size = 8 if kind == "random" else 3.5
        markers(conditioned, rows[_CONDITION], rows.mse, rows.mse_se, series, label=label, ms=size)
    conditioned.set(xscale="log", xlabel="condition number", ylabel=LABELS["mse"])
    conditioned.set_title(f"Cosine rows, {large}, {named('lambda1', settings['lambda1'])}")
    conditioned.legend(loc="upper left")

    rows = tables["equivalence"]
    fast.axhline(1, color=GREY, lw=1)
    fast.axvline(rows.alpha_c[0], color=GREY, lw=1, linestyle=":", label=r"$\alpha_c$")
    markers(fast, rows.alpha, rows.quotient, rows.quotient_se, SERIES[0])
    fast.set(xlabel=LABELS["alpha"], ylabel="quotient of the MSEs")
    fast.set_title(
        "Fast Gaussian over Gaussian matrices\n"
        f"{named('size', settings['equivalence_size'])}, {named('lambda1', rows.lambda1[0])}, "
        "no noise"
    )
    fast.legend(loc="upper right")
    title = f"{sample(settings, size=None)}, {named('alpha', settings['alpha'])}"
    drawing.suptitle(title, fontsize="medium")
    return drawing
