"""A hash of the code that a job runs: our modules that it imports, and its libraries' versions."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_OURS = re.compile(r"^\s*from sparse_cavity\.([\w.]+) import ([\w, ]*)", re.MULTILINE)
_THEIRS = re.compile(r"^\s*(?:from|import) (\w+)", re.MULTILINE)
# The libraries whose release can change a number or a drawing.
_LIBRARIES = {"cvxopt", "matplotlib", "mpmath", "numba", "numpy", "pandas", "scipy", "seaborn"}


def _file(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _source(module: str) -> str:
    return _file(module).read_text(encoding="utf-8")


@cache
def _imports(module: str) -> list[str]:
    found: list[str] = []
    for parent, names in _OURS.findall(_source(module)):
        children = [f"{parent}.{name.strip()}" for name in names.split(",")]
        found += [parent] if _file(parent).exists() else children
    return found


def closure(modules: Iterable[str]) -> list[str]:
    """`modules`, and every module of ours that they import at any depth."""
    seen: set[str] = set()
    pending = list(modules)
    while pending:
        if (module := pending.pop()) not in seen:
            seen.add(module)
            pending += _imports(module)
    return sorted(seen)


def source_hash(modules: Iterable[str]) -> str:
    return sha256("\0".join(map(_source, closure(modules))).encode()).hexdigest()


@cache
def _libraries(module: str) -> frozenset[str]:
    return frozenset(_LIBRARIES.intersection(_THEIRS.findall(_source(module))))


_version = cache(version)


def library_versions(modules: Iterable[str]) -> dict[str, str]:
    names = frozenset().union(*map(_libraries, closure(modules)))
    return {name: _version(name) for name in sorted(names)}
