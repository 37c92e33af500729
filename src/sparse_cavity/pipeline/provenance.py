"""`figures/NAME.provenance.json`: what a target's published files were made from.

It lets a clone with no cache use the committed results, and tell whether they are current.
"""

import csv
import io
import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sparse_cavity.pipeline import store

if TYPE_CHECKING:
    from pandas import DataFrame

FIGURES = Path("figures")
SUFFIX = "provenance.json"
# A target's files, by their suffixes.
Files = Mapping[str, bytes]


def with_record(files: Files, origin: Mapping[str, Any]) -> Files:
    """`files`, and a record of their `origin` and their checksums."""
    record = {**origin, "files": {suffix: checksum(data) for suffix, data in files.items()}}
    return {**files, SUFFIX: (json.dumps(record, indent=1, ensure_ascii=False) + "\n").encode()}


def checksum(content: bytes) -> str:
    """As `sha256sum` prints it."""
    return sha256(content).hexdigest()


def read_record(name: str, folder: Path = FIGURES) -> dict[str, Any]:
    """A target's record, or an empty one if it has none that can be read."""
    try:
        record = json.loads((folder / f"{name}.{SUFFIX}").read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def read_published(name: str, folder: Path = FIGURES) -> Files:
    """The files of a target that are as its record says, and the record."""
    files = {}
    for suffix, expected in read_record(name, folder).get("files", {}).items():
        path = folder / f"{name}.{suffix}"
        if path.is_file() and checksum(content := path.read_bytes()) == expected:
            files[suffix] = content
    return {**files, SUFFIX: (folder / f"{name}.{SUFFIX}").read_bytes()} if files else {}


def is_whole(files: Files) -> bool:
    """Whether `files` have a record, and all that it lists."""
    return SUFFIX in files and json.loads(files[SUFFIX])["files"].keys() <= files.keys()


def frames_of(files: Files) -> "dict[str, DataFrame]":
    """A target's tables by part, read from its CSVs to the last digit."""
    from pandas import DataFrame

    frames = {}
    for suffix, content in files.items():
        if suffix.endswith("csv"):
            header, *lines = csv.reader(io.StringIO(content.decode()))
            part = suffix.removesuffix("csv").removesuffix(".") or "main"
            frames[part] = DataFrame([list(map(_cell, line)) for line in lines], columns=header)
    return frames


def _cell(text: str) -> Any:
    """Not every version of `read_csv` keeps the last digit, and it takes "None" for a gap."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return {"": nan, "True": True, "False": False}.get(text, text)


def read_evidence(
    sources: Mapping[str, Mapping[str, str]],
) -> "dict[str, tuple[dict[str, Any], dict[str, DataFrame]]]":
    """The settings and the tables of other targets, for a job that builds on them.

    Each source is `{"plot": an entry}`, or `{"published": the checksum of a record}`.
    """
    evidence = {}
    for name, source in sources.items():
        if "plot" in source:
            files: Files = store.read_files(store.path_of("plot", source["plot"]))
        else:
            files = read_published(name)
            if not is_whole(files) or checksum(files[SUFFIX]) != source["published"]:
                raise store.DamagedFile(f"{FIGURES / name}.* changed during the run: run it again")
        evidence[name] = json.loads(files[SUFFIX])["settings"], frames_of(files)
    return evidence
