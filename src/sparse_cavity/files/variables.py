"""One table with named columns, as a target and a matrix of numbers and category indicators."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize

import numpy as np

from sparse_cavity.files.arrays import MOST_ENTRIES, account, naming, read_text
from sparse_cavity.files.cells import is_missing, is_quantity
from sparse_cavity.files.delimited import parse
from sparse_cavity.files.row_labels import names_labels, take_labels
from sparse_cavity.files.sheet import Layout, Sheet
from sparse_cavity.model.arguments import Array, Indices

_MOST_LEVELS = 0.5  # per row: with more, words name the rows rather than group them
_FEW_LEVELS = 10  # so few are categories however short the table is
_ADVICE = "Leave the column out with --drop, or take it as categories with --categorical"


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
    path: Path,
    target: str,
    layout: Layout,
    *,
    drop: Sequence[str] = (),
    categorical: Sequence[str] = (),
    numeric: Sequence[str] = (),
) -> Variables:
    """Read a text table with a header. Raises a ValueError for any missing or doubtful value.

    Parameters
    ----------
    path, layout
        The file, and what the user says about it.
    target
        The name of the column to predict.
    drop, categorical, numeric
        The names of columns to leave out, to take as categories, and to take as numbers.
    """
    with naming(path):
        sheet = parse(read_text(path), replace(layout, header=True))
        given = {"target": [target], "drop": drop, "categorical": categorical, "numeric": numeric}
        roles: dict[int, str] = {}
        for role, names in given.items():
            for at in _find(sheet, names):
                if (other := roles.setdefault(at, role)) != role:
                    raise ValueError(f"{sheet.column_name(at)} is given to --{other} and --{role}")
        labelled = take_labels(sheet, layout, categories=True, settled=roles)
        start, goal = sheet.width - labelled.width, next(iter(roles))
        if goal < start:
            raise ValueError(f"the target {target!r} is among the {start} column(s) of labels")
        if layout.labels is not None:
            roles.setdefault(start, "data")
        y = sheet.require_numbers([goal])[:, 0]
        used = [at for at in range(start, sheet.width) if roles.get(at) not in ("target", "drop")]
        levels = {at: _levels(sheet, at, roles.get(at)) for at in used}
        counts = [len(each) - 1 if each else 1 for each in levels.values()]
        if not sum(counts):
            raise ValueError("it has no variable besides the target")
        if len(y) * sum(counts) > MOST_ENTRIES:
            raise ValueError(f"its {sum(counts):,} variables pass {MOST_ENTRIES:,} entries")
    header = sheet.names or []
    content = f"{len(y)} rows, {header[goal]!r} and {len(used)} other columns"
    blocks, variables, notes = [], [], [account(path, content, labelled)]
    for at, each in levels.items():
        if each:
            code = {level: place for place, level in enumerate(each)}
            codes = [code[cell] for cell in sheet.cells[:, at]]
            blocks.append(np.equal.outer(codes, range(1, len(each))))
            variables += [f"{header[at]}={level}" for level in each[1:]]
            notes.append(f"{header[at]!r} has {len(each)} categories, each against {each[0]!r}")
        else:
            blocks.append(sheet.numbers[:, [at]])
            variables.append(header[at])
    columns, sources = [header[at] for at in used], np.repeat(range(len(used)), counts)
    return Variables(np.hstack(blocks, dtype=float), y, variables, columns, sources, notes)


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


def _levels(sheet: Sheet, at: int, role: str | None) -> list[str] | None:
    """A category's levels, the commonest first; or None for a column of numbers."""
    cells, column = sheet.cells[:, at], sheet.column_name(at)
    counts, forced = Counter(cells), role == "categorical"
    if not (sheet.names and sheet.names[at]):
        raise ValueError(f"{column} has no name")
    if missing := [cell for cell in counts if is_missing(cell) and not (forced and cell)]:
        row = list(cells).index(missing[0])
        raise ValueError(
            f"{sheet.place(row, at)} (row {row + 1} of the data): a value is missing. "
            "Fill it in, remove its row, or leave the column out with --drop"
        )
    if not forced:
        words = np.isnan(sheet.numbers[:, at]).all() and not all(map(is_quantity, counts))
        if role == "numeric" or not words:
            _require_numeric(sheet, at, settled=role is not None)
            return None
        _require_categories(counts, column)
    commonest = min(counts, key=lambda level: (-counts[level], level))
    return [commonest, *sorted(counts.keys() - {commonest})]


def _require_numeric(sheet: Sheet, at: int, *, settled: bool) -> None:
    try:
        numbers = sheet.require_numbers([at])[:, 0]
    except ValueError as error:
        raise ValueError(f"{error}. {_ADVICE}") from None
    if settled or not all(map(str.isdigit, sheet.cells[:, at])):
        return
    counts_rows = len(numbers) > _FEW_LEVELS and numbers[0] <= 1 and (np.diff(numbers) == 1).all()
    if counts_rows or (sheet.names and names_labels(sheet.names[at])):
        raise ValueError(
            f"{sheet.column_name(at)} looks like an identifier, so it could be labels or data. "
            f"{_ADVICE}, or as numbers with --numeric"
        )


def _require_categories(counts: Counter[str], column: str) -> None:
    if len(counts) > max(_FEW_LEVELS, _MOST_LEVELS * counts.total()):
        raise ValueError(
            f"{column} has {len(counts)} different words in {counts.total()} rows, so it could be "
            f"labels or categories. {_ADVICE}"
        )
    spellings: dict[str, str] = {}
    for level in counts:
        plain = " ".join(normalize("NFKC", level).casefold().split()).rstrip(".")
        if (other := spellings.setdefault(plain, level)) != level:
            raise ValueError(
                f"{column} has both {other!r} and {level!r}. Spell them alike, or keep them apart "
                "with --categorical"
            )
