"""Reading the layers of a config strictly, and merging them.

YAML's usual reading hides mistakes: the last of two equal keys wins, and 0200 is 128. So we build
the values ourselves from the parser's nodes, in the same way for a file and for `--config`.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

# A prior takes up to a million samples, and a handful of aliases can stand for billions.
_MOST_VALUES = 2_000_000
_DEEPEST = 20
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?(\d+(_\d+)*|0x[0-9a-fA-F]+)", re.ASCII)
_REAL = re.compile(r"[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
# One, or a thousand in much of Europe. It stays text, which a setting for a whole number refuses.
_PERHAPS_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# Sections that describe one thing of several kinds, and the key that tells which.
_KIND_KEYS = {
    "prior": "name",
    "ensemble": "name",
    "penalty": "name",
    "sweep": "parameter",
    "group": "parameter",
}


class ConfigError(ValueError):
    """The message names the file, the key and the cause."""


class Layer(NamedTuple):
    """Settings from one source: a file, or an argument of `--config`."""

    source: str
    settings: dict[str, Any]


def read_file(path: Path) -> Layer:
    """Read a YAML or JSON file in UTF-8, or in UTF-16 with a byte-order mark."""
    try:
        content = path.read_bytes()
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise ConfigError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8") from None
    # JSON is YAML, but for the tabs that may indent it.
    settings = _parse(text.expandtabs() if text.lstrip()[:1] == "{" else text, str(path), ())
    if not isinstance(settings, dict | None):
        raise ConfigError(f"{path}: must hold settings such as `seed: 1`, one to a line")
    return Layer(str(path), settings or {})


def read_argument(argument: str) -> Layer:
    """Read one KEY=VALUE of `--config`."""
    key, equals, text = argument.partition("=")
    if not equals:
        raise ConfigError(f"--config: {argument!r} is not KEY=VALUE. Put targets before --config")
    return Layer("--config", {key: _parse(text, "--config", (key,))})


def merge(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Lay each set of settings over those before it.

    Sections merge key by key, and anything else replaces what was there. So does a section of
    another kind, such as another prior or file, and a range with both its ends. A null stays in
    the result.
    """
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, new in layer.items():
            old = merged.get(key)
            if isinstance(old, str) and _KIND_KEYS.get(key) == "name":
                old = {"name": old}
            if isinstance(old, Mapping) and isinstance(new, Mapping):
                merged[key] = new if _replaces(key, old, new) else merge([old, new])
            else:
                merged[key] = new
    return merged


def _replaces(key: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    kind = _KIND_KEYS.get(key)
    if kind and new.get("path") not in (None, old.get("path")):
        return True
    if kind and kind in new:
        return str(new[kind]).lower() != str(old.get(kind)).lower()
    return {"from", "to"} <= new.keys()


def dotted(place: Iterable[str | int]) -> str:
    """A place in the config as users write it, such as `fig5_5.ratios[1]`."""
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in place).removeprefix(".")


def _parse(text: str, source: str, place: tuple[str, ...]) -> Any:
    try:
        node = yaml.compose(text, yaml.BaseLoader)
        return None if node is None else _Builder().build(node, place)
    except ConfigError as error:
        raise ConfigError(f"{source}: {error}") from None
    except RecursionError:
        raise ConfigError(f"{source}: its brackets are nested too deeply") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = dotted(place) or (f"line {mark.line + 1}" if mark else "its text")
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise ConfigError(f"{source}: {where} is not valid YAML: {cause}") from None


class _Builder:
    """Turns nodes into values. An alias is built once, and counted each time that it is used."""

    def __init__(self) -> None:
        self._count = 0
        self._built: dict[yaml.Node, tuple[Any, int]] = {}
        self._open: set[yaml.Node] = set()

    def build(self, node: yaml.Node, place: tuple[Any, ...]) -> Any:
        if node in self._open:
            raise ConfigError(f"{dotted(place)}: this alias refers to what contains it")
        if len(place) > _DEEPEST:
            raise ConfigError(f"{dotted(place[:3])}: is nested too deeply")
        if node in self._built:
            self._count += self._built[node][1]
        else:
            self._open.add(node)
            before, self._count = self._count, self._count + 1
            self._built[node] = self._value(node, place), self._count - before
            self._open.remove(node)
        if self._count > _MOST_VALUES:
            raise ConfigError(
                f"{dotted(place[:2])}: holds over {_MOST_VALUES:,} values, counting its aliases"
            )
        return self._built[node][0]

    def _value(self, node: yaml.Node, place: tuple[Any, ...]) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _plain(node.value, place)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*place, at)) for at, item in enumerate(node.value)]
        section: dict[str, Any] = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise ConfigError(f"{dotted(place)}: a key on line {line} is not a word")
            if key.value in section:
                where = dotted((*place, key.value))
                raise ConfigError(f"{where}: is given twice, again on line {line}. Join the two")
            section[key.value] = self.build(item, (*place, key.value))
        inherited = section.pop("<<", [])
        for parent in inherited if isinstance(inherited, list) else [inherited]:
            if not isinstance(parent, dict):
                raise ConfigError(f"{dotted(place)}: `<<` needs the alias of a section")
            section = parent | section
        return section


def _plain(text: str, place: tuple[Any, ...]) -> Any:
    if _INTEGER.fullmatch(text):
        if re.match(r"[-+]?0[\d_]", text):
            raise ConfigError(
                f"{dotted(place)}: {text} starts with a zero, which YAML takes for octal. "
                "Write the number without it, and with no separator of thousands"
            )
        return int(text, 0) if len(text) < 100 else text
    if _REAL.fullmatch(text) and not _PERHAPS_THOUSANDS.fullmatch(text):
        return float(text)
    return _WORDS.get(text.lower(), text)
