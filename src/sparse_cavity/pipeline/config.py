"""The config, parsed once into frozen settings. Every fault becomes one ConfigError."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar

import psutil
from pydantic import BaseModel, ValidationError

from sparse_cavity.model.settings import (
    Positive,
    Seed,
    Settings,
    SolverName,
)
from sparse_cavity.pipeline.costs import megabytes, table_megabytes
from sparse_cavity.simulation.settings import EnsembleSettings, PriorSettings
from sparse_cavity.studies.custom import Custom, Swept
from sparse_cavity.studies.study import Common, Study
from sparse_cavity.targets.catalogue import built_in

BUILT_IN = built_in()
Model = TypeVar("Model", bound=BaseModel)
_RESERVED = {*BUILT_IN, "replication", "extended", "studies", "all", "prune"}
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # not file names on Windows


class ConfigError(ValueError):
    """The message names the key and the cause."""


class _TopLevel(Settings):
    seed: Seed
    solver: SolverName
    memory_gb: Positive | None = None
    studies: dict[Any, Any] | None = None


@dataclass(frozen=True)
class Config:
    common: Common
    studies: Mapping[str, Study]
    """The built-in targets, and then the user's own."""


def parse_config(raw: Mapping[str, Any]) -> Config:
    for key in raw:
        if key not in (known := [*_TopLevel.model_fields, *BUILT_IN]):
            raise ConfigError(f"{key}: {_unknown(key, known)}")
    top = _parse(_TopLevel, {key: raw[key] for key in raw if key not in BUILT_IN}, "")
    studies = {
        name: _parse(target.study, raw.get(name, {}), name) for name, target in BUILT_IN.items()
    }
    paths = {name: name for name in studies}
    for name, section in (top.studies or {}).items():
        _check_name(name, studies)
        paths[name] = f"studies.{name}"
        studies[name] = _parse(Custom, section, paths[name])
    common = Common(top.seed, top.solver)
    limit = 1e3 * top.memory_gb if top.memory_gb else psutil.virtual_memory().total / 1e6
    for name, study in studies.items():
        _check_memory(paths[name], study, common, limit)
    return Config(common, studies)


def _check_name(name: Any, taken: Mapping[str, Study]) -> None:
    safe = isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name)
    if not safe or _DEVICES.fullmatch(name.lower()):
        raise ConfigError(
            f"studies: {name!r} is not a safe file name. Use text of up to 64 letters, digits, "
            "'_' and '-', starting with a letter or a digit"
        )
    if name.lower() in _RESERVED:
        raise ConfigError(f"studies.{name}: this name clashes with a built-in target")
    if name.lower() in map(str.lower, taken):
        raise ConfigError(f"studies.{name}: another study has this name but for letter case")


def _check_memory(path: str, study: Study, common: Common, limit: float) -> None:
    runs = list(study.runs(common).values())
    needs = [
        (
            megabytes(experiment),
            f"size {experiment.family.size:,} with {experiment.family.rows:,} rows",
        )
        for experiment, _ in runs
    ]
    need, cause = max([*needs, (table_megabytes(runs), "this number of trials")])
    if need > limit:
        raise ConfigError(
            f"{path}: {cause} needs about {need / 1e3:,.1f} GB of memory, and there are "
            f"{limit / 1e3:,.1f} GB. On a cluster, set memory_gb to what a node has"
        )


def _parse(kind: type[Model], section: Any, path: str) -> Model:
    if not isinstance(section, Mapping):
        found = "is empty or missing" if section is None else f"is {section!r}"
        raise ConfigError(f"{path}: {found}, but must hold settings such as {{key: value}}")
    try:
        return kind.model_validate(section)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and is the one to tell of.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise ConfigError(_describe(kind, error, path)) from None


def _describe(kind: type[BaseModel], error: Any, path: str) -> str:
    place = error["loc"]
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    if error["type"] == "extra_forbidden":
        nested = [*PriorSettings.model_fields, *EnsembleSettings.model_fields, *Swept.model_fields]
        cause = _unknown(place[-1], nested if place[1:] else list(kind.model_fields))
    elif error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        cause = "is required"
    elif error["type"] == "too_short":
        cause = "cannot be an empty list"
    else:
        cause = f"{error['msg'][0].lower()}{error['msg'][1:]}, got {str(error['input'])[:60]}"
    return f"{(path + steps).lstrip('.')}: {cause}"


def _unknown(key: Any, known: list[str]) -> str:
    symbols = {"n": "size", "k": "nonzeros", "m": "measurements"}
    word = symbols.get(str(key).lower(), str(key).lower())
    nearest = get_close_matches(word, known, n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"The keys are {', '.join(known)}"
    return f"unknown key. {hint}"
