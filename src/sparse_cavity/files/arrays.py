"""Matrices and vectors from users' files. Each failure is a ValueError that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.files.binary import READERS
from sparse_cavity.files.delimited import header_error, parse, take_header
from sparse_cavity.files.row_labels import take_labels, vector_labels
from sparse_cavity.files.sheet import Layout, Sheet
from sparse_cavity.model.arguments import Array, real_array
from sparse_cavity.model.labels import matching_order

MOST_ENTRIES = 10**9
MOST_TEXT_BYTES = 10**9
_UNSTATED = Layout()


@dataclass(frozen=True)
class Measurements:
    """H and y as read from files, with the names of H's columns and an account of the reading."""

    H: Any
    y: Array
    names: list[str] | None
    notes: list[str]


def read_matrix(path: Path) -> Any:
    """The matrix in a `.npy`, `.npz`, `.mat`, `.mtx` or text file.

    Returns
    -------
    numpy.ndarray or scipy.sparse.csc_array
        Finite float64 values. A sparse matrix is never made dense.
    """
    with naming(path):
        source = _open(path, "H", _UNSTATED)
        if not isinstance(source, Sheet):
            return source
        if source.doubt:
            raise header_error(source, _UNSTATED)
        return take_labels(source, _UNSTATED).require_numbers()


def read_samples(path: Path) -> Array:
    """The one row or column of numbers in a file of any format that `read_matrix` takes."""
    with naming(path):
        source = _open(path, "samples", _UNSTATED)
        # A header of 0 is harmless: priors leave zeros out.
        if isinstance(source, Sheet) and source.doubt and list(source.cells[0]) != ["0"]:
            raise header_error(source, _UNSTATED)
        return _vector(_labelled_vector(source, _UNSTATED))


def read_parameters(path: Path, size: int | None) -> Array:
    """Weights or bounds: a row or a column, which may hold infinities and should have `size`."""
    with naming(path):
        source = _open(path, "values", _UNSTATED, infinite=True)
        if len(readings := _readings(source)) > 1:
            readings = [each for each in readings if _length(each) == size]
        if not readings:
            raise header_error(source, _UNSTATED)
        return _vector(_labelled_vector(readings[0], _UNSTATED), infinite=True)


def read_problem(matrix_file: Path, vector_file: Path) -> tuple[Any, Array]:
    """H and y alone, from `read_measurements`."""
    found = read_measurements(matrix_file, vector_file)
    return found.H, found.y


def read_measurements(
    matrix_file: Path,
    vector_file: Path,
    matrix_layout: Layout = _UNSTATED,
    vector_layout: Layout = _UNSTATED,
    *,
    by_position: bool = False,
) -> Measurements:
    """H and y, with y in the order of H's row labels.

    Parameters
    ----------
    matrix_file, vector_file
        Files of any format that `read_matrix` takes. They may be one `.mat` or `.npz`.
    matrix_layout, vector_layout
        What the user says about each, if it is text.
    by_position
        Pair the rows as they stand, whatever their labels.
    """
    with naming(matrix_file):
        matrix = _open(matrix_file, "H", matrix_layout)
    with naming(vector_file):
        vector = _open(vector_file, "y", vector_layout)
    with naming(matrix_file):
        matrix, vector = _settle_headers(matrix, vector, matrix_layout)
    with naming(vector_file):
        vector = _labelled_vector(vector, vector_layout)
        y = _vector(vector)
    H, names = matrix, None
    if isinstance(matrix, Sheet):
        with naming(matrix_file):
            known = vector.label_name if isinstance(vector, Sheet) else None
            matrix = take_labels(matrix, matrix_layout, known=known)
            H, names = matrix.require_numbers(), matrix.names
    if H.shape[0] != len(y):
        prefix = matrix_layout.prefix if isinstance(matrix, Sheet) else None
        raise ValueError(
            f"{matrix_file} has {H.shape[0]} rows, but {vector_file} has {len(y)} values: H needs "
            "one row for each value of y"
            + (f". If its first row is a header, give {prefix}header" if prefix else "")
        )
    notes = [
        account(matrix_file, f"{H.shape[0]} rows × {H.shape[1]} columns", matrix),
        account(vector_file, f"{len(y)} values", vector),
    ]
    if not by_position and (order := _order(matrix, vector, matrix_layout)):
        y = y[order]
        notes.append(f"{vector_file}: put in the order of the row labels of {matrix_file}")
    return Measurements(H, y, names, notes)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn each failure to read `path` into a ValueError that starts with its name."""
    try:
        yield
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not UTF-8 text. Save it as CSV in UTF-8") from None
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_text(path: Path) -> str:
    """A UTF-8 file's text, within the size limit."""
    if path.stat().st_size > MOST_TEXT_BYTES:
        raise ValueError(f"text files are limited to {MOST_TEXT_BYTES / 1e9:g} GB: use .npy")
    return path.read_text(encoding="utf-8-sig")


def account(path: Path, content: str, source: Any) -> str:
    """One line on what was read from a file, and what was skipped."""
    skipped = source.skipped if isinstance(source, Sheet) else ()
    return f"{path}: read {content}" + (f"; skipped {', '.join(skipped)}" if skipped else "")


def _open(path: Path, name: str, layout: Layout, *, infinite: bool = False) -> Any:
    """A `Sheet` for text, and else a checked matrix."""
    if reader := READERS.get(path.suffix.lower()):
        path.open("rb").close()  # so that a missing file is not called damaged
        return _checked(reader(path, name), name, infinite)
    sheet = parse(read_text(path), layout, vector=name != "H")
    if name != "H" and sheet.doubt and len(sheet.cells) == 2 and sheet.width > 2:
        return take_header(sheet)  # two rows are no vector
    return sheet


def _checked(array: Any, name: str, infinite: bool) -> Any:
    dense = isinstance(array, np.ndarray)
    stored = array.size if dense else max(array.nnz, *array.shape)
    if array.ndim > 2 or 0 in array.shape or stored > MOST_ENTRIES:
        raise ValueError(
            f"expected a matrix or vector of 1 to {MOST_ENTRIES:,} entries, got shape {array.shape}"
        )
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if dense:
        matrix = np.array(real_array(name, array))
        faults = np.argwhere(np.isnan(matrix) if infinite else ~np.isfinite(matrix))
    else:
        from scipy import sparse

        if hasattr(array, "check_format"):
            array.check_format(full_check=True)  # compiled code trusts the indices
        matrix = sparse.csc_array(array)
        matrix.data = real_array(name, matrix.data)
        matrix.sum_duplicates()
        at = np.flatnonzero(~np.isfinite(matrix.data))
        faults = np.c_[matrix.indices[at], np.searchsorted(matrix.indptr, at, "right") - 1]
    if len(faults):
        raise ValueError("row {}, column {} is NaN or infinite".format(*faults[0] + 1))
    return matrix


def _settle_headers(matrix: Any, vector: Any, layout: Layout) -> tuple[Any, Any]:
    """Where a first row could be a header or data, only one reading may give H and y one length."""
    matrices, vectors = _readings(matrix), _readings(vector)
    fits = [(H, y) for H in matrices for y in vectors if _shape(H)[0] == _length(y)]
    both = len(matrices) > 1 and _shape(matrix)[0] == _shape(vector)[0]
    if len(fits) > 1 or (both and _may_start_with_name(vector)):
        raise header_error(matrix, layout)
    return fits[0] if fits else (matrix, vector)


def _readings(source: Any) -> list[Any]:
    if isinstance(source, Sheet) and source.doubt:
        return [replace(source, doubt=None), take_header(source)]
    return [source]


def _may_start_with_name(vector: Any) -> bool:
    return isinstance(vector, Sheet) and not vector.names and vector.cells[0, -1].isdigit()


def _shape(source: Any) -> tuple[int, ...]:
    return (source.cells if isinstance(source, Sheet) else source).shape


def _length(vector: Any) -> int:
    rows, columns = _shape(vector)
    if rows > 1 or not isinstance(vector, Sheet):
        return rows if rows > 1 else columns
    return _labelled_vector(vector, _UNSTATED).width


def _labelled_vector(source: Any, layout: Layout) -> Any:
    return vector_labels(source, layout) if isinstance(source, Sheet) else source


def _vector(source: Any, *, infinite: bool = False) -> Array:
    values = source.require_numbers(infinite=infinite) if isinstance(source, Sheet) else source
    rows, columns = values.shape
    if min(rows, columns) > 1:
        hint = ". If its commas are decimal, put a name above them" if columns == 2 else ""
        raise ValueError(f"it must hold one row or column, not {rows} × {columns} values{hint}")
    return (values if isinstance(values, np.ndarray) else values.toarray()).ravel()


def _order(matrix: Any, vector: Any, layout: Layout) -> list[int] | None:
    if not (isinstance(matrix, Sheet) and isinstance(vector, Sheet) and matrix.labels):
        return None
    # A table that was saved twice has new row numbers before its own labels.
    theirs = (vector.names,) if vector.width > 1 and vector.names else vector.labels
    pairs = [(rows, values) for rows in matrix.labels for values in theirs]
    alike = [(rows, values) for rows, values in pairs if set(rows) == set(values)]
    if not alike and not vector.labels:  # the names above a row of values need not be labels
        return None
    try:
        return matching_order(*(alike or pairs)[0])
    except ValueError as error:
        advice = layout.advice("--by-position to pair the rows as they stand", "make them agree")
        raise ValueError(f"{error}. {advice}") from None
