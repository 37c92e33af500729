from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, sample
from sparse_cavity.plotting.marks import compare, curve, groups
from sparse_cavity.plotting.style import GREY, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    points, fits = tables["main"], tables["fits"].set_index(["line", "offset"])
    drawing, (errors, slopes) = figure(columns=2, height=4.1)
    for key, rows, series in groups(tables["curves"], ["line", "offset"]):
        line, offset = key
        label = f"{_name(line, offset)}: slope {fits.window_slope[key]:.2f}"
        simulated = points[(points.line == line) & (points.offset == offset)]
        shown = rows[rows.lambda1 >= min(1e-3, *settings["lambdas"], *settings["window"])]
        if len(simulated):
            compare(errors, simulated, shown, "lambda1", "mse", series, label)
        else:
            curve(errors, shown.lambda1, shown.theory_mse, series, label)
        curve(slopes, rows.lambda1, rows.slope, series)
    for limit in fits.limit.unique():
        slopes.axhline(limit, color=GREY, lw=0.6, ls=":", zorder=0)
        slopes.text(1, limit, f" {limit:.3g}", transform=slopes.get_yaxis_transform(), va="center")
    for ax in (errors, slopes):
        ax.axvspan(*settings["window"], color="0.92", lw=0, zorder=0)
        ax.set(xscale="log", xlabel=LABELS["lambda1"])
    errors.set(yscale="log", title=sample(settings))
    slopes.set(ylabel=r"d ln MSE / d ln $\lambda_1$", title="Local slope of the theory")
    drawing.legend(loc="outside lower center", ncols=2, handlelength=3)
    return drawing


def _name(line: str, offset: float) -> str:
    if line == "elastic_net_printed":
        return r"Elastic Net at the printed $\alpha_c$"
    return rf"{LABELS[line]} at $\alpha_c$" + (f" + {offset:g}" if offset else "")
