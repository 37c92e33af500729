import shutil
from typing import Any

from sparse_cavity.files.atomic import PARTIAL
from sparse_cavity.pipeline.store import ROOT

_STAGES = ("specs", "instances", "solve", "theory", "tables", "plot", "report")


def run(spec: dict[str, Any]) -> None:
    folders = [ROOT / prefix / stage for prefix in ("", "logs") for stage in _STAGES]
    entries, keep = [entry for folder in folders for entry in folder.glob("*")], set(spec["keep"])
    unused = [entry for entry in entries if entry.stem not in keep]
    for entry in [*ROOT.rglob(f"*{PARTIAL}"), *unused]:
        if entry.is_dir():
            shutil.rmtree(entry)
        else:
            entry.unlink(missing_ok=True)
    print(
        f"Removed {len(unused)} unused entries from {ROOT}/, and kept {len(entries) - len(unused)}."
    )
