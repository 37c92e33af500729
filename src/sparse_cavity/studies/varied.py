"""What a user's study may sweep or group by, and the values that each of those can take."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainSerializer, TypeAdapter, WrapValidator, model_validator

from sparse_cavity.model.settings import Count, NonNegative, Positive, Real, Settings, Several, Word
from sparse_cavity.simulation.settings import EnsembleSettings, PenaltySettings, PriorSettings
from sparse_cavity.studies.parameters import CRITICAL, OPTIMAL
from sparse_cavity.studies.sweep import as_settings


def _or_word(word: str) -> WrapValidator:
    """Take `word` in place of a number."""

    def validate(value: Any, number: Any) -> Any:
        return word if isinstance(value, str) and value.strip().lower() == word else number(value)

    return WrapValidator(validate)


_AsGiven = PlainSerializer(lambda value: value)
Alpha = Annotated[Positive, _or_word(CRITICAL), _AsGiven]
Lambda1 = Annotated[NonNegative, _or_word(OPTIMAL), _AsGiven]
Rho = Annotated[Positive, Field(le=1)]

PARTS: dict[str, Any] = {
    "prior": PriorSettings,
    "ensemble": EnsembleSettings,
    "penalty": PenaltySettings,
}
PARAMETERS: dict[str, Any] = {
    **{"alpha": Alpha, "offset": Real, "rho": Rho, "nonzeros": Count, "size": Count},
    "lambda1": Lambda1,
    **dict.fromkeys(["lambda2", "ratio", "sigma2", "noise_var"], NonNegative),
    **PARTS,
}


class Varied(Settings):
    """A parameter and its values: a key of the study, or a number such as `prior.gamma`."""

    parameter: Annotated[str, Word]
    values: Several[Any]

    @model_validator(mode="wrap")
    @classmethod
    def _check(cls, given: Any, parse: Any) -> Self:
        """Check each value as the key that it stands for. Files are read now."""
        varied = parse(given)
        key, dot, _ = varied.parameter.partition(".")
        if key not in (PARTS if dot else PARAMETERS):
            raise ValueError(
                f"unknown parameter {varied.parameter!r}: choose from {', '.join(PARAMETERS)}, or "
                "a number of the last three, such as prior.gamma or ensemble.row_correlation"
            )
        values, kind = varied.values, Real if dot else PARAMETERS[key]
        if kind is Count and isinstance(given, dict) and isinstance(given["values"], dict):
            values = as_settings(key, np.array(values))  # a range is rounded, and a list is not
        # Under its key, so that a message names it.
        checked = TypeAdapter(dict[str, tuple[kind, ...]]).validate_python({"values": values})  # type: ignore[valid-type]
        return varied.model_copy(update=checked)

    def completing(self, settings: dict[str, Any]) -> dict[str, Any]:
        """A study's `settings`, with the first of these values if its part lacks that number."""
        part, _, number = self.parameter.partition(".")
        given = settings.get(part)
        named = {"name": given} if isinstance(given, str) else given
        if number and isinstance(named, dict) and number in PARTS[part].model_fields:
            return (
                settings if "path" in named else settings | {part: {number: self.values[0]} | named}
            )
        return settings
