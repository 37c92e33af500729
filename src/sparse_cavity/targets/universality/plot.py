"""Draw the exponents against γ, and the laws for a gap."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, REGIME_VARIABLES, described, named
from sparse_cavity.plotting.marks import curve, groups, markers
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure

_GAPPED = {"two_point": r"$\pm\Delta$", "density": r"$\Delta$ to $2\Delta$"}


def draw(tables: Frames, settings: Options) -> Figure:
    """A panel for each regime, and two for the gap."""
    drawing, axes = figure(columns=3, rows=2, height=3)
    measured, derived, gap = tables["main"], tables["derived"], tables["gap"]
    for ax, (regime, variable) in zip(axes[[0, 1, 3, 4]], REGIME_VARIABLES.items(), strict=True):
        for name, rows, series in groups(measured[measured.regime == regime], "method"):
            line = derived[(derived.regime == regime) & (derived.method == name)]
            family, chosen = rows[rows.prior == "power_law"], rows[rows.prior != "power_law"]
            size = 7 if name == "basis_pursuit" else 3.5
            curve(ax, line.gamma, line.derived, series)
            markers(ax, family.gamma, family.measured, None, series, ms=size, label=LABELS[name])
            star = described("prior", settings["prior"]) * (size < 7)
            ax.plot(chosen.gamma, chosen.measured, "k+", ms=11, mew=0.8, zorder=4, label=star)
        ax.set(xlabel=r"$\gamma$", ylabel="exponent", title=f"MSE against {variable}", ylim=0)
    axes[0].legend()

    for (prior, regime), rows, series in groups(tables["gap_laws"], ["prior", "regime"]):
        label = rf"{_GAPPED[prior]}, $\epsilon \propto$ {REGIME_VARIABLES[regime]}"
        curve(axes[2], rows.depth, 1 / rows.mse, series, label)
    axes[2].set(xlabel=r"$\ln(1/\epsilon)$", ylabel="1/MSE", xlim=0, ylim=0)
    axes[2].set(title=rf"Basis Pursuit with a gap, $\Delta$ = {settings['gap']:g}")
    axes[2].legend(loc="upper left")
    corrected = r"$(\Delta/\sigma_\xi - \tau)^2/2$"
    curve(axes[5], gap.log_distance, gap.corrected_log, SERIES[0], corrected)
    curve(
        axes[5], gap.log_distance, gap.printed_log, SERIES[3], r"$\Delta^2/\sigma_\xi^2$, Eq. 5.50"
    )
    axes[5].axline((0, 0), slope=1, color=GREY, ls=":", lw=1, label="equality")
    axes[5].set(
        xlabel=r"$-\ln(\alpha_c - \alpha)$",
        ylabel="exponent of the law",
        title=r"Its constant, for $\pm\Delta$",
    )
    axes[5].legend(loc="upper left")
    stated = (
        f"{named('rho', settings['rho'])}, Elastic Net with {named('ratio', settings['ratio'])}"
    )
    drawing.suptitle(
        rf"Theory at $N \to \infty$, {stated}, nonzeros of density $\propto |x|^\gamma$",
        fontsize="medium",
    )
    return drawing
