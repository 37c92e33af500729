"""Writing a file so that a reader, or a crash, sees all of it or none."""

import os
from pathlib import Path
from uuid import uuid4

PARTIAL = ".partial"


def write_atomically(path: Path, content: bytes) -> None:
    """Write `content` beside `path` under a name that ends in `PARTIAL`, then rename it."""
    temporary = path.with_name(f".{uuid4().hex}{PARTIAL}")
    try:
        with temporary.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        temporary.unlink(missing_ok=True)
