"""Matrices and vectors from `.npy`, `.mat` and text files. Nothing is ever unpickled."""

from pathlib import Path

import numpy as np

from sparse_cavity.files.delimited import Grid, parse
from sparse_cavity.model.arguments import Array, real_array

MOST_ENTRIES = 10**9
MOST_TEXT_BYTES = 10**9


def read_problem(matrix_file: Path, vector_file: Path) -> tuple[Array, Array]:
    """H and y. Their sizes settle whether a first row 0, 1, 2, … is pandas' header or data."""
    matrix, vector = _read(matrix_file, "H"), _read(vector_file, "y")
    fits = [
        (H, y.ravel())
        for H in _readings(matrix, certain=matrix.values.shape[1] > 2)
        for y in _readings(_as_column(vector, vector_file), certain=False)
        if len(H) == len(y)
    ]
    if not fits:
        raise ValueError(
            f"{matrix_file} has {len(matrix.values)} rows, but {vector_file} has "
            f"{vector.values.size} values: H needs one row for each value of y"
        )
    if len(fits) > 1:
        raise ValueError(
            f"{matrix_file}: the first row reads 0, 1, 2, …, which could be a header or data. "
            "Remove it, or put a row of names above it"
        )
    return fits[0]


def read_samples(path: Path) -> Array:
    """A row or a column of numbers. A header of 0 is harmless: priors leave zeros out."""
    return _as_column(_read(path, "samples"), path).values.ravel()


def _readings(grid: Grid, *, certain: bool) -> list[Array]:
    if not grid.counts_up:
        return [grid.values]
    fractional = (grid.values != np.round(grid.values)).any()
    return [grid.values[1:]] if certain and fractional else [grid.values[1:], grid.values]


def _as_column(grid: Grid, path: Path) -> Grid:
    values = grid.values
    if values.shape[1] == 1:
        return grid
    if len(values) - grid.counts_up == 1:
        return Grid(values[-1][:, None], counts_up=False)
    hint = ". If its commas are decimal, save it with points" if values.shape[1] == 2 else ""
    raise ValueError(
        f"{path} must hold one row or column, not {len(values)} × {values.shape[1]} values{hint}"
    )


def _read(path: Path, name: str) -> Grid:
    try:
        suffix = path.suffix.lower()
        if suffix in (".npy", ".mat"):
            array = _read_npy(path) if suffix == ".npy" else _read_mat(path, name)
            _require_size(array.shape)
            values = np.array(real_array(name, array))
            grid = Grid(values if values.ndim == 2 else values.reshape(-1, 1), counts_up=False)
        elif path.stat().st_size > MOST_TEXT_BYTES:
            raise ValueError(f"text files are limited to {MOST_TEXT_BYTES / 1e9:g} GB: use .npy")
        else:
            grid = parse(path.read_text(encoding="utf-8-sig"), vector=name != "H")
        if not np.isfinite(grid.values).all():
            row, column = np.argwhere(~np.isfinite(grid.values))[0] + 1
            raise ValueError(f"row {row}, column {column} of the numbers is NaN or infinite")
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not UTF-8 text. Save it as UTF-8 CSV, .npy or .mat") from None
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return grid


def _require_size(shape: tuple[int, ...]) -> None:
    if len(shape) > 2 or not 0 < np.prod(shape, dtype=float) <= MOST_ENTRIES:
        raise ValueError(
            f"expected a matrix or vector of 1 to {MOST_ENTRIES:,} entries, got shape {shape}"
        )


def _read_npy(path: Path) -> np.ndarray:
    try:
        return np.lib.format.open_memmap(path, mode="r")  # refuses pickled objects
    except (ValueError, EOFError) as error:
        raise ValueError(f"not a complete .npy file of plain numbers ({error})") from None


def _read_mat(path: Path, name: str) -> np.ndarray:
    """The variable called `name`, in any letter case, or else the only one."""
    from scipy import io, sparse

    with path.open("rb") as stream:
        try:
            shapes = {variable: shape for variable, shape, _ in io.whosmat(stream)}
        except NotImplementedError:
            raise ValueError("MATLAB's v7.3 format is not read: save with '-v7'") from None
        except (ValueError, IndexError, io.matlab.MatReadError):
            raise ValueError("not a MATLAB file") from None
        matches = (
            [name] if name in shapes else [key for key in shapes if key.lower() == name.lower()]
        )
        if len(matches := matches or list(shapes)) != 1:
            raise ValueError(f"expected one variable, or one called {name}, but found {matches}")
        _require_size(shapes[matches[0]])
        array = io.loadmat(stream, variable_names=matches)[matches[0]]
    return array.toarray() if sparse.issparse(array) else array
