"""The type of a setting whose values give a slope."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator

from sparse_cavity.model.settings import Several


def _ascending(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(values) < 2:
        raise ValueError("a slope needs at least two different values")
    return tuple(sorted(values))


_Item = TypeVar("_Item")
Ascending = Annotated[Several[_Item], AfterValidator(_ascending)]
