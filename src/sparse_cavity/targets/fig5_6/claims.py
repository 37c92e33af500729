"""The slopes in the caption of Figure 5.6."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, signal_scale


@check("fig5_6")
def caption_slopes(figure: Evidence) -> Claim:
    """The figure can only be ruled out: by a theory that has the caption's slopes nowhere."""
    fits = figure["fits"].query("line == 'basis_pursuit'").sort_values("offset")
    slopes, ends = figure["curves"].query("line == 'basis_pursuit'").slope, fits.iloc[[0, -1]]
    top, bottom = figure["guides"].slope.unique()
    possible = slopes.min() <= top and bottom <= slopes.max()
    smallest = figure.settings["smallest_lambda"] / signal_scale(figure)
    return Claim(
        "Fig. 5.6",
        f"Where the curves merge, the top grey line has a slope of about {top:g}, and the bottom "
        f"one of about {bottom:g}.",
        f"At α − α_c = {listed(ends.offset, 'g')} the slopes are "
        f"{listed(ends.window_slope, '.2f')} in our window, and reach "
        f"{listed(ends.last_slope, '.3f')} as λ → 0. The thesis states no "
        "window and no α. We chose them to fit the caption, so agreement shows only that this "
        "reading is possible.",
        "ruled out if no λ has these slopes",
        "inconclusive" if possible else "not reproduced",
        ("fig5_6.png",),
        "what-we-had-to-infer",
        kind="numerics",
        needs={
            "Gaussian nonzeros": figure.settings["prior"]["name"] == "gaussian",
            "an offset ≥ 0.01": fits.offset.max() >= 0.01,
            "smallest_lambda ≤ 1e-6": smallest <= 1e-6,
        },
    )
