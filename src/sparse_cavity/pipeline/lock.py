"""One run at a time in a directory. The system frees the lock however the process ends."""

from filelock import FileLock, Timeout

from sparse_cavity.pipeline.store import ROOT


class Busy(RuntimeError):
    """Another run holds the lock."""


def claim_directory() -> FileLock:
    """The lock lasts as long as the object that is returned."""
    ROOT.mkdir(exist_ok=True)
    lock = FileLock(ROOT / "run.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Busy(
            "Another run is already working in this directory and holds its lock. "
            "Wait for it to finish, or use --directory."
        ) from None
    return lock
