"""One run at a time in a directory. The system frees the lock however the process ends."""

import os
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from sparse_cavity.pipeline.store import ROOT


class Busy(RuntimeError):
    """The directory cannot be worked in: another run holds it, or it is read-only."""


def require_writable() -> None:
    """Raise `Busy` unless a run can write its results, its figures and Snakemake's records."""
    for folder in (ROOT, Path("figures"), Path(".snakemake")):
        nearest = folder if os.path.lexists(folder) else Path()
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise Busy(
                f"{nearest.absolute()} is not a folder that you can write to. "
                "Add --directory DIR to work somewhere else."
            )


def claim_directory() -> FileLock:
    """Take the lock, which lasts as long as the object that is returned.

    Some network file systems have no locks. The run then goes on: each file is written whole or
    not at all, and checked when read, so two runs at once can fail but cannot mix their results.
    """
    ROOT.mkdir(exist_ok=True)
    lock = FileLock(ROOT / "run.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Busy(
            "Another run is already working in this directory and holds its lock. "
            "Wait for it to finish, or use --directory."
        ) from None
    except (OSError, NotImplementedError) as error:
        print(
            f"Warning: cannot lock {ROOT}/ ({error}). Start no second run in this directory.",
            file=sys.stderr,
        )
    return lock
