"""Remove the entries that planning has listed."""

import shutil
from pathlib import Path
from typing import Any


def run(spec: dict[str, Any]) -> None:
    """Remove each file or folder of the list, and name it in the log."""
    for path in map(Path, spec["remove"]):
        print(path)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
