"""The default values of α, which follow the transitions that the other settings give."""

import numpy as np

from sparse_cavity.model.arguments import Array

# The last transition is at least this many fine steps from α = 0.
_STEPS = 20


def alphas_around(critical: Array, size: int) -> tuple[float, ...]:
    """Round values of α below 1: fine steps through the `critical` ones, double steps outside.

    None is so small that it leaves no measurement at N = `size`.
    """
    low, high = critical.min(), critical.max()
    round_steps = np.array([1, 2, 2.5, 5]) * 10 ** np.floor(np.log10(high / _STEPS))
    step = round_steps[round_steps <= high / _STEPS * (1 + 1e-9)].max()
    places = np.arange(1, high / step + 4)
    alphas = np.round(places * step, 12)
    fine = (alphas > low - 3 * step) & ((alphas <= high) | (high > 1 - 4 * step))
    kept = fine | ((places % 2 == 0) & (alphas > high / 7))
    return tuple(alphas[kept & (alphas * size > 0.5) & (alphas < 1)].tolist()) or (1.0,)
