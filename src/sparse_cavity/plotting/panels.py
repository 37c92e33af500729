"""Parts of figures that several targets draw."""

import pandas as pd
from matplotlib.axes import Axes

from sparse_cavity.plotting.style import SERIES

# The share of a panel's height that a line of its legend takes.
_LINE = 0.1


def legend_above(ax: Axes) -> None:
    """Raise the top of the panel, and put the legend in the room that this leaves."""
    scale = ax.yaxis.get_transform()
    low, high = scale.transform(ax.get_ylim())
    room = _LINE * len(ax.get_legend_handles_labels()[1])
    ax.set_ylim(top=scale.inverted().transform([high + room * (high - low)])[0])
    ax.legend(loc="upper right")


def histogram(ax: Axes, bins: pd.DataFrame, name: str) -> None:
    """A table of `gaussian_fit.histogram`: the measured density, under the predicted one."""
    ax.bar(bins[name], bins.density, bins[name].diff().mean(), color="0.75", label="measured")
    ax.plot(bins[name], bins.theory_density, color=SERIES[0].color, label="theory")
    ax.set(ylabel="density")
