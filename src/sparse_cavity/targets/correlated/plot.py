"""Draw the MSE and the boundary against the correlation of the columns."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import compare, curve, groups, markers
from sparse_cavity.plotting.panels import legend_above
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure

_NAMES = {"ridge": "ridge", "lasso": "LASSO"}


def draw(tables: Frames, settings: Options) -> Figure:
    """Proposition 2, and Eq. 5.42."""
    drawing, (errors, critical) = figure(columns=2)
    for penalty, rows, series in groups(tables["main"], "penalty"):
        compare(
            errors,
            rows,
            rows,
            "column_correlation",
            "mse",
            series,
            f"{_NAMES[penalty]}: Proposition 2, and simulation",
        )
        band = rows.theory_mse - rows.monte_carlo_se, rows.theory_mse + rows.monte_carlo_se
        errors.fill_between(rows.column_correlation, *band, color=series.color, alpha=0.25, lw=0)
    stated = ", ".join(named(key, settings[key]) for key in ("nonzeros", "alpha", "noise_var"))
    errors.set(ylim=0, title=f"{stated}, row correlation {settings['row_correlation']:g}")
    legend_above(errors)
    rows = tables["boundary"]
    x = rows.column_correlation
    curve(critical, x, rows.printed_alpha_c, SERIES[1], r"$\alpha_c$ times the factor of Eq. 5.42")
    curve(critical, x, rows.theory_alpha_c, SERIES[0], "Proposition 2")
    markers(critical, x, rows.alpha_c, rows.alpha_c_se, SERIES[0], label="simulation")
    critical.set(
        ylabel=r"$\alpha_c$", ylim=0, title=rf"Basis Pursuit, $\rho$ = {rows.rho[0]:g}, no noise"
    )
    legend_above(critical)
    for ax in (errors, critical):
        ax.set(xlabel="correlation of neighbouring columns")
    drawing.suptitle(sample(settings, nonzeros=None, noise_vars=None), fontsize="medium")
    return drawing
