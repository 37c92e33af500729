from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, curve, groups
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    curves, minima, optima = tables["curves"], tables["minima"], tables["optima"]
    drawing, (errors, best) = figure(columns=2, height=3.6)
    for noise, rows, series in groups(tables["main"], "noise_var"):
        own, least = curves[curves.noise_var == noise], minima[minima.noise_var == noise]
        compare(errors, rows, own, "lambda1", "mse", series, named("noise_var", noise))
        star = {"marker": "*", "color": series.color, "markersize": 9, "zorder": 4}
        errors.plot(least.lambda_opt, least.theory_mse, **star)
        best.plot(least.noise_var, least.lambda_opt, **star)
    errors.set(xscale="log", yscale="log", title=sample(settings))
    drawing.legend(loc="outside lower center", ncols=4, handlelength=3)
    curve(best, optima.noise_var, optima.lambda_opt, SERIES[0], "from the fixed point")
    label = f"fitted slope {tables['fit'].slope[0]:.4f}"
    curve(best, optima.noise_var, optima.fitted, SERIES[3], label, color="0.3")
    best.set(xscale="log", yscale="log", xlabel=LABELS["noise_var"], title=r"The best $\lambda_1$")
    best.set(ylabel=r"$\lambda_\mathrm{opt}$")
    best.legend()
    return drawing
