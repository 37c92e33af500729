"""Whether a matrix could have independent, centred entries, up to the scale of each column."""

import numpy as np

from sparse_cavity.model.arguments import Array

_LEAST_SIZE = 30


def objection(H: Array, norms: Array) -> str | None:
    """Why the cavity field is not Gaussian for this H, or None if nothing speaks against it."""
    rows, size = H.shape
    if rows < _LEAST_SIZE:
        return f"H has only {rows} rows, and the theory needs at least {_LEAST_SIZE}"
    if not norms.all():
        return f"column {np.argmin(norms) + 1} of H is zero"
    unit = H / norms
    squares = unit**2
    if np.median(squares.max(axis=0)) > max(0.3, 4 * np.log(rows) / rows):
        return "the columns of H are too sparse or heavy-tailed: one entry dominates most of them"
    if size == 1:
        return None
    total, largest = 0.0, 0.0
    for start in range(0, size, 1024):
        block = unit[:, start : start + 1024].T @ unit[:, start:]
        np.fill_diagonal(block, 0)
        block **= 2
        total += 2 * block.sum() - block[:, : len(block)].sum()
        largest = max(largest, block.max())
    # For independent columns a squared cosine has mean 1/M, and one of the N²/2 pairs exceeds
    # `chance` with a probability of about 1e-6.
    excess = total / size - (size - 1) / rows
    chance = -np.expm1(-2 * np.log(1e6 * size**2 / 2) / (rows - 1))
    if excess < -max(0.15, 12 / rows):
        return "the columns of H are more orthogonal than independent ones, as in a Fourier matrix"
    if excess > max(0.1, 12 / rows) or largest > max(chance, 0.1):
        return (
            f"the columns of H are correlated (cosines up to {np.sqrt(largest):.2f}), or they "
            "have a nonzero mean, or its rows are dependent or of very different sizes"
        )
    return None
