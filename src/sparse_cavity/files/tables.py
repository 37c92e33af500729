"""Tables as lists of rows, and their CSV form."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import numpy as np

Row = dict[str, Any]
Table = list[Row]


def rows(**columns: Any) -> Table:
    """A table from columns that broadcast against each other."""
    spread = [array.ravel().tolist() for array in np.broadcast_arrays(*columns.values())]
    return [dict(zip(columns, values, strict=True)) for values in zip(*spread, strict=True)]


def column(table: Sequence[Row], name: str) -> Any:
    return np.array([row[name] for row in table])


def to_csv(table: Table) -> str:
    stream = io.StringIO()
    names = list(dict.fromkeys(name for row in table for name in row))
    writer = csv.DictWriter(stream, names, lineterminator="\n")
    writer.writeheader()
    writer.writerows(table)
    return stream.getvalue()
