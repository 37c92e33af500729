"""What a guess hands to the finishing step."""

from typing import NamedTuple

from sparse_cavity.model.arguments import Array
from sparse_cavity.solvers.solution import Route


class Guess(NamedTuple):
    """Where the finishing step starts."""

    route: Route
    x: Array
    dual: Array
    subgradient: Array
    """Of ‖x‖₁, roughly: Hᵀ·dual/λ1."""
    weight: float
    """The λ1σ² that the guess is good for."""
    stride: float
    """The factor by which λ1σ² can likely fall before columns far from their bound enter."""
