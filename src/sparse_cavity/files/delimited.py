"""Where the table in a text file starts: which lines are titles, a header and data."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from sparse_cavity.files.cells import (
    Rows,
    Text,
    UnknownDecimal,
    is_missing,
    is_number,
    is_quantity,
    split,
    to_numbers,
)
from sparse_cavity.files.sheet import (
    INDEX_NAME,
    MANY_ROWS,
    SOME_ROWS,
    Layout,
    Sheet,
    counts_rows,
    is_monotonic,
    written_whole,
)

_CHANCE = 0.01  # a pattern that data would show more rarely than this raises a doubt
_YEARS = range(1900, 2100)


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
    sample = full[len(full) // 2 :][-SOME_ROWS:]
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
    if INDEX_NAME.fullmatch(first[0]):
        labelled = np.isnan(below[:, 0]).all() or counts_rows(below[:, 0])
        return bool(first[0] or labelled or _counts_up(first[1:]))
    whole = written_whole(sheet.cells[1:MANY_ROWS])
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
    if first.size > 2 and is_monotonic(first) and is_monotonic(below).mean() < 0.5:
        return "is in order, unlike the other rows"
    whole = written_whole(sheet.cells[:MANY_ROWS, numeric])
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


def _counts_up(cells: Text) -> bool:
    return list(cells) == [str(number) for number in range(len(cells))]
