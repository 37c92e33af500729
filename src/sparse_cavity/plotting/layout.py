"""Fit a figure's title and legend to its width, whatever width and font the user chose."""

import re

from matplotlib.figure import Figure
from matplotlib.text import Text

_MARGIN = 0.97  # of the width, that text may fill


def reflow(drawing: Figure) -> None:
    """Break the title at commas and stack the legend. The figure grows by what they gain."""
    room, gained = _MARGIN * drawing.bbox.width, 0.0
    for title in drawing.texts:
        if title.get_text() == drawing.get_suptitle():
            before = title.get_window_extent().height
            _wrap(title, room)
            gained += title.get_window_extent().height - before
    for legend in list(drawing.legends):
        before = legend.get_window_extent().height
        handles = [handle for handle in legend.legend_handles if handle]
        labels = [text.get_text() for text in legend.get_texts()]
        columns = min(len(labels), 8)
        while legend.get_window_extent().width > room and columns:
            legend.remove()
            look = {"title": legend.get_title().get_text(), "handlelength": legend.handlelength}
            legend = drawing.legend(
                handles, labels, loc="outside lower center", ncols=columns, **look
            )
            columns -= 1
        gained += legend.get_window_extent().height - before
    drawing.set_figheight(drawing.get_figheight() + gained / drawing.dpi)


def _wrap(title: Text, room: float) -> None:
    """Matplotlib's own wrapping would split the mathematics."""
    lines = []
    for paragraph in title.get_text().split("\n"):
        # A comma inside a formula is no place to break.
        first, *parts = re.split(r"(?<=[,:]) (?=(?:[^$]*\$[^$]*\$)*[^$]*$)", paragraph)
        lines.append(first)
        for part in parts:
            title.set_text(f"{lines[-1]} {part}")
            if title.get_window_extent().width > room:
                lines.append(part)
            else:
                lines[-1] = title.get_text()
    title.set_text("\n".join(lines))
