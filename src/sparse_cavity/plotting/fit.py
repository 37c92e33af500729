"""The path of a table's coefficients, beside the error curve that chose a point on it."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.marks import curve
from sparse_cavity.plotting.style import GREY, SERIES, figure, styled

_FAINT = "0.8"
_LONGEST_NAME = 28  # characters in the legend


@styled()
def draw(choice: Any, path: Any, named: Sequence[tuple[int, str]]) -> Figure:
    """Both panels against λ1, with the chosen value marked.

    Parameters
    ----------
    choice
        The result of `choose_lambda`.
    path
        The standardised coefficients, with a row for each of `choice.tried`.
    named
        The columns of `path` to colour, each with its name.
    """
    drawing, (left, right) = figure(2, sharex=True)
    left.plot(choice.tried, path, color=_FAINT, linewidth=0.6)
    for (column, _), series in zip(named, cycle(SERIES)):
        curve(left, choice.tried, path[:, column], series)
    if named:
        names = [name[:_LONGEST_NAME] for _, name in named]
        lines = left.lines[-len(named) :]
        for text in drawing.legend(lines, names, loc="outside lower center", ncols=4).get_texts():
            text.set_parse_math(False)
    low, high = choice.errors - choice.standard_errors, choice.errors + choice.standard_errors
    right.fill_between(choice.tried, low, high, color=SERIES[0].color, alpha=0.2, linewidth=0)
    curve(right, choice.tried, choice.errors, SERIES[0])
    for ax, label in ((left, "standardised coefficient"), (right, "held-out MSE ± s.e.")):
        ax.axvline(choice.lambda1, color=GREY, linestyle=":")
        ax.set(xscale="log", xlabel=LABELS["lambda1"], ylabel=label)
    return drawing
