"""Which entries of the cache to remove."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from sparse_cavity.files.atomic import PARTIAL
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.fingerprint import Sources
from sparse_cavity.pipeline.keys import KEY_DIGITS

Entry = tuple[str, str]  # a stage and a name
_KEY = f"[0-9a-f]{{{KEY_DIGITS}}}"


def entries() -> dict[Entry, list[Path]]:
    """Each entry, with its result, its spec and its log. What we did not name is never listed."""
    found: dict[Entry, list[Path]] = {}
    for stage in (*store.STAGES, "specs"):
        for path in sorted([*store.ROOT.glob(f"{stage}/*"), *store.ROOT.glob(f"logs/{stage}/*")]):
            if re.fullmatch(rf"([\w-]+-)?{_KEY}", path.stem):
                owner, dash, name = path.stem.partition("-")
                entry = (owner, name) if stage == "specs" and dash else (stage, path.stem)
                found.setdefault(entry, []).append(path)
    return found


def unusable(candidates: Collection[Entry], sources: Sources) -> set[Entry]:
    """The entries that no settings would lead to: their code, or that of an input, has changed."""

    @cache
    def is_unusable(stage: str, name: str) -> bool:
        if stage == "prune" or re.fullmatch(_KEY, name):  # version 0.1 named entries by key alone
            return True
        if not store.is_intact(store.spec_path(stage, name)):
            return False  # nothing is known of it
        spec = store.read_json(store.spec_path(stage, name))
        changed = sources.digest(spec["code"]) != spec["source"]
        return changed or any(is_unusable(*entry) for entry in spec.get("needs", []))

    return {entry for entry in candidates if is_unusable(*entry)}


def litter() -> list[Path]:
    """The halves of files that killed jobs have left."""
    return sorted(store.ROOT.rglob(f"*{PARTIAL}"))


def listing(doomed: dict[Entry, list[Path]]) -> list[str]:
    """A line for each result among `doomed`, with its size."""
    lines = []
    for (stage, _), paths in doomed.items():
        for path in (path for path in paths if path.parent == store.ROOT / stage):
            if stage != "specs":
                files = list(path.glob("*.npz")) if path.is_dir() else [path]
                lines.append(f"{sum(file.stat().st_size for file in files) / 1e6:9.2f} MB  {path}")
    return lines
