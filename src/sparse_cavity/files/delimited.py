"""Which cells of a text file are data, and which are titles, names and labels.

There is one rule: nothing is dropped or kept on a guess. A row or a column that could be either
stops the reading, with a message that says how to settle it.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from sparse_cavity.files.cells import (
    Decimal,
    Rows,
    Text,
    UnknownDecimal,
    is_missing,
    is_number,
    is_quantity,
    split,
    to_numbers,
)
from sparse_cavity.model.arguments import Array, Values

# What pandas, R and people call a column of row labels.
_INDEX_NAME = re.compile(r"|index|id|row|row[._]?names|level_\d|unnamed: [\d.]+|\.\.\.\d", re.I)
_IDENTIFIER_NAME = re.compile(r"(?i:.*[\W_](id|no|nr)\.?)|.*[a-z]I[dD]")
_SUMMARY_LABEL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)
_CHANCE = 0.01  # a pattern that data would show more rarely than this raises a doubt
_YEARS = range(1900, 2100)
_MANY_ROWS = 1000  # enough to see how a table writes its numbers
_FEW_ROWS = 3  # so few whole numbers count up by chance
_SOME_ROWS = 7  # so few are distinct, or in order, by chance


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


def parse(text: str, layout: Layout, *, vector: bool = False) -> Sheet:
    """The table in `text`, below any titles and any plain header. Its labels are still in it."""
    rows = split(text, vector=vector)
    width = Counter(map(len, reversed(rows.cells))).most_common(1)[0][0]
    first = _first_row_of_numbers(rows, width)
    if width == 1:
        rows.cells[:first] = [[rows.separator.join(cells)] for cells in rows.cells[:first]]
    unsure = width == 1 and _follows_a_name(rows, first - 1)
    first -= unsure
    for line, cells in zip(rows.lines[first:], rows.cells[first:], strict=True):
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {line} has {len(cells)} values, where others have {width}")
    body = np.array([cells[:width] for cells in rows.cells[first:]], object)
    names = _names(rows.cells[first - 1], body) if first and not unsure else None
    if names and layout.header is False:
        raise ValueError(f"line {rows.lines[first - 1]} is not a row of numbers")
    titles = first - bool(names)
    for at in range(first):
        _require_no_data(rows, at, layout, header=at == titles)
    used = (body != "").any(axis=0) | (np.array(names or [""]) != "")
    body, names = body[:, used], names and [names[at] for at in np.flatnonzero(used)]
    try:
        numbers = to_numbers(body, rows.separator, layout.decimal)
    except UnknownDecimal as doubt:
        advice = layout.advice(
            "--decimal point or --decimal comma", "use one decimal mark and no thousands separators"
        )
        raise ValueError(f"{doubt}. {advice}") from None
    skipped = [f"the title on line {line}" for line in rows.lines[:titles]]
    skipped += [f"the header on line {rows.lines[titles]}"] if names else []
    skipped += [f"{rows.comments} comment line(s)"] if rows.comments else []
    sheet = Sheet(body, numbers, rows.lines[first:], names, tuple(skipped))
    if names or layout.header is False:
        return sheet
    if layout.header or _is_numeric_header(sheet):
        return take_header(sheet)
    return replace(sheet, doubt=_header_doubt(sheet))


def _first_row_of_numbers(rows: Rows, width: int) -> int:
    full = [cells for cells in rows.cells if len(cells) == width]
    sample = full[len(full) // 2 :][-_SOME_ROWS:]
    numeric = [at for at in range(width) if any(is_number(cells[at]) for cells in sample)]
    if not numeric:
        word = max(rows.cells[-1], key=len)[:40]
        raise ValueError(f"it holds no column of numbers: line {rows.lines[-1]} has {word!r}")
    for at, cells in enumerate(rows.cells):
        found = [cells[column] for column in numeric] if len(cells) >= width else []
        numbers, missing = sum(map(is_number, found)), sum(map(is_missing, found))
        if numbers and (2 * numbers >= len(found) or numbers + missing == len(found)):
            return at
    raise ValueError("it holds no row of numbers")


def _follows_a_name(rows: Rows, at: int) -> bool:
    """Right under a lone word, text may be the header under a title, or a value such as n.d."""
    adjacent = at > 0 and rows.lines[at] == rows.lines[at - 1] + 1
    return adjacent and bool(re.fullmatch(r"\w+", rows.cells[at - 1][0]))


def _names(cells: list[str], body: Text) -> list[str] | None:
    """The row above the numbers as a header, or None if it is too short to be one."""
    width = body.shape[1]
    if len(cells) == width - 1 and all(cells):  # R puts no name above its row labels
        labels = body[:, 0]
        if len(set(labels)) == len(labels) and not any(re.search(r"\d[.,]\d", c) for c in labels):
            return ["", *cells] if width > 2 or " " not in cells[0] else None
    filled = int((body != "").any(axis=0).sum())
    named = sum(map(bool, cells))
    if any(cells[width:]) or len(cells) < filled or (named == 1 and filled > 2 and not cells[-1]):
        return None
    return (cells + [""] * width)[:width]


def _require_no_data(rows: Rows, at: int, layout: Layout, *, header: bool) -> None:
    """A damaged first row of data must not pass for a title or a header."""
    cells = [cell for cell in rows.cells[at] if cell] or [""]
    if (header and layout.header) or not (header or any(cells)):
        return
    if header and len(cells) > 1:  # 400nm is a name here, though alone it may be a value
        damaged = not any(re.search(r"[^\W\d]", c) and not is_missing(c) for c in cells)
    else:
        values = sum(is_number(cell) or is_missing(cell) or is_quantity(cell) for cell in cells)
        damaged = 2 * values > len(cells)
    if damaged:
        edit = "correct it, or start it with # to skip it"
        advice = layout.advice("{0}header if it holds names", edit) if header else edit.capitalize()
        raise ValueError(
            f"line {rows.lines[at]} is neither a header nor a full row of numbers: "
            f"{rows.separator.join(rows.cells[at])[:60]!r}. {advice}"
        )


def _is_numeric_header(sheet: Sheet) -> bool:
    """Whether a first row of numbers is plainly what pandas writes above a table."""
    if len(sheet.cells) < 2 or sheet.width < 2:
        return False
    first, below = sheet.cells[0], sheet.numbers[1:]
    if _INDEX_NAME.fullmatch(first[0]):
        labelled = np.isnan(below[:, 0]).all() or _counts_rows(below[:, 0])
        return bool(first[0] or labelled or _counts_up(first[1:]))
    whole = _written_whole(sheet.cells[1:_MANY_ROWS])
    return _counts_up(first) and not (whole.all() if sheet.width > 2 else whole.any())


def _header_doubt(sheet: Sheet) -> str | None:
    if len(sheet.cells) < 2:
        return None
    numeric = ~np.isnan(sheet.numbers[1:]).all(axis=0)
    first, below = sheet.numbers[0, numeric], sheet.numbers[1:, numeric]
    if np.isnan(first).any():
        gaps = sheet.cells[0, numeric][np.isnan(first)]
        corner = sheet.width > 1 and not sheet.cells[0, 0]
        return None if any(map(is_missing, gaps)) and not corner else "is not all numbers"
    if not first.size or len(set(first)) < first.size:
        return None
    if _counts_up(sheet.cells[0, numeric]):
        return "counts up from 0"
    if first.size > 2 and _is_monotonic(first) and _is_monotonic(below).mean() < 0.5:
        return "is in order, unlike the other rows"
    whole = _written_whole(sheet.cells[:_MANY_ROWS, numeric])
    if whole[0].all():
        share = (whole[1:].sum() + 1) / (whole[1:].size + 2)
        low, high = below.min(axis=0), below.max(axis=0)
        with np.errstate(invalid="ignore"):  # bounds may be infinite
            far = np.abs(first - (low + high) / 2) > (high - low + 1) / np.sqrt(_CHANCE)
        years = np.isin(first, _YEARS).all() and ((first < low) | (first > high)).any()
        if share**first.size < _CHANCE or far.all() or years:
            return "holds whole numbers, unlike the values below"
    return None


def take_header(sheet: Sheet) -> Sheet:
    """The sheet with its first row as the names."""
    if len(sheet.cells) < 2:
        raise ValueError("it holds no numbers below its header")
    skipped = (*sheet.skipped, f"the header on line {sheet.lines[0]}")
    return Sheet(sheet.cells[1:], sheet.numbers[1:], sheet.lines[1:], list(sheet.cells[0]), skipped)


def header_error(sheet: Sheet, layout: Layout) -> ValueError:
    """The message for a sheet whose `doubt` nothing has settled."""
    advice = layout.advice(
        "{0}header or {0}no-header", "start it with # to skip it, or put names above it to keep it"
    )
    return ValueError(
        f"line {sheet.lines[0]} ({', '.join(sheet.cells[0, :4])[:60]}) {sheet.doubt}, so it could "
        f"be a header or data. {advice}"
    )


def take_labels(
    sheet: Sheet,
    layout: Layout,
    *,
    known: str | None = None,
    categories: bool = False,
    settled: Collection[int] = (),
) -> Sheet:
    """The sheet with its columns of row labels set apart.

    Parameters
    ----------
    sheet, layout
        The table, and what the user says about it.
    known
        The name of a column that is known to hold labels.
    categories
        Whether repeated words are data.
    settled
        Columns whose role the user has stated.
    """
    count = layout.labels
    if count is None:
        count = 0
        while count < sheet.width - 1 and count not in settled:
            if not _holds_labels(sheet, count, layout, known, categories):
                break
            count += 1
        for cell in sheet.cells[-1]:
            if _SUMMARY_LABEL.fullmatch(cell) and np.count_nonzero(sheet.cells == cell) == 1:
                advice = layout.advice(f"{{0}}labels {count} to keep it", "remove it")
                raise ValueError(
                    f"line {sheet.lines[-1]} ({cell}) could be a sum of rows. {advice}"
                )
    if not 0 <= count < sheet.width:
        raise ValueError(f"it has {sheet.width} column(s), so {count} cannot be labels")
    if not count:
        return sheet
    last = list(sheet.cells[:, count - 1])
    labels = [list(sheet.cells[:, at]) for at in reversed(range(count))]
    if not _are_distinct(last):
        labels = [[", ".join(row) for row in sheet.cells[:, :count]]]
    columns = " and ".join(sheet.column_name(at) for at in range(count))
    return replace(
        sheet,
        cells=sheet.cells[:, count:],
        numbers=sheet.numbers[:, count:],
        names=sheet.names and sheet.names[count:],
        skipped=(*sheet.skipped, f"the row labels in {columns}"),
        labels=tuple(labels),
        label_name=sheet.names[count - 1] if sheet.names else None,
    )


def _holds_labels(
    sheet: Sheet, at: int, layout: Layout, known: str | None, categories: bool
) -> bool:
    cells, numbers = sheet.cells[:, at], sheet.numbers[:, at]
    name = sheet.names[at] if sheet.names else None
    distinct, words = _are_distinct(list(cells)), np.isnan(numbers).all()
    whole = _written_whole(cells).all()
    if name is not None and (name in ("", known) or _INDEX_NAME.fullmatch(name)):
        if name in ("", known) or words or (whole and distinct):
            return True
        doubt = "is named like row labels"
    elif words:
        if all(map(is_quantity, cells)) or any(map(is_missing, cells)):
            return False  # damaged numbers, which get their own message
        if distinct or categories:
            return distinct
        doubt = "repeats words, as categories do (`sparse-cavity fit` reads those)"
    elif not (whole and distinct and len(cells) > _FEW_ROWS):
        return False
    elif _counts_rows(numbers):
        doubt = "counts the rows"
    elif _IDENTIFIER_NAME.fullmatch(name or "") or _stands_apart(sheet, at):
        doubt = "has a different whole number in each row"
    else:
        return False
    advice = layout.advice(
        f"{{0}}labels {at + 1} to skip it or {{0}}labels {at} to keep it",
        "name it `index` to skip it, or move it to the right to keep it",
    )
    raise ValueError(f"{sheet.column_name(at)} {doubt}, so it could be labels or data. {advice}")


def _stands_apart(sheet: Sheet, at: int) -> bool:
    others_whole = _written_whole(sheet.cells[:_MANY_ROWS, at + 1 :]).all(axis=0)
    in_order = _is_monotonic(sheet.numbers[:, at])
    return len(sheet.cells) > _SOME_ROWS and bool(in_order or not others_whole.any())


def vector_labels(sheet: Sheet, layout: Layout) -> Sheet:
    """`take_labels` for a vector: of two columns, one that numbers the rows must be labels."""
    if layout.labels is None and sheet.width == 2 and len(sheet.cells) > 1:
        decimals = not sheet.names and _written_whole(sheet.cells).all()  # 1,5 above 2,7
        counts = _counts_rows(sheet.numbers[:, 0]) and not decimals
        if counts or (sheet.names and names_labels(sheet.names[0])):
            layout = replace(layout, labels=1)
    return take_labels(sheet, layout)


def names_labels(name: str) -> bool:
    """Whether a column's name says that it identifies the rows."""
    return bool(_INDEX_NAME.fullmatch(name) or _IDENTIFIER_NAME.fullmatch(name))


def _are_distinct(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)


def _counts_up(cells: Text) -> bool:
    return list(cells) == [str(number) for number in range(len(cells))]


def _counts_rows(numbers: Array) -> bool:
    return bool((np.diff(np.sort(numbers)) == 1).all())


def _written_whole(cells: Text) -> np.ndarray:
    return np.vectorize(lambda cell: cell.removeprefix("-").isdigit(), [bool])(cells)


def _is_monotonic(numbers: Array) -> Values:
    later, earlier = numbers[..., 1:], numbers[..., :-1]
    return (later > earlier).all(axis=-1) | (later < earlier).all(axis=-1)
