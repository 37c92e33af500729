"""One table with named columns, as a target and a matrix of numbers and category indicators."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from sparse_cavity.files.arrays import MOST_ENTRIES, account, naming, read_text
from sparse_cavity.files.cells import is_missing, is_quantity
from sparse_cavity.files.delimited import Layout, Sheet, names_labels, parse, take_labels
from sparse_cavity.model.arguments import Array, Indices

_MOST_LEVELS = 0.5  # per row: with more, words name the rows rather than group them
_FEW_LEVELS = 10  # so few are categories however short the table is


@dataclass(frozen=True)
class Variables:
    """A table, ready to fit.

    Attributes
    ----------
    H, y
        The variables and the target. A category has a 0/1 column for each level but its commonest.
    names
        Each variable's name, as `area` or `district=north`.
    columns, sources
        The names of the table's columns that were used, and which of them gave each variable.
    notes
        What was read and skipped, in words.
    """

    H: Array
    y: Array
    names: list[str]
    columns: list[str]
    sources: Indices
    notes: list[str]


def read_variables(
    path: Path, target: str, layout: Layout, drop: Sequence[str], categorical: Sequence[str]
) -> Variables:
    """Read a text table with a header. Raises a ValueError for any missing or doubtful value.

    Parameters
    ----------
    path, layout
        The file, and what the user says about it.
    target
        The name of the column to predict.
    drop, categorical
        The names of columns to leave out, and of those to take as categories whatever they hold.
    """
    with naming(path):
        sheet = parse(read_text(path), replace(layout, header=True))
        (goal,), dropped, forced = (_find(sheet, names) for names in ([target], drop, categorical))
        if goal in dropped + forced:
            raise ValueError(f"the target {target!r} cannot be dropped or categorical")
        y = sheet.require_numbers([goal])[:, 0]
        width = sheet.width
        sheet = take_labels(sheet, layout, categories=True, settled=[goal, *dropped, *forced])
        start = width - sheet.width
        if goal < start:
            raise ValueError(f"the target {target!r} is among the {start} column(s) of labels")
        used = [at - start for at in range(start, width) if at != goal and at not in dropped]
        if not used:
            raise ValueError("it has no column besides the target")
        levels = [_levels(sheet, at, at + start in forced, layout.labels is None) for at in used]
        counts = [len(each) - 1 if each else 1 for each in levels]
        if not 0 < len(y) * sum(counts) <= MOST_ENTRIES:
            raise ValueError(f"its columns give {sum(counts):,} variables for {len(y):,} rows")
    assert sheet.names
    blocks, names, notes = [], [], []
    for at, each in zip(used, levels, strict=True):
        name = sheet.names[at]
        if each:
            codes = {level: code for code, level in enumerate(each)}
            blocks.append(
                np.equal.outer([codes[c] for c in sheet.cells[:, at]], range(1, len(each)))
            )
            names += [f"{name}={level}" for level in each[1:]]
            notes.append(f"{name!r} has {len(each)} categories, each against {each[0]!r}")
        else:
            blocks.append(sheet.numbers[:, [at]])
            names.append(name)
    notes.insert(
        0, account(path, f"{len(y)} rows, {target!r} and {len(used)} other columns", sheet)
    )
    columns, sources = [sheet.names[at] for at in used], np.repeat(range(len(used)), counts)
    return Variables(np.hstack(blocks, dtype=float), y, names, columns, sources, notes)


def _find(sheet: Sheet, wanted: Sequence[str]) -> list[int]:
    """Each name's column, in any letter case if none has it exactly."""
    names = sheet.names or []
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise ValueError(f"{times} columns are called {name!r}: give each its own name")
    places = []
    for name in wanted:
        matches = [at for at, each in enumerate(names) if each == name] or [
            at for at, each in enumerate(names) if each.casefold() == name.casefold()
        ]
        if len(matches) != 1:
            shown = get_close_matches(name, names) or names[:_FEW_LEVELS]
            raise ValueError(f"it has no column {name!r}, but has {', '.join(map(repr, shown))}")
        places += matches
    return places


def _levels(sheet: Sheet, at: int, forced: bool, doubt_identifiers: bool) -> list[str] | None:
    """A category's levels, the commonest first; or None for a column of numbers."""
    assert sheet.names
    cells, name = sheet.cells[:, at], sheet.names[at]
    counts = Counter(cells)
    if not name:
        raise ValueError(f"{sheet.column_name(at)} has no name")
    if missing := [cell for cell in counts if is_missing(cell) and not (forced and cell)]:
        row = list(cells).index(missing[0])
        raise ValueError(
            f"{sheet.place(row, at)} (row {row + 1} of the data): a value is missing. "
            "Fill it in, remove its row, or leave the column out with --drop"
        )
    advice = "Leave the column out with --drop, or take it as categories with --categorical"
    if not forced:
        numeric = ~np.isnan(sheet.numbers[:, at])
        if numeric.any() or all(map(is_quantity, counts)):
            try:
                sheet.require_numbers([at])
            except ValueError as error:
                raise ValueError(f"{error}. {advice}") from None
            if doubt_identifiers and names_labels(name) and all(map(str.isdigit, counts)):
                raise ValueError(
                    f"column {name!r} is named like an identifier, so it could be labels or data. "
                    f"{advice}, or keep its numbers with --labels and the count of label columns"
                )
            return None
        if len(counts) > max(_FEW_LEVELS, _MOST_LEVELS * len(cells)):
            raise ValueError(
                f"column {name!r} has {len(counts)} different words in {len(cells)} rows, so it "
                f"could be labels or categories. {advice}"
            )
        spellings: dict[str, str] = {}
        for level in counts:
            if (other := spellings.setdefault(level.casefold(), level)) != level:
                raise ValueError(
                    f"column {name!r} has both {other!r} and {level!r}. Spell them alike, or keep "
                    "them apart with --categorical"
                )
    commonest = min(counts, key=lambda level: (-counts[level], level))
    return [commonest, *sorted(counts.keys() - {commonest})]
