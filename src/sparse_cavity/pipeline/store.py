"""The layout of `results/`. A file there is named by a hash of all that it depends on.

specs/KEY.json                    what a job is to do, in full
instances/KEY/START-STOP.npz      signals, noise and, if small, matrices
solve/KEY/START-STOP.npz          every measure and certificate, by trial and point
theory/KEY.json, tables/KEY.json  tables, as lists of rows
plot/KEY.zip, report/KEY.zip      the files to publish
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.model.arguments import Array

ROOT = Path("results")
MATRIX_MEGABYTES = 32  # in one batch; larger matrices are drawn again from their seeds
_SUFFIXES = {"theory": "json", "tables": "json", "plot": "zip", "report": "zip", "specs": "json"}


class DamagedFile(RuntimeError):
    """A cache file could not be read, and has been removed."""


def path_of(stage: str, key: str) -> Path:
    return ROOT / stage / f"{key}.{_SUFFIXES[stage]}"


def batch_path(stage: str, key: str, trials: range) -> Path:
    return ROOT / stage / key / f"{trials.start}-{trials.stop}.npz"


def trials_in(path: Path) -> range:
    return range(*map(int, path.stem.split("-")))


def cover(key: str, trials: int, batch: int) -> list[range]:
    """Batches that hold the first `trials`: those already solved, and new ones for the gaps."""
    solved = [trials_in(path) for path in (ROOT / "solve" / key).glob("*-*.npz")]
    batches, start = [], 0
    for known in [*sorted(solved, key=lambda r: (r.start, -r.stop)), range(trials, trials)]:
        gap = min(known.start, trials)
        batches += [range(at, min(at + batch, gap)) for at in range(start, gap, batch)]
        start = max(start, gap)
        if start < min(known.stop, trials):
            batches.append(known)
            start = known.stop
    return batches


def _read(path: Path, load: Callable[[Path], Any]) -> Any:
    try:
        return load(path)
    except (ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        path.unlink()
        raise DamagedFile(f"{path} was damaged and has been removed: run again") from None


def read_json(path: Path) -> Any:
    return _read(path, lambda path: json.loads(path.read_bytes()))


def write_json(path: Path, content: Any) -> None:
    write_atomically(path, json.dumps(content, default=lambda number: number.item()).encode())


def read_files(path: Path) -> dict[str, bytes]:
    def load(path: Path) -> dict[str, bytes]:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return _read(path, load)


def write_files(path: Path, files: Mapping[str, bytes]) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # a fixed date, so the same bytes
    write_atomically(path, buffer.getvalue())


def read_arrays(path: Path) -> dict[str, Array]:
    files = read_files(path).items()
    return {name.removesuffix(".npy"): np.load(io.BytesIO(content)) for name, content in files}


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    files = {}
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array)
        files[f"{name}.npy"] = buffer.getvalue()
    write_files(path, files)
