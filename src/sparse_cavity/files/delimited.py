"""Numbers from delimited text, as NumPy, MATLAB, R, pandas and spreadsheets write it."""

import csv
import re
from dataclasses import dataclass

import numpy as np

from sparse_cavity.model.arguments import Array

_DECIMAL = r"[+-]?\d+(,\d+)?([eE][+-]?\d+)?"
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: a decimal, or thousands?
_COMMENT = re.compile(r"\s*(%|#(?!N/A|[A-Z/0]+[!?]))")  # not a spreadsheet's #DIV/0!
_INDEX_NAMES = {"", "index", "id", "row", "unnamed: 0"}
_MISSING = {"", "na", "n/a", "null", "none", "-"}


@dataclass(frozen=True)
class Grid:
    values: Array
    counts_up: bool
    """The first row reads 0, 1, 2, …: pandas' default header, unless it is data."""


@dataclass
class _Line:
    number: int
    text: str


def parse(text: str, *, vector: bool) -> Grid:
    """Raises ValueError, naming the line, for anything that is not plainly a table of numbers."""
    lines = [
        _Line(number, line.replace("−", "-"))
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(' \t,;"\xa0') and not _COMMENT.match(line)
    ]
    if not lines:
        raise ValueError("it holds no numbers")
    separator = _separator([line.text for line in lines], vector)
    table = [_split(line.text, separator) for line in lines]
    if all(not cells[-1] for cells in table[-20:]):  # a separator at the end of each line
        table = [cells if cells[-1] else cells[:-1] for cells in table]
    first = next((at for at, cells in enumerate(table) if _is_data(cells, len(table[-1]))), None)
    if first is None:
        word = next(cell for cell in reversed(table[-1]) if not _is_number(cell))
        raise ValueError(f"it holds no row of numbers: line {lines[-1].number} has {word[:40]!r}")
    _require_no_data_above(lines[:first], table[:first])
    header, body, lines = table[first - 1] if first else None, table[first:], lines[first:]
    for line, cells in zip(lines, body, strict=True):
        if len(cells) != len(body[-1]):
            raise ValueError(
                f"line {line.number} has {len(cells)} values, and line {lines[-1].number} "
                f"has {len(body[-1])}"
            )
    if _has_row_labels(header, body):
        body = [cells[1:] for cells in body]
    elif header is None and _looks_numbered(body):
        raise ValueError(
            "its first column counts the rows, so it could be labels or data. Add a header line: "
            "name that column `index` to skip it, or anything else to keep it"
        )
    counts_up = header is None and len(body) > 1 and _counts_up(body[0])
    return Grid(_numbers(lines, body), counts_up)


def _separator(lines: list[str], vector: bool) -> str:
    last = lines[-1].strip()
    for separator in ";\t|":
        if separator in last:
            return separator
    if re.fullmatch(rf"({_DECIMAL}\s+)+{_DECIMAL}", last):
        return " "  # spaces between numbers, so any commas are decimal
    # 1,5 is one number or two. A line such as 1,05 or -0,5 shows that it is one.
    if all(re.fullmatch(_DECIMAL, line.strip()) for line in lines[1:]) and any(
        re.search(r",0\d|-0,", line) or (vector and "," not in line) for line in lines
    ):
        return " "
    return "," if "," in last else " "


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(None if separator == " " else separator)
    return [cell.strip() for cell in cells]


def _is_number(cell: str) -> bool:
    try:
        float(cell.replace(",", "."))
    except ValueError:
        return False
    return "_" not in cell


def _is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING or cell.startswith("#")


def _counts_up(cells: list[str]) -> bool:
    return cells == [str(index) for index in range(len(cells))]


def _is_data(cells: list[str], width: int) -> bool:
    if cells[0].lower() in _INDEX_NAMES and _counts_up(cells[1:]):
        return False  # pandas' header above its index
    return len(cells) == width and all(map(_is_number, cells[1:] or cells))


def _require_no_data_above(lines: list[_Line], table: list[list[str]]) -> None:
    """A damaged first row of data must not pass for a title or a header."""
    for line, cells in zip(lines, table, strict=True):
        names = cells[1:] if cells[0].lower() in _INDEX_NAMES else cells
        if names and _counts_up(names):
            continue
        numbers = sum(map(_is_number, cells))
        if 2 * numbers >= len(cells) or (len(cells) == 1 and _is_missing(cells[0])):
            raise ValueError(
                f"line {line.number} is neither a header nor a full row of numbers: "
                f"{line.text[:60]!r}"
            )


def _has_row_labels(header: list[str] | None, body: list[list[str]]) -> bool:
    if len(body[0]) == 1:
        return False
    if header and len(header) == len(body[0]) and header[0].lower() in _INDEX_NAMES:
        return True
    labels = [cells[0] for cells in body]
    if header and len(header) == len(body[0]) - 1 and _counts_up(["0", *labels]):
        return True  # R's write.table has no name above its row numbers
    return not any(_is_number(label) or _is_missing(label) for label in labels)


def _looks_numbered(body: list[list[str]]) -> bool:
    labels = [cells[0] for cells in body]
    return len(body) > 3 and len(body[0]) > 1 and (_counts_up(labels) or _counts_up(["0", *labels]))


def _numbers(lines: list[_Line], body: list[list[str]]) -> Array:
    commas = [cell for cells in body if "," in "".join(cells) for cell in cells if "," in cell]
    if commas:
        if all(map(_GROUPED.fullmatch, commas)) or any("." in "".join(cells) for cells in body):
            raise ValueError(
                f"{commas[0]!r} could have a decimal comma or a thousands separator: "
                "save the file with decimal points and no separators"
            )
        body = [[cell.replace(",", ".") for cell in cells] for cells in body]
    values = np.empty((len(body), len(body[0])))
    for at, (line, cells) in enumerate(zip(lines, body, strict=True)):
        try:
            values[at] = list(map(float, cells))
        except ValueError:
            cell = next(cell for cell in cells if not _is_number(cell))
            fault = f"{cell[:40]!r} is not a number" if cell else "a value is missing"
            raise ValueError(f"line {line.number}: {fault}") from None
    return values
