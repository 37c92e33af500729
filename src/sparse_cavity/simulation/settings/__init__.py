"""How a config names a prior, an ensemble and a penalty."""

from sparse_cavity.simulation.settings.ensemble import EnsembleSettings
from sparse_cavity.simulation.settings.penalty import PenaltySettings
from sparse_cavity.simulation.settings.prior import PriorSettings

__all__ = ["EnsembleSettings", "PenaltySettings", "PriorSettings"]
