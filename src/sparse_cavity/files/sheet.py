"""The cells of a text file's table, and what a user can say about them.

The readers have one rule: nothing is dropped or kept on a guess. A row or a column that could be
either labels or data stops the reading, with a message that says how to settle it.
"""

import re
from dataclasses import dataclass

import numpy as np

from sparse_cavity.files.cells import (
    Decimal,
    Text,
    is_missing,
)
from sparse_cavity.model.arguments import Array, Values

# What pandas, R and people call a column of row labels.
INDEX_NAME = re.compile(r"|index|id|row|row[._]?names|level_\d|unnamed: [\d.]+|\.\.\.\d", re.I)
MANY_ROWS = 1000  # enough to see how a table writes its numbers
SOME_ROWS = 7  # so few are distinct, or in order, by chance


@dataclass(frozen=True)
class Layout:
    """What the user says about a text file. None leaves it to what the file shows.

    Attributes
    ----------
    header
        Whether the table's first row holds names.
    labels
        How many of its first columns hold row labels.
    decimal
        The decimal mark.
    prefix
        How the command's options for this file begin, such as "--y-", if it has any.
    """

    header: bool | None = None
    labels: int | None = None
    decimal: Decimal | None = None
    prefix: str | None = None

    def advice(self, options: str, edit: str) -> str:
        """How to settle a doubt: by `options`, with {0} for the prefix, or by an `edit`."""
        if self.prefix is None:
            return f"In the file, {edit}"
        return f"Give {options.format(self.prefix)}. Or in the file, {edit}"


@dataclass(frozen=True)
class Sheet:
    """The rows of data in a text file.

    Attributes
    ----------
    cells, numbers
        Each cell's text, and its value or NaN.
    lines
        Each row's line in the file.
    names
        Each column's name, if there is a header.
    skipped
        What was left out, in words.
    doubt
        Why the first row could be a header rather than data.
    labels, label_name
        Once `take_labels` has run: each list that identifies the rows, the rightmost first, and
        the name above that one.
    """

    cells: Text
    numbers: Array
    lines: list[int]
    names: list[str] | None
    skipped: tuple[str, ...]
    doubt: str | None = None
    labels: tuple[list[str], ...] = ()
    label_name: str | None = None

    def place(self, row: int, column: int) -> str:
        """A cell's place, for a message."""
        return f"line {self.lines[row]}, {self.column_name(column)}"

    def column_name(self, column: int) -> str:
        """A column's name or number, for a message."""
        name = self.names and self.names[column]
        return f"column {name!r}" if name else f"column {column + 1}"

    def require_numbers(
        self, columns: slice | list[int] = slice(None), *, infinite: bool = False
    ) -> Array:
        """The values in `columns`. Raises a ValueError at the first that is not a number.

        Infinities count as numbers only if `infinite`.
        """
        numbers = self.numbers[:, columns]
        if (faulty := np.isnan(numbers) if infinite else ~np.isfinite(numbers)).any():
            row, at = np.argwhere(faulty)[0]
            cell = self.cells[row, columns][at]
            fault = "a value is missing" if is_missing(cell) else f"{cell[:40]!r} is not a number"
            raise ValueError(f"{self.place(row, np.arange(self.width)[columns][at])}: {fault}")
        return numbers

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.cells.shape[1]


def counts_rows(numbers: Array) -> bool:
    """Whether the numbers are consecutive, in any order."""
    return bool((np.diff(np.sort(numbers)) == 1).all())


def written_whole(cells: Text) -> np.ndarray:
    """For each cell, whether it is written as a whole number."""
    return np.vectorize(lambda cell: cell.removeprefix("-").isdigit(), [bool])(cells)


def is_monotonic(numbers: Array) -> Values:
    """Whether the numbers only rise, or only fall, along the last axis."""
    later, earlier = numbers[..., 1:], numbers[..., :-1]
    return (later > earlier).all(axis=-1) | (later < earlier).all(axis=-1)
