"""The options that put weights and bounds on the ℓ1 penalty, for every command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from sparse_cavity.model.penalties import L1

_EACH = "a number, or a file with one for each variable."
Positive = Annotated[bool, Option("--positive", help="Keep x nonnegative.")]
Lower = Annotated[str | None, Option(metavar="NUMBER|FILE", help=f"The least x: {_EACH}")]
Upper = Annotated[str | None, Option(metavar="NUMBER|FILE", help=f"The greatest x: {_EACH}")]
Weights = Annotated[str | None, Option(metavar="NUMBER|FILE", help=f"Weights on |x|: {_EACH}")]


def penalty_from(
    positive: bool,
    lower: str | None,
    upper: str | None,
    weights: str | None,
    size: int | None = None,
) -> "L1":
    """The penalty that `--positive`, `--lower`, `--upper` and `--weights` describe.

    `size`, the number of values that a file should hold, settles whether a first 0 is a header.
    """
    from sparse_cavity.model.penalties import L1

    if positive and lower is not None:
        raise ValueError("give --positive or --lower, not both")
    given = {"lower": "0" if positive else lower, "upper": upper, "weights": weights}
    return L1(
        **{name: _values(name, text, size) for name, text in given.items() if text is not None}
    )


def _values(name: str, text: str, size: int | None) -> Any:
    try:
        return float(text)
    except ValueError:
        if not Path(text).exists():
            raise ValueError(
                f"--{name} must be a number, such as 0.5, or a file that exists, got {text!r}"
            ) from None
    from sparse_cavity.files.arrays import read_parameters

    return read_parameters(Path(text), size)
