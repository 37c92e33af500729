from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.marks import curve, groups, markers
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure

_VARIABLES = {
    "alpha": r"$\alpha_c - \alpha$",
    "noise": r"$\sigma_\zeta^2$",
    "lambda": r"$\lambda$",
    "lambda_opt": r"$\lambda_\mathrm{opt}$",
}


def draw(tables: Frames, settings: Options) -> Figure:
    drawing, axes = figure(columns=3, rows=2, height=2.8)
    measured, derived, gap = tables["main"], tables["derived"], tables["gap"]
    for ax, (regime, variable) in zip(axes[[0, 1, 3, 4]], _VARIABLES.items(), strict=True):
        for name, rows, series in groups(measured[measured.regime == regime], "method"):
            line = derived[(derived.regime == regime) & (derived.method == name)]
            family, chosen = rows[rows.prior == "power_law"], rows[rows.prior != "power_law"]
            size = 7 if name == "basis_pursuit" else 3.5
            curve(ax, line.gamma, line.derived, series)
            markers(ax, family.gamma, family.measured, None, series, ms=size, label=LABELS[name])
            star = f"{chosen.prior.iloc[0].removeprefix('chosen: ')} prior" * (size < 7)
            ax.plot(chosen.gamma, chosen.measured, "k+", ms=11, mew=0.8, zorder=4, label=star)
        ax.set(xlabel=r"$\gamma$", ylabel="exponent", title=f"MSE against {variable}", ylim=0)
    axes[0].legend()

    near = gap.head(14)
    for name, series in zip(("basis_pursuit", "elastic_net"), SERIES, strict=False):
        curve(axes[2], near.distance, near[name], series, LABELS[name])
    axes[2].set(xscale="log", yscale="log", xlabel=_VARIABLES["alpha"], ylabel="MSE")
    axes[2].set(title=rf"A gap, $\Delta$ = {settings['gap']:g}")
    axes[2].legend()
    corrected = r"$(\Delta/\sigma_\xi - \tau)^2/2$"
    curve(axes[5], gap.log_distance, gap.corrected_log, SERIES[0], corrected)
    curve(
        axes[5], gap.log_distance, gap.printed_log, SERIES[3], r"$\Delta^2/\sigma_\xi^2$, Eq. 5.50"
    )
    axes[5].axline((0, 0), slope=1, color=GREY, ls=":", lw=1, label="equality")
    axes[5].set(xlabel=r"$-\ln(\alpha_c - \alpha)$", title="The logarithmic law of Basis Pursuit")
    axes[5].legend()
    return drawing
