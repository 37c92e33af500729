"""The targets, found by looking through their folders."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from sparse_cavity.studies.custom import Custom
from sparse_cavity.studies.study import Study


@dataclass(frozen=True)
class Target:
    """A study's class, and the names of the modules that draw it and judge it.

    They are only named, so that planning loads no plotting library and restyling solves nothing.
    """

    study: type[Study]
    plot: str
    claims: str | None = None


CUSTOM = Target(Custom, "sparse_cavity.plotting.sweep")


@cache
def built_in() -> dict[str, Target]:
    """Each study that has a `name`, in the `study.py` of a folder here. The extended come last."""
    targets = {}
    for path in sorted(Path(__file__).parent.glob("*/study.py")):
        folder = f"{__package__}.{path.parent.name}"
        claims = f"{folder}.claims" if path.with_name("claims.py").exists() else None
        module = import_module(f"{folder}.study")
        for kind in vars(module).values():
            if getattr(kind, "__module__", None) == module.__name__ and hasattr(kind, "name"):
                targets[kind.name] = Target(kind, f"{folder}.plot", claims)
    return dict(sorted(targets.items(), key=lambda item: (item[1].study.extended, item[0])))
