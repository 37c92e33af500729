"""A choice by name, with the settings that go with it."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import inf
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from sparse_cavity.files.arrays import read_samples
from sparse_cavity.model.named_priors import PRIORS
from sparse_cavity.model.penalties import L1, Huber, Lp, Penalty
from sparse_cavity.model.priors import Positive, Prior
from sparse_cavity.model.settings import Real, Settings, Word
from sparse_cavity.simulation.sources import digest_of


def numbers_in(value: Any) -> Any:
    """A file's name stands for the numbers in it, so that cache keys follow its contents."""
    if isinstance(value, str | Path):
        return read_samples(Path(value).expanduser()).tolist()
    return value.tolist() if hasattr(value, "tolist") else value


Numbers = Annotated[tuple[Real, ...], Field(max_length=10**6), BeforeValidator(numbers_in)]


def _as_config(given: Prior | Penalty) -> dict[str, Any]:
    """A built-in prior or penalty from Python, such as `Laplace(2)`, in the words of a config."""
    if isinstance(given, L1):
        limits = {key: getattr(given, key).tolist() for key in ("weights", "lower", "upper")}
        return {key: value for key, value in limits.items() if value not in (-inf, inf)}
    if isinstance(given, Positive):
        return _as_config(given.prior) | {"positive": True}
    names = {kind: name for name, kind in PRIORS.items()} | {Lp: "lp", Huber: "huber"}
    if type(given) not in names or not is_dataclass(given):
        raise ValueError(
            f"give {given!r} as a config would: a prior as {{'name': 'empirical', ...}}, "
            "and your own penalty as {'path': 'its_file.py'}"
        )
    numbers = {field.name: getattr(given, field.name) for field in fields(given) if field.init}
    return {"name": names[type(given)]} | numbers


class Named(Settings):
    """`gaussian` is short for `{name: gaussian}`. From Python, so is `Gaussian()`."""

    what: ClassVar[str]

    name: Annotated[str, Word]

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        if isinstance(value, Prior | Penalty):
            return _as_config(value)
        return {"name": value} if isinstance(value, str) else value

    def chosen(self) -> dict[str, Any]:
        """The settings besides the name that differ from their defaults."""
        declared = type(self).model_fields
        given = self.values_of(*declared).items()
        return {
            key: value for key, value in given if key != "name" and value != declared[key].default
        }

    def replaced(self, key: str, value: Any) -> Self:
        """A copy with one setting changed, and checked again."""
        if key not in type(self).model_fields:
            raise ValueError(f"the {self.what} has no number called {key}")
        return self.model_validate({"name": self.name} | self.chosen() | {key: value})

    def _label(self, name: str, details: Mapping[str, Any]) -> str:
        """`name (key 0.5, flag)`, from the numbers and the flags among `details`."""
        parts = [
            key.replace("_", " ") + ("" if value is True else f" {value:g}")
            for key, value in details.items()
            if value is True or isinstance(value, float)
        ]
        return f"{name} ({', '.join(parts)})" if parts else name


class NamedOrFile(Named):
    """A choice among built-in kinds, or `{name: file, path: ...}` for the user's own."""

    # For each name, the settings that it needs and those that it may have.
    kinds: ClassVar[Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]]

    path: Annotated[str, BeforeValidator(str)] | None = None
    digest: str | None = None
    """Of the file's contents. It is filled in, and checked when a job reads it back."""

    @model_validator(mode="before")
    @classmethod
    def _with_digest(cls, value: Any) -> Any:
        if not isinstance(value, dict) or value.get("path") is None:
            return value
        digest = digest_of(str(value["path"]))
        if value.get("digest") not in (None, digest):
            raise ValueError(f"{value['path']} has changed since this result was planned")
        return {"name": "file"} | value | {"path": str(value["path"]), "digest": digest}

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if self.name not in self.kinds:
            choices = ", ".join(self.kinds)
            raise ValueError(f"unknown {self.what} {self.name!r}: choose from {choices}")
        (needed, optional), given = self.kinds[self.name], self.chosen().keys() - {"digest"}
        if missing := set(needed) - given:
            raise ValueError(f"the {self.name} {self.what} needs {min(missing)}")
        if extra := given - {*needed, *optional}:
            raise ValueError(f"the {self.name} {self.what} has no {min(extra)}")
        return self
