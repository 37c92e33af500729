"""The penalty U, as a config names it."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from sparse_cavity.files.arrays import read_parameters
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.penalties import L1, Huber, Lp, Penalty
from sparse_cavity.model.settings import NonNegative, Positive, Real, Word
from sparse_cavity.simulation.settings.named import NamedOrFile
from sparse_cavity.simulation.sources import penalty_in

_NUMBER = r"[-+]?(\.?inf|[\d.]+(e[-+]?\d+)?)"


def _one_or_each(value: Any) -> float | tuple[float, ...] | None:
    """A number, a list or a file. Bounds may be infinite, and `L1` checks the rest."""
    if value is None:
        return None
    if isinstance(value, str | Path) and not re.fullmatch(_NUMBER, str(value).strip(), re.I):
        value = read_parameters(Path(value).expanduser(), size=None)
    try:
        # YAML's infinity is .inf, and --config passes numbers as text.
        numbers = np.strings.replace(np.array(value, str), ".inf", "inf").astype(float)
    except ValueError:
        raise ValueError("must be a number, a list of numbers, or a file") from None
    return tuple(numbers.ravel().tolist()) if numbers.ndim else float(numbers)


def _for_json(value: Any) -> Any:
    """JSON has no infinity, so that is written as text."""
    if isinstance(value, tuple):
        return [_for_json(each) for each in value]
    return str(value) if value in (np.inf, -np.inf) else value


_OneOrEach = Annotated[Any, BeforeValidator(_one_or_each), PlainSerializer(_for_json)]


class PenaltySettings(NamedOrFile):
    """The arguments of `L1`, `Lp` or `Huber`, or a file with a user's own and its `options`.

    `known` is the share of each signal's support that is known beforehand. Those variables have
    the weight `known_weight` in place of 1.
    """

    what = "penalty"
    kinds: ClassVar = {
        "l1": ((), ("weights", "lower", "upper", "known", "known_weight")),
        "lp": (("p",), ()),
        "huber": (("width",), ()),
        "file": (("path",), ("options",)),
    }

    name: Annotated[str, Word] = "l1"
    weights: _OneOrEach = 1.0
    lower: _OneOrEach = None
    upper: _OneOrEach = None
    known: Annotated[NonNegative, Field(lt=1)] = 0.0
    known_weight: NonNegative = 0.0
    p: Real | None = None
    width: Positive | None = None
    options: dict[str, Real] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.known and (self.function.size or self.weights != 1):
            raise ValueError("known sets the weights itself, and takes one number for each bound")
        _ = self.function
        return self

    @cached_property
    def function(self) -> Penalty:
        """U, for the variables that are not known to be in the support."""
        if self.path:
            return penalty_in(self.path, self.digest, tuple((self.options or {}).items()))
        if self.p is not None:
            return Lp(self.p)
        return Huber(self.width) if self.width else L1(self.weights, self.lower, self.upper)

    def known_count(self, nonzeros: int) -> int:
        """How many of the nonzeros are known. At least one is left to find."""
        return min(round(self.known * nonzeros), nonzeros - 1)

    def on(self, signal: Array) -> Penalty:
        """U for one instance. The support is random, so its first members are a random part."""
        if not self.known:
            return self.function
        support, weights = np.flatnonzero(signal), np.ones(signal.size)
        weights[support[: self.known_count(support.size)]] = self.known_weight
        return L1(weights, self.lower, self.upper)

    def replaced(self, key: str, value: Any) -> Self:
        """A copy with one setting changed. For a user's own penalty that is one of `options`."""
        if self.path:
            return super().replaced("options", (self.options or {}) | {key: value})
        return super().replaced(key, value)

    def __hash__(self) -> int:
        return hash((self.name, self.digest))  # `options` has no hash of its own

    def __str__(self) -> str:
        name = Path(self.path).stem if self.path else self.name
        return self._label(name, self.chosen() | (self.options or {}))
