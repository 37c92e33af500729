"""Draw the transition as N grows."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import named, sample
from sparse_cavity.plotting.marks import curve, groups, markers
from sparse_cavity.plotting.panels import legend_above
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """Its centre, its width, the collapse and the excess MSE."""
    drawing, (centre, width, collapse, excess) = figure(columns=2, rows=2, height=3.5)
    fits, chances, errors = tables["fits"].set_index("ratio"), tables["chances"], tables["excess"]
    for ratio, rows, series in groups(tables["main"], "ratio"):
        fit, inverse = fits.loc[ratio], 1 / rows["size"]
        label = (
            rf"{named('ratio', ratio)}: $\alpha_c$ extrapolates to {fit.alpha_c:.4f} "
            f"[{fit.alpha_c_low:.4f}, {fit.alpha_c_high:.4f}], theory {fit.theory_alpha_c:.4f}"
        )
        bars = [(rows.alpha_c - rows.alpha_c_low).abs(), (rows.alpha_c_high - rows.alpha_c).abs()]
        markers(centre, inverse, rows.alpha_c - rows.theory_alpha_c, bars, series, label=label)
        gap = fit.alpha_c - fit.theory_alpha_c
        curve(centre, [0, inverse.max()], [gap, gap + fit["shift"] * inverse.max()], series)
        label = f"{named('ratio', ratio)}: slope {fit.width_slope:.2f} ± {fit.width_slope_se:.2f}"
        markers(width, rows["size"], rows.width, None, series, label=label)
        curve(width, rows["size"], rows.theory_width, series)
    centre.axhline(0, color=GREY, lw=0.6, ls=":")
    centre.set(xlabel="$1/N$", ylabel=r"centre − $\alpha_c$", xlim=0, title="Extrapolated centre")
    drawing.legend(*centre.get_legend_handles_labels(), loc="outside lower center")
    width.set(xscale="log", yscale="log", xlabel="$N$", ylabel=r"standard deviation of $\alpha_c$")
    width.set(title="Width, with its theory")
    legend_above(width)

    ratio = chances.ratio.iloc[0]
    for size, rows, series in groups(chances[chances.ratio == ratio], "size"):
        curve(collapse, rows.scaled_alpha, rows.recovery, series, named("size", size))
    collapse.set(xlabel=r"$(\alpha - \alpha_c)\sqrt{N}$", ylabel="share recovered")
    collapse.set(title=f"Collapse, {named('ratio', ratio)}")
    collapse.legend(loc="upper left")
    markers(excess, 1 / errors["size"], errors.excess, errors.mse_se, SERIES[0])
    excess.axhline(0, color=GREY, lw=0.6, ls=":")
    excess.set(xlabel="$1/N$", ylabel="simulated − theoretical MSE", xlim=0)
    excess.set(title=rf"Excess MSE of Basis Pursuit, $\alpha$ = {settings['excess_alpha']:g}")
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing
