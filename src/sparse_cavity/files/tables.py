"""Tables as lists of rows, and their CSV form."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

Row = dict[str, Any]
Table = list[Row]

# What a spreadsheet would run as a formula. A signed number is not one.
_FORMULA = re.compile(r"(?![+-][\d.]+([eE][+-]?\d+)?\Z)\s*[=+@-]|[\t\r]")


def rows(**columns: Any) -> Table:
    """A table from columns that broadcast against each other."""
    spread = [array.ravel().tolist() for array in np.broadcast_arrays(*columns.values())]
    return [dict(zip(columns, values, strict=True)) for values in zip(*spread, strict=True)]


def column(table: Sequence[Row], name: str) -> Any:
    """One column of a table, as an array."""
    return np.array([row[name] for row in table])


def to_csv(table: Table) -> str:
    """The table as CSV. Text that a spreadsheet would run as a formula gets a leading quote."""
    stream = io.StringIO()
    names = list(dict.fromkeys(name for row in table for name in row))
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_as_text, names))
    writer.writerows([_as_text(row.get(name)) for name in names] for row in table)
    return stream.getvalue()


def _as_text(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
