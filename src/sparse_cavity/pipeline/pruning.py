"""Which entries of the cache to remove."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from sparse_cavity.files.atomic import PARTIAL
from sparse_cavity.pipeline import store
from sparse_cavity.pipeline.fingerprint import Sources
from sparse_cavity.pipeline.keys import KEY_DIGITS, Keys

Entry = tuple[str, str]  # a stage and a name
_KEY = f"[0-9a-f]{{{KEY_DIGITS}}}"


def choose(keys: Keys, unused: bool, dry_run: bool) -> tuple[list[str], str]:
    """The paths to remove, and a list of them for the user.

    They are the entries that today's code can never use or, with `unused`, all that `keys` has
    not named; and the halves of files that killed jobs have left.
    """
    found = _entries()
    chosen = found.keys() - keys.specs if unused else _unusable(found, keys.sources)
    removed = {entry: paths for entry, paths in found.items() if entry in chosen}
    lines, verb = _listing(removed), "Would remove" if dry_run else "Removing"
    lines.append(f"{verb} {len(lines)} of {len(_listing(found))} entries.")
    groups = [sorted(store.ROOT.rglob(f"*{PARTIAL}")), *removed.values()]
    return [str(path) for group in groups for path in group], "\n".join(lines)


def _entries() -> dict[Entry, list[Path]]:
    """Each entry, with its result, its spec and its log. What we did not name is never listed."""
    found: dict[Entry, list[Path]] = {}
    for stage in (*store.STAGES, "specs"):
        for path in sorted([*store.ROOT.glob(f"{stage}/*"), *store.ROOT.glob(f"logs/{stage}/*")]):
            if re.fullmatch(rf"([\w-]+-)?{_KEY}", path.stem):
                owner, dash, name = path.stem.partition("-")
                entry = (owner, name) if stage == "specs" and dash else (stage, path.stem)
                found.setdefault(entry, []).append(path)
    return found


def _unusable(candidates: Collection[Entry], sources: Sources) -> set[Entry]:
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


def _listing(entries: dict[Entry, list[Path]]) -> list[str]:
    """A line for each result among `entries`, with its size."""
    lines = []
    for (stage, _), paths in entries.items():
        for path in (path for path in paths if path.parent == store.ROOT / stage):
            if stage != "specs":
                files = list(path.glob("*.npz")) if path.is_dir() else [path]
                lines.append(f"{sum(file.stat().st_size for file in files) / 1e6:9.2f} MB  {path}")
    return lines
