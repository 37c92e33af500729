"""The standard error of any statistic of independent trials."""

from collections.abc import Callable

import numpy as np

from sparse_cavity.model.arguments import Array

_DRAWS = 400  # leaves the error itself uncertain by 4%


def bootstrapped(name: str, statistic: Callable[..., float], *samples: Array) -> dict[str, float]:
    """`statistic(*samples)` as `name`, and its standard error as `name_se`.

    Trials run along the first axis of each sample. They are redrawn whole, and alike in every
    sample, so that what was measured on one instance stays together. The factor n/(n − 1) on the
    variance makes it right for a mean of few trials.
    """
    trials, error = len(samples[0]), np.nan
    if trials > 1:
        draws = np.random.default_rng(0).integers(trials, size=(_DRAWS, trials))
        values = [statistic(*(sample[draw] for sample in samples)) for draw in draws]
        error = np.std(values, ddof=1) * np.sqrt(trials / (trials - 1))
    return {name: float(statistic(*samples)), f"{name}_se": float(error)}
