"""Arrays from `.npy`, `.npz`, `.mat` and `.mtx` files. Nothing is ever unpickled."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    """The libraries report a damaged file by whichever exception its bytes happen to cause."""
    try:
        yield
    except MemoryError:
        raise
    except NotImplementedError:
        raise ValueError("MATLAB's v7.3 format is not read: save with '-v7'") from None
    except Exception as error:
        raise ValueError(f"not a complete {kind} ({error})") from None


def _read_npy(path: Path, name: str) -> Any:
    with _decoding(".npy file of plain numbers"):
        return np.lib.format.open_memmap(path, mode="r")  # refuses pickled objects


def _read_npz(path: Path, name: str) -> Any:
    from scipy import sparse

    with _decoding(".npz file of plain numbers"), np.load(path) as archive:
        if {"format", "shape", "data"} <= archive.keys():
            return sparse.load_npz(path)
        variables = dict(archive)
    return _named(variables, name)


def _read_mat(path: Path, name: str) -> Any:
    from scipy import io

    with _decoding("MATLAB file"), path.open("rb") as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about MATLAB's objects, which are left aside
        variables = io.loadmat(stream, variable_names=[name])
        if name not in variables:
            variables = io.loadmat(stream)
    numeric = {
        key: value
        for key, value in variables.items()
        if not key.startswith("__") and hasattr(value, "dtype") and value.dtype.kind in "biufc"
    }
    if name in variables and name not in numeric:
        raise ValueError(f"its variable {name} is not an array of numbers")
    return _named(numeric, name)


def _read_mtx(path: Path, name: str) -> Any:
    from scipy import io

    with _decoding("Matrix Market file"):
        return io.mmread(path)


def _named(variables: Mapping[str, Any], name: str) -> Any:
    """The variable called `name`, in any letter case, or else the only one."""
    matches = [name] if name in variables else [k for k in variables if k.lower() == name.lower()]
    if len(matches := matches or list(variables)) != 1:
        raise ValueError(
            f"expected one array of numbers, or one called {name}, but found {matches}"
        )
    return variables[matches[0]]


READERS: dict[str, Callable[[Path, str], Any]] = {
    ".npy": _read_npy,
    ".npz": _read_npz,
    ".mat": _read_mat,
    ".mtx": _read_mtx,
}
"""For each suffix, a function of the path and of the name to look for among several arrays."""
