"""Estimates from independent trials, which run along the first axis."""

from collections.abc import Sequence

import numpy as np

from sparse_cavity.model.arguments import Array, Values


def summary(name: str, values: Array) -> dict[str, float]:
    """The mean as `name`, and its standard error as `name_se`, which one trial leaves unknown."""
    known = values.size > 1 and np.isfinite(values).all()
    error = values.std(ddof=1) / np.sqrt(values.size) if known else np.nan
    return {name: float(values.mean()), f"{name}_se": float(error)}


def resample(samples: Sequence[Array], draws: int = 2000) -> tuple[Array, Array]:
    """Bootstrap means and deviations: a row for each sample, a column for each draw."""
    rng = np.random.default_rng(0)
    moments = np.empty((2, len(samples), draws))
    for row, sample in enumerate(samples):
        # Whole trials are drawn. Counting the distinct values keeps that cheap for any number.
        values, counts = np.unique(sample, return_counts=True)
        shares = rng.multinomial(sample.size, counts / sample.size, draws) / sample.size
        mean = shares @ values
        moments[:, row] = mean, np.sqrt((shares * (values - mean[:, None]) ** 2).sum(axis=1))
    return moments[0], moments[1]


def interval(name: str, estimate: Values, draws: Array) -> dict[str, float]:
    """An estimate with the 95% interval and the standard error of its bootstrap draws."""
    low, high = np.quantile(draws, [0.025, 0.975])
    values = {"": estimate, "_se": draws.std(), "_low": low, "_high": high}
    return {name + suffix: float(value) for suffix, value in values.items()}


def log_slope(x: Array, y: Array) -> Values:
    """The least-squares slope of ln y against ln x, for each column of y."""
    return np.polyfit(np.log(x), np.log(y), 1)[0]
