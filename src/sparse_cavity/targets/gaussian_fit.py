"""Set a sample beside the Gaussian that the theory predicts for it."""

import numpy as np

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.theory.normal import density, tail


def histogram(name: str, values: Array, deviation: float) -> Table:
    """The density of `values` in bins centred at the column `name`, and of N(0, deviation²)."""
    counts, edges = np.histogram(values, np.linspace(-4.5, 4.5, 46) * deviation)
    centres = (edges[1:] + edges[:-1]) / 2
    return rows(
        **{name: centres},
        density=counts / (values.size * np.diff(edges)),
        theory_density=density(centres / deviation) / deviation,
    )


def shape(values: Array) -> Row:
    """The Kolmogorov distance from a Gaussian, with each trial (a row) scaled to unit variance."""
    scores = np.sort(values / np.sqrt(np.mean(values**2, axis=1, keepdims=True)), axis=None)
    distance = np.abs(tail(-scores) - (np.arange(scores.size) + 0.5) / scores.size).max()
    return {"kolmogorov_distance": distance, "values": scores.size}
