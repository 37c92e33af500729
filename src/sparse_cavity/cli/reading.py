"""The options that settle what a text file leaves in doubt."""

from typing import Annotated, Literal

from typer import Option


def _header(prefix: str, file: str) -> object:
    flags = f"--{prefix}header/--{prefix}no-header"
    return Option(flags, help=f"Whether {file} starts with a row of names.", show_default=False)


Header = Annotated[bool | None, _header("", "H's table")]
VectorHeader = Annotated[bool | None, _header("y-", "y's table")]
Labels = Annotated[int | None, Option(min=0, help="How many first columns are row labels.")]
VectorLabels = Annotated[int | None, Option(min=0, help="The same for y.")]
DecimalMark = Annotated[Literal["point", "comma"] | None, Option(help="The decimal mark.")]
ByPosition = Annotated[
    bool, Option("--by-position", help="Pair the rows of H and y as they stand, not by label.")
]
