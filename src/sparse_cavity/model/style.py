"""The `style:` section of the config. It changes how figures look, and no number."""

from typing import Annotated, Literal

from pydantic import Field

from sparse_cavity.model.settings import Real, Settings, Several, Word

Scale = Annotated[Literal["linear", "log"], Word]
# The first is Okabe and Ito's, and the rest are seaborn's and matplotlib's.
_Named = Literal[
    "okabe_ito",
    "colorblind",
    "deep",
    "muted",
    "bright",
    "dark",
    "tab10",
    "viridis",
    "cividis",
    "gray",
]
_Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Style(Settings):
    """How a figure looks.

    Attributes
    ----------
    width
        In inches. The height follows. Left out, each figure has its own.
    font_size
        Of the axis labels, in points. Other text follows.
    xscale, yscale
        For every panel. Left out, each has its own.
    palette
        A name, or a list of colours such as "#0072B2".
    svg
        Whether an SVG is written beside the PDF.
    """

    width: Annotated[Real, Field(ge=2, le=30)] | None = None
    font_size: Annotated[Real, Field(ge=4, le=30)] = 9.6
    xscale: Scale | None = None
    yscale: Scale | None = None
    palette: Annotated[_Named, Word] | Several[_Color] = "okabe_ito"
    svg: bool = False
