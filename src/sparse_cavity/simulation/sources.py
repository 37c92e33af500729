"""Files that a study names. Their contents, and not their names, make its cache key."""

import hashlib
import runpy
from functools import lru_cache
from pathlib import Path
from typing import Any

from sparse_cavity.files.arrays import read_matrix
from sparse_cavity.model.penalties import Penalty, require_penalty


def digest_of(path: str) -> str:
    """A hash of the file's contents. Raises ValueError if it cannot be read."""
    try:
        status = Path(path).expanduser().stat()
        return _digest(Path(path).expanduser().resolve(), status.st_ctime_ns, status.st_size)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None


@lru_cache(maxsize=64)
def _digest(path: Path, *_version: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:20]


@lru_cache(maxsize=2)
def matrix_in(path: str, _digest: str) -> Any:
    """The dense or sparse matrix in a file, read once for each version of it."""
    return read_matrix(Path(path).expanduser())


@lru_cache(maxsize=256)
def penalty_in(path: str, _digest: str, options: tuple[tuple[str, float], ...]) -> Penalty:
    """The one subclass of `Penalty` that a Python file defines, called with `options`."""
    try:
        names = runpy.run_path(str(Path(path).expanduser()), run_name="own_penalty")
        defined = [
            kind
            for kind in names.values()
            if isinstance(kind, type)
            and issubclass(kind, Penalty)
            and kind.__module__ == "own_penalty"
        ]
        if len(defined) != 1:
            raise ValueError(f"it must define one subclass of Penalty, but has {len(defined)}")
        penalty = defined[0](**dict(options))
        require_penalty(penalty)
    except Exception as error:  # the user's own code may raise anything
        kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
        raise ValueError(f"{path}: {kind}{error}") from None
    return penalty
