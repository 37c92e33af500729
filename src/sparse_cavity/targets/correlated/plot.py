from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import sample
from sparse_cavity.plotting.marks import compare, curve, groups, markers
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure

_NAMES = {"ridge": "ridge", "lasso": "LASSO"}


def draw(tables: Frames, settings: Options) -> Figure:
    drawing, (errors, critical) = figure(columns=2)
    for penalty, rows, series in groups(tables["main"], "penalty"):
        compare(errors, rows, rows, "column_correlation", "mse", series, _NAMES[penalty])
        band = rows.theory_mse - rows.monte_carlo_se, rows.theory_mse + rows.monte_carlo_se
        errors.fill_between(rows.column_correlation, *band, color=series.color, alpha=0.25, lw=0)
    errors.set(ylim=0, title=sample(settings))
    errors.legend(title="curves: Proposition 2", loc="center left")
    rows = tables["boundary"]
    x = rows.column_correlation
    curve(critical, x, rows.printed_alpha_c, SERIES[1], r"$\alpha_c$ times the factor of Eq. 5.42")
    curve(critical, x, rows.theory_alpha_c, SERIES[0], "Proposition 2")
    markers(critical, x, rows.alpha_c, rows.alpha_c_se, SERIES[0], label="simulation")
    critical.set(ylabel=r"$\alpha_c$", ylim=0, title=rf"Basis Pursuit, $\rho$ = {rows.rho[0]:g}")
    critical.legend()
    for ax in (errors, critical):
        ax.set(xlabel="correlation of neighbouring columns")
    return drawing
