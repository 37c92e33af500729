"""Delimited text as cells and numbers. The `csv` module splits them, and `float` types them."""

import csv
import re
from dataclasses import dataclass
from math import isnan, nan
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sparse_cavity.model.arguments import Array

Text = NDArray[Any]
"""An array of Python strings."""
Decimal = Literal["point", "comma"]

_SAMPLE_LINES = 50  # enough to outvote a damaged line when looking for the separator
_COMMENT = re.compile(r"\s*(%|#(?!N/A|[A-Z/0]+[!?]))")  # not a spreadsheet's #DIV/0!
_MISSING = {"", "na", "n/a", "nan", "<na>", "null", "-", ".", "?"}
_TRUTH = {"true": 1.0, "false": 0.0}
_COMMA_NUMBER = r"[+-]?\d+(,\d+)?([eE][+-]?\d+)?"
_SPACED_NUMBER = r"[+-]?\d{1,3}( \d{3})*([.,]\d+)?"
_NUMBER = {
    name: re.compile(
        rf"[+-]?([1-9]\d{{0,2}}([{group}'’ \xa0\u202f]\d{{3}})+|\d*)([{mark}]\d+)?([eE][+-]?\d+)?"
    )
    for name, mark, group in (("point", ".", ","), ("comma", ",", "."))
}


@dataclass(frozen=True)
class Rows:
    """The rows of a file that are neither blank nor comments, each with its line number."""

    cells: list[list[str]]
    lines: list[int]
    separator: str
    comments: int


def split(text: str, *, vector: bool) -> Rows:
    """Split at the file's separator. `vector` says that one row or column is expected."""
    lines = text.replace("−", "-").split("\n")
    comments = [at for at, line in enumerate(lines) if _COMMENT.match(line)]
    for at in comments:
        lines[at] = ""
    lines = [line if line.strip(" \t,;|\xa0") else "" for line in lines]
    separator = _separator([line for line in lines if line.strip(' \t,;|"\xa0')], vector)
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, numbers, start = [], [], 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) or lines[start - 1] == '""':  # how pandas writes a lone missing value
                rows.append(cells)
                numbers.append(start)
            start = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"line {start} has an unclosed quote, or is not delimited text") from None
    return Rows(rows, numbers, separator, len(comments))


def _separator(lines: list[str], vector: bool) -> str:
    if not lines:
        raise ValueError("it holds no numbers")
    bare = [re.sub(r'"[^"]*"', "q", line).strip() for line in lines[:1] + lines[-_SAMPLE_LINES:]]
    first, sample = bare[0], bare[(len(bare) + 1) // 2 :]
    for separator in ";\t|":
        if 2 * sum(separator in line for line in sample) > len(sample):
            return separator
    if all(re.fullmatch(_SPACED_NUMBER, line) for line in sample) and " " not in first:
        spaced = [line for line in lines if re.fullmatch(_SPACED_NUMBER, line) and " " in line]
        if spaced:
            raise ValueError(
                f"{spaced[0]!r} could be one number or several. Save the file without "
                "thousands separators, or with commas between its values"
            )
    if all(re.fullmatch(rf"({_COMMA_NUMBER} +)+{_COMMA_NUMBER}", line) for line in sample):
        return " "  # spaces part the numbers, so any commas are decimal
    if all(re.fullmatch(_COMMA_NUMBER, line) for line in sample) and _is_one_column(lines, vector):
        return " "
    return "," if 2 * sum("," in line for line in sample) >= len(sample) else " "


def _is_one_column(lines: list[str], vector: bool) -> bool:
    """1,5 is one number or two. It is one if the file has 1,05 or -0,5, or one name above it."""
    numbers = [line for line in lines if re.fullmatch(_COMMA_NUMBER, line.strip())]
    above = lines[: lines.index(numbers[0])]
    if above and "," in above[-1]:
        return False
    return any(
        re.search(r",0\d|-0,", line) or (vector and "," not in line) for line in numbers
    ) or (vector and bool(above))


def to_number(cell: str) -> float:
    """The value of a plain number, 1 or 0 for true or false, and NaN for anything else."""
    try:
        return nan if "_" in cell else float(cell)
    except ValueError:
        return _TRUTH.get(cell.lower(), nan)


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    return not isnan(to_number(cell)) or any(not isnan(_read(cell, mark)) for mark in _NUMBER)


def is_missing(cell: str) -> bool:
    """Whether a cell is how people, R, pandas or a spreadsheet write a missing value."""
    return cell.lower() in _MISSING or bool(re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cell))


def is_quantity(cell: str) -> bool:
    """Whether a cell is a number with something attached, such as <0.01, $3, 12% or 1.5kg."""
    return bool(re.fullmatch(r"[-+<>≤≥~=($€£¥' ]*\.?\d[\d., ]*([^\W\d_]{0,3}|[-%€$£*)])", cell))


def to_numbers(cells: Text, separator: str, decimal: Decimal | None) -> Array:
    """The value of each cell, with NaN for those that are not numbers.

    Raises a ValueError if `decimal` is None and the cells do not show which mark is decimal.
    """
    numbers = np.fromiter(map(to_number, cells.flat), np.float64, cells.size).reshape(cells.shape)
    unread = np.isnan(numbers)
    if decimal is None:
        commas = any("," in cell and is_number(cell) for cell in set(cells[unread]))
        decimal = _decimal(cells) if commas or separator == ";" else "point"
    if decimal == "comma":
        unread = ~np.isinf(numbers)
    values = {cell: _read(cell, decimal) for cell in set(cells[unread])}
    numbers[unread] = [values[cell] for cell in cells[unread]]
    return numbers


class UnknownDecimal(ValueError):
    """A comma or a point could be decimal, or could group thousands."""


def _decimal(cells: Text) -> Decimal:
    marked = [cell for cell in cells.flat if ("," in cell or "." in cell) and is_number(cell)]
    if not marked:
        return "point"
    possible = [mark for mark in _NUMBER if not any(isnan(_read(cell, mark)) for cell in marked)]
    with_comma = [cell for cell in marked if "," in cell]
    if not with_comma and "comma" not in possible:
        return "point"
    if len(possible) == 1:
        mark, group = (".", ",") if possible == ["point"] else (",", ".")
        grouped = [cell for cell in marked if group in cell]
        # A lone 1,234 among decimal points may be a slip. 1,234.5 shows that it is not.
        if not grouped or any(mark in cell or cell.count(group) > 1 for cell in grouped):
            return "point" if mark == "." else "comma"
    raise UnknownDecimal(
        f"{(with_comma or marked)[0]!r} could have a decimal mark or a thousands separator"
    )


def _read(cell: str, decimal: str) -> float:
    if not _NUMBER[decimal].fullmatch(cell):
        return _TRUTH.get(cell.lower(), nan)
    digits = re.sub(r"[^\deE+.-]" if decimal == "point" else r"[^\deE+,-]", "", cell)
    return to_number(digits.replace(",", "."))
