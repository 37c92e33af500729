"""Whether a matrix could have independent, centred entries, up to the scale of each column."""

import numpy as np

from sparse_cavity.model.arguments import Array

_LEAST_ROWS = 30
_FALSE_ALARM = 1e-6  # the chance that independent Gaussian entries fail a test of an extreme
_TYPICAL_SHARE = 0.3  # of a column's squared norm, in its largest entry: the median allowed
_LARGEST_SHARE = 0.8  # and the most in any column, which leaves room for heavier tails
# How far Σ_k cos²(j, k) may stray from (N − 1)/M on average: below, above, and times 1/M.
_DEFICIT, _EXCESS, _SCATTER = 0.15, 0.1, 12
_HARMLESS_SQUARED_COSINE = 0.1
_BLOCK = 1024  # columns, so that the cosines never fill memory


def objection(H: Array, lost_rows: int = 0, *, pairs: bool = True) -> str | None:
    """Why the cavity field is not Gaussian for this H, or None if nothing speaks against it.

    `lost_rows` is 1 if the columns have been centred, which leaves them M − 1 dimensions. Without
    `pairs`, only the sum of the correlations is checked, which for a wide H is much quicker.
    """
    rows, size = H.shape
    if rows < _LEAST_ROWS:
        return f"H has only {rows} rows, and the theory needs at least {_LEAST_ROWS}"
    norms = np.linalg.norm(H, axis=0)
    if not norms.all():
        return f"column {np.argmin(norms) + 1} of H is zero or constant"
    unit = H / norms
    shares = np.abs(unit).max(axis=0) ** 2
    if np.median(shares) > max(_TYPICAL_SHARE, 4 * np.log(rows) / rows):
        return "the columns of H are too sparse or heavy-tailed: one entry dominates most of them"
    if shares.max() > _LARGEST_SHARE:
        return f"one entry dominates column {shares.argmax() + 1} of H"
    total, largest = _squared_cosines(unit) if pairs else (np.sum((unit @ unit.T) ** 2) - size, 0.0)
    # For independent columns a squared cosine has mean 1/M, and `chance` bounds all N²/2 of them.
    excess = total / size - (size - 1) / (rows - lost_rows)
    chance = -np.expm1(-2 * np.log(size**2 / 2 / _FALSE_ALARM) / (rows - 1))
    if excess < -max(_DEFICIT, _SCATTER / rows):
        return "the columns of H are more orthogonal than independent ones, as in a Fourier matrix"
    if excess > max(_EXCESS, _SCATTER / rows) or largest > max(chance, _HARMLESS_SQUARED_COSINE):
        return (
            f"the columns of H are correlated (cosines up to {np.sqrt(largest):.2f}), or they "
            "have a nonzero mean, or its rows are dependent or of very different sizes"
        )
    return None


def _squared_cosines(unit: Array) -> tuple[float, float]:
    """Their sum over ordered pairs of different columns, and the largest."""
    total, largest = 0.0, 0.0
    for start in range(0, unit.shape[1], _BLOCK):
        block = unit[:, start : start + _BLOCK].T @ unit[:, start:]
        np.fill_diagonal(block, 0)
        block **= 2
        total += 2 * block.sum() - block[:, : len(block)].sum()
        largest = max(largest, block.max())
    return total, largest
