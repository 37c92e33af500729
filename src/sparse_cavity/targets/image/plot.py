"""The figure of the recovered picture."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named
from sparse_cavity.plotting.marks import curve, markers
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The picture, its recovery, and the error against λ1."""
    drawing, (original, recovered, error) = figure(columns=3, height=3.5)
    side, (shown,) = settings["side"], tables["shown"].itertuples()
    for ax, name in (original, "original"), (recovered, "recovered"):
        pixels = tables["pixels"][name].to_numpy().reshape(side, side)
        ax.imshow(pixels, cmap="gray", vmin=0, vmax=255, interpolation="none")
        ax.set_axis_off()
    original.set_title(f"The picture\n{side} × {side}, in greys from 0 to 1")
    recovered.set_title(
        f"From M = {settings['alpha']:.0%} of N, {named('lambda1', shown.lambda1)}\n"
        f"MSE {shown.mse:.3g}, predicted {shown.theory_mse:.3g}"
    )
    points, theory = tables["main"], tables["curves"]
    curve(error, theory.lambda1, theory.theory_mse, SERIES[0], "theory")
    markers(error, points.lambda1, points.mse, points.mse_se, SERIES[0], label="simulation")
    error.set(xscale="log", yscale="log", xlabel=LABELS["lambda1"], ylabel="MSE of a pixel")
    error.set_title(f"{named('noise_var', settings['noise_var'])}, {settings['trials']} matrices")
    error.legend(loc="upper left")
    return drawing
