"""Draw Figure 5.1."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import described
from sparse_cavity.plotting.style import SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """The threshold function over the two parts of the prior."""
    drawing, (ax,) = figure(height=3.3)
    soft, prior, threshold = tables["main"], tables["prior"], settings["threshold"]
    height = soft.soft.max()
    shape = 0.6 * height * prior.density / prior.density.max()
    ax.fill_between(prior.x, shape, color="0.8", lw=0, label=r"the nonzeros, $\pi(x_0)$")
    spike = {"color": SERIES[0].color, "marker": "^", "markevery": [1]}
    ax.plot([0, 0], [0, height], label=r"the zeros, $\delta(x_0)$", **spike)
    ax.plot(
        soft.t, soft.soft, color=SERIES[4].color, lw=2, label=r"$\eta_\mathrm{soft}(t; \theta)$"
    )
    ax.set_xticks([-threshold, 0, threshold], [r"$-\theta$", "0", r"$\theta$"])
    ax.set(xlabel=r"$t = x_0 + \xi$", ylabel=r"$\hat x$")
    ax.set_title(rf"{described('prior', settings['prior'])}, $\theta$ = {threshold:g}")
    ax.legend(loc="lower right")
    return drawing
