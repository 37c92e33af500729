"""The layout of `results/`. An entry's name ends in a hash of all that it depends on.

specs/STAGE-NAME.json               what a job is to do, in full
instances/NAME/START-STOP.npz       signals, noise and, if small, matrices
solve/NAME/START-STOP.npz           every measure and certificate, by trial and problem
theory/NAME.json, tables/NAME.json  tables, as lists of rows
plot/NAME.zip, trials/NAME.zip, report/NAME.zip    the files to publish
outlines.json                       what `fingerprint` has parsed before

Every file ends in a checksum of its contents: the last field of JSON, or the comment of a zip.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.model.arguments import Array

ROOT = Path("results")
OUTLINES = ROOT / "outlines.json"
# Each stage, and the suffix of its entries. Those with none are folders of batches.
STAGES = {
    "instances": "",
    "solve": "",
    "theory": ".json",
    "tables": ".json",
    "plot": ".zip",
    "trials": ".zip",
    "report": ".zip",
    "prune": "",
}
_DIGITS = 64  # of a checksum


class DamagedFile(RuntimeError):
    """A file is not as it was written."""


def path_of(stage: str, name: str, root: Path = ROOT) -> Path:
    """The file or the folder of an entry."""
    return root / stage / f"{name}{STAGES[stage]}"


def spec_path(stage: str, name: str) -> Path:
    """The description of the job that makes an entry."""
    return ROOT / "specs" / f"{stage}-{name}.json"


def batch_path(stage: str, name: str, trials: range, root: Path = ROOT) -> Path:
    """One batch of an entry that is a folder."""
    return path_of(stage, name, root) / f"{trials.start}-{trials.stop}.npz"


def trials_in(path: Path) -> range:
    """The trials of the batch at `path`."""
    return range(*map(int, path.stem.split("-")))


def cover(name: str, trials: int, batch: int, root: Path = ROOT) -> list[range]:
    """Batches that hold the first `trials`: those already solved, and new ones for the gaps."""
    solved = [trials_in(path) for path in path_of("solve", name, root).glob("[0-9]*-*[0-9].npz")]
    batches, start = [], 0
    for known in [*sorted(solved, key=lambda r: (r.start, -r.stop)), range(trials, trials)]:
        gap = min(known.start, trials)
        batches += [range(at, min(at + batch, gap)) for at in range(start, gap, batch)]
        start = max(start, gap)
        if start < min(known.stop, trials):
            batches.append(known)
            start = known.stop
    return batches


def gather(name: str, trials: int, root: Path = ROOT) -> dict[str, Array]:
    """Each of the first `trials` of a solved experiment exactly once, however they were batched."""
    pieces, done = [], 0
    for held in cover(name, trials, trials, root):
        arrays = read_arrays(batch_path("solve", name, held, root))
        wanted = slice(done - held.start, trials - held.start)
        pieces.append({measure: array[wanted] for measure, array in arrays.items()})
        done = held.stop
    return {measure: np.concatenate([piece[measure] for piece in pieces]) for measure in pieces[0]}


def _sealed(path: Path, body: bytes) -> bytes:
    return body + sha256(body).hexdigest().encode() + b'"}' * (path.suffix == ".json")


def _read(path: Path) -> bytes:
    content = path.read_bytes()
    if content != _sealed(path, content[: -_DIGITS - 2 * (path.suffix == ".json")]):
        raise DamagedFile(f"{path} is damaged. Remove it, and run the command again")
    return content


def is_intact(path: Path) -> bool:
    """Whether `path` exists, and is as it was written."""
    try:
        _read(path)
    except (FileNotFoundError, DamagedFile):
        return False
    return True


def read_json(path: Path) -> dict[str, Any]:
    """What `write_json` was given."""
    return json.loads(_read(path))


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    """Write `content` and its checksum, unless the file holds exactly that."""
    fields = {key: value for key, value in content.items() if key != "checksum"}
    text = json.dumps(fields | {"checksum": ""}, default=lambda number: number.item())
    sealed = _sealed(path, text.removesuffix('"}').encode())
    if not (path.exists() and path.read_bytes() == sealed):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, sealed)


def read_outlines() -> dict[str, Any]:
    """What earlier runs have parsed of the source, for `fingerprint.Sources`."""
    return read_json(OUTLINES)["outlines"] if is_intact(OUTLINES) else {}


def read_files(path: Path) -> dict[str, bytes]:
    """What `write_files` was given."""
    with zipfile.ZipFile(io.BytesIO(_read(path))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_files(path: Path, files: Mapping[str, bytes]) -> None:
    """Write a zip of `files`, which is the same bytes whenever they are."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = bytes(_DIGITS)
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # with a fixed date
    write_atomically(path, _sealed(path, buffer.getvalue()[:-_DIGITS]))


def read_arrays(path: Path) -> dict[str, Array]:
    """What `write_arrays` was given."""
    files = read_files(path).items()
    return {name.removesuffix(".npy"): np.load(io.BytesIO(content)) for name, content in files}


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write a file that `numpy.load` can read."""
    files = {}
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array)
        files[f"{name}.npy"] = buffer.getvalue()
    write_files(path, files)
