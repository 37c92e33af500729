"""The config, parsed once into frozen settings. Every fault becomes one ConfigError."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

import psutil
from pydantic import BaseModel, ValidationError

from sparse_cavity.model.settings import Positive, Seed, Settings, SolverName
from sparse_cavity.model.style import Style
from sparse_cavity.pipeline import resources
from sparse_cavity.pipeline.layers import ConfigError, Layer, dotted, merge
from sparse_cavity.studies.study import Common, Study
from sparse_cavity.targets.catalogue import CUSTOM, Target, built_in

BUILT_IN = built_in()
Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]
REPORT = "replication"
_RESERVED = {REPORT, "extended", "studies", "all", "prune"}
_REQUIRED = "is required"
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # not file names on Windows


class _Mistake(ConfigError):
    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(f"{dotted(place)}: {cause}".removeprefix(": "))
        # What is missing is the fault of the layer that last set its section.
        self.place = place[:-1] if cause == _REQUIRED else place


class _TopLevel(Settings):
    seed: Seed = Common().seed
    solver: SolverName = Common().solver
    memory_gb: Positive | None = None
    smoke: bool = False
    style: Style = Style()
    studies: dict[Any, Any] | None = None


@dataclass(frozen=True)
class Config:
    """Everything that a run is told. Its mappings hold the built-in targets, then the user's."""

    common: Common
    studies: Mapping[str, Study]
    targets: Mapping[str, Target]
    styles: Mapping[str, Style]

    def is_own(self, name: str) -> bool:
        """Whether `name` is one of the user's studies."""
        return self.targets[name] is CUSTOM


def load_config(standing: Sequence[Layer], command: Sequence[Layer] = ()) -> Config:
    """Merge the layers of the config, and parse them.

    Parameters
    ----------
    standing : list of Layer
        The files called config.yaml.
    command : list of Layer
        What the command line adds. With `smoke: true`, the small settings lie just below these.
    """
    layers = [*standing, *command]
    try:
        raw = merge(layer.settings for layer in layers)
        if _top_level(raw).smoke:
            small = {
                name: target.study.smoke
                for name, target in built_in().items()
                if name in raw or name not in (raw.get("studies") or {})
            }
            layers.insert(len(standing), Layer("smoke: true", small))
        return parse_config(merge(layer.settings for layer in layers))
    except _Mistake as mistake:
        raise ConfigError(f"{_source_of(mistake.place, layers)}: {mistake}") from None


def parse_config(raw: Mapping[str, Any]) -> Config:
    """Check merged settings in full. A null stands for a key that was never given."""
    top = _top_level(raw)
    chosen: dict[str, tuple[Target, Place, Any]] = {
        name: (target, (name,), raw.get(name, {})) for name, target in built_in().items()
    }
    for name, section in (top.studies or {}).items():
        if section is not None:
            # A config written before a target was added may have given its name to a study.
            namesake = built_in().get(str(name).lower())
            if namesake and namesake.study.extended and namesake.study.name not in raw:
                chosen.pop(namesake.study.name, None)
            _check_name(name, chosen)
            chosen[name] = CUSTOM, ("studies", name), section

    common, studies, styles = Common(top.seed, top.solver), {}, {}
    limit = 1e3 * top.memory_gb if top.memory_gb else psutil.virtual_memory().total / 1e6
    for name, (target, place, section) in chosen.items():
        settings = dict(_require_section(section, place))
        style = _require_section(settings.pop("style", None) or {}, (*place, "style"))
        styles[name] = parse_section(Style, merge([raw.get("style") or {}, style]), *place, "style")
        studies[name] = parse_section(target.study, settings, *place, also=["style"])
        require_memory(place, studies[name], common, limit)
    return Config(common, studies, {name: chosen[name][0] for name in chosen}, styles)


def _top_level(raw: Mapping[str, Any]) -> _TopLevel:
    settings = {key: value for key, value in raw.items() if key not in built_in()}
    return parse_section(_TopLevel, settings, also=list(built_in()))


def _source_of(place: Place, layers: Sequence[Layer]) -> str:
    """The last of the layers that say most about `place`."""
    return max(reversed(layers), key=lambda layer: _depth(layer.settings, place)).source


def _depth(settings: Any, place: Place) -> int:
    if place and isinstance(settings, Mapping) and place[0] in settings:
        return 1 + _depth(settings[place[0]], place[1:])
    return 0


def _check_name(name: Any, taken: Mapping[str, Any]) -> None:
    place = "studies", name
    safe = isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name)
    if not safe or _DEVICES.fullmatch(name.lower()):
        raise _Mistake(
            place,
            "is not a safe file name. Use text of up to 64 letters, digits, '_' and '-', "
            "starting with a letter or a digit",
        )
    twin = next((other for other in taken if other.lower() == name.lower()), None)
    if name.lower() in _RESERVED or (twin and taken[twin][0] is not CUSTOM):
        raise _Mistake(place, "this name clashes with a built-in target. Rename the study")
    if twin:
        raise _Mistake(place, "another study has this name but for letter case")


def require_memory(place: Place, study: Study, common: Common, limit: float) -> None:
    runs = list(study.runs(common).values())
    needs = [
        (
            resources.megabytes(experiment.cost()),
            f"size {experiment.family.size:,} with {experiment.family.rows:,} rows",
        )
        for experiment, _ in runs
    ]
    needs += [(resources.table_megabytes(runs), "this number of trials")]
    need, cause = max([*needs, (resources.megabytes(study.cost()), "its theory")])
    if need > limit:
        raise _Mistake(
            place,
            f"{cause} needs about {need / 1e3:,.1f} GB of memory, and there are "
            f"{limit / 1e3:,.1f} GB. On a cluster, set memory_gb to what a node has",
        )


def _require_section(section: Any, place: Place) -> Mapping[str, Any]:
    if not isinstance(section, Mapping):
        found = "is empty" if section is None else f"is {str(section)[:60]}"
        raise _Mistake(place, f"{found}, but must hold settings such as {{key: value}}")
    return section


def parse_section(
    kind: type[Model], section: Mapping[str, Any], *place: str | int, also: Sequence[str] = ()
) -> Model:
    """Validate one section, or raise a `ConfigError` that names the key and the cause.

    Parameters
    ----------
    kind : type
        The class of its settings.
    section : dict
        A key whose value is None counts as not given.
    *place : str
        The keys that lead to the section, for the message.
    also : list of str
        Keys that the section may have besides those of `kind`, and that have been taken out.
    """
    try:
        return kind.model_validate(_without_nulls(section, [kind]))
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and is the one to tell of. Of the
        # alternatives that a value could be, the one that went deepest is what was meant.
        errors = [(e, *_follow(kind, section, e["loc"])) for e in invalid.errors(include_url=False)]
        error, steps, keys = max(
            errors, key=lambda e: (e[0]["type"] == "extra_forbidden", len(e[1]))
        )
        known = [*keys, *also] if len(steps) == 1 else keys
        raise _Mistake((*place, *steps), _cause(error, known)) from None


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _fields(kinds: Sequence[type[BaseModel]]) -> dict[str, list[type[BaseModel]]]:
    """The keys that any of `kinds` takes, and for each the kinds of section that it can hold."""
    fields: dict[str, list[type[BaseModel]]] = {}
    for kind in kinds:
        for name, field in kind.model_fields.items():
            fields.setdefault(field.alias or name, []).extend(_models_in(field.annotation))
    return fields


def _without_nulls(section: Any, kinds: Sequence[type[BaseModel]]) -> Any:
    """Drop the keys that are cleared. An unknown one stays, and is refused like any other."""
    if not (kinds and isinstance(section, Mapping)):
        return section
    fields = _fields(kinds)
    return {
        key: _without_nulls(value, fields.get(key, []))
        for key, value in section.items()
        if value is not None or key not in fields
    }


def _follow(kind: type[BaseModel], given: Any, location: Place) -> tuple[Place, list[str]]:
    """The place in `given` that pydantic's `location` means, and the keys of its last section."""
    steps: list[str | int] = []
    kinds, keys = [kind], []
    for step in location:
        fields = _fields(kinds)
        if isinstance(step, int) and isinstance(given, list) and step < len(given):
            steps.append(step)
            given = given[step]
        elif isinstance(given, Mapping) and (step in fields or step in given):
            steps.append(step)
            given, kinds, keys = given.get(step), fields.get(str(step), []), list(fields)
        # Any other step names an alternative of a union, or indexes one value taken as a list.
    return tuple(steps), keys


def _cause(error: Any, known: list[str]) -> str:
    if error["type"] == "extra_forbidden":
        symbols = {"n": "size", "k": "nonzeros", "m": "measurements"}
        word = str(error["loc"][-1]).lower()
        nearest = get_close_matches(symbols.get(word, word), known, n=1, cutoff=0.6)
        hint = f"Did you mean {nearest[0]}?" if nearest else f"The keys are {', '.join(known)}"
        return f"unknown key. {hint}"
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "missing":
        return _REQUIRED
    if error["type"] == "too_short":
        return "cannot be an empty list"
    return f"{error['msg'][0].lower()}{error['msg'][1:]}, got {str(error['input'])[:60]}"
