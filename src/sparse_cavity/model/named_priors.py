"""Priors by the names that the config and the command use."""

from typing import Any

from numpy.typing import ArrayLike

from sparse_cavity.model.empirical import Empirical
from sparse_cavity.model.priors import Gaussian, Laplace, PowerLaw, Prior, Rademacher, Uniform

PRIORS: dict[str, Any] = {
    "gaussian": Gaussian,
    "laplace": Laplace,
    "uniform": Uniform,
    "rademacher": Rademacher,
    "power_law": PowerLaw,
    "empirical": Empirical,
}


def prior_named(name: str, scale: float, gamma: float | None, samples: ArrayLike | None) -> Prior:
    name, options = name.lower().replace("-", "_"), {}
    if name not in PRIORS:
        raise ValueError(f"unknown prior {name!r}: choose from {', '.join(PRIORS)}")
    for key, value, owner in (("gamma", gamma, "power_law"), ("samples", samples, "empirical")):
        if name == owner and value is None:
            raise ValueError(f"the {owner} prior needs {key}")
        if name != owner and value is not None:
            raise ValueError(f"{key} belongs to the {owner} prior, not to {name}")
        if value is not None:
            options[key] = value
    return PRIORS[name](scale=scale, **options)
