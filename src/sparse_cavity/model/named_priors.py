"""Priors by the names that the config and the command use."""

from typing import Any

from numpy.typing import ArrayLike

from sparse_cavity.model import priors

PRIORS: dict[str, Any] = {
    "gaussian": priors.Gaussian,
    "laplace": priors.Laplace,
    "uniform": priors.Uniform,
    "rademacher": priors.Rademacher,
    "power_law": priors.PowerLaw,
    "empirical": priors.Empirical,
}


def prior_named(
    name: str,
    scale: float,
    gamma: float | None,
    samples: ArrayLike | None,
    positive: bool = False,
    weights: ArrayLike | None = None,
) -> priors.Prior:
    """The prior called `name`, in any letter case.

    Parameters
    ----------
    name : str
        A key of `PRIORS`.
    scale : float
        The scale of the nonzeros.
    gamma : float or None
        The exponent, for `power_law` alone.
    samples, weights : array_like or None
        The values and their optional weights, for `empirical` alone.
    positive : bool
        Whether to take the law of |x0|.
    """
    name, options = name.lower().replace("-", "_"), {}
    if name not in PRIORS:
        raise ValueError(f"unknown prior {name!r}: choose from {', '.join(PRIORS)}")
    for key, value, owner in (
        ("gamma", gamma, "power_law"),
        ("samples", samples, "empirical"),
        ("weights", weights, "empirical"),
    ):
        if name == owner and value is None and key != "weights":
            raise ValueError(f"the {owner} prior needs {key}")
        if name != owner and value is not None:
            raise ValueError(f"{key} belongs to the {owner} prior, not to {name}")
        if value is not None:
            options[key] = value
    prior = PRIORS[name](scale=scale, **options)
    return priors.Positive(prior) if positive else prior
