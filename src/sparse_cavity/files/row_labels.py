"""Which leading columns of a table are row labels."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from sparse_cavity.files.cells import (
    is_missing,
    is_quantity,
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

_IDENTIFIER_NAME = re.compile(r"(?i:.*[\W_](id|no|nr)\.?)|.*[a-z]I[dD]")
_SUMMARY_LABEL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)
_FEW_ROWS = 3  # so few whole numbers count up by chance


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
    whole = written_whole(cells).all()
    if name is not None and (name in ("", known) or INDEX_NAME.fullmatch(name)):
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
    elif counts_rows(numbers):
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
    others_whole = written_whole(sheet.cells[:MANY_ROWS, at + 1 :]).all(axis=0)
    in_order = is_monotonic(sheet.numbers[:, at])
    return len(sheet.cells) > SOME_ROWS and bool(in_order or not others_whole.any())


def vector_labels(sheet: Sheet, layout: Layout) -> Sheet:
    """`take_labels` for a vector: of two columns, one that numbers the rows must be labels."""
    if layout.labels is None and sheet.width == 2 and len(sheet.cells) > 1:
        decimals = not sheet.names and written_whole(sheet.cells).all()  # 1,5 above 2,7
        counts = counts_rows(sheet.numbers[:, 0]) and not decimals
        if counts or (sheet.names and names_labels(sheet.names[0])):
            layout = replace(layout, labels=1)
    return take_labels(sheet, layout)


def names_labels(name: str) -> bool:
    """Whether a column's name says that it identifies the rows."""
    return bool(INDEX_NAME.fullmatch(name) or _IDENTIFIER_NAME.fullmatch(name))


def _are_distinct(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)
