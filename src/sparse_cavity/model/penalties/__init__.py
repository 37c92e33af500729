"""Separable convex penalties U(x), each defined once for the theory, solvers and studies."""

from sparse_cavity.model.penalties.base import Penalty
from sparse_cavity.model.penalties.check import require_penalty
from sparse_cavity.model.penalties.huber import Huber
from sparse_cavity.model.penalties.l1 import L1, PLAIN_L1
from sparse_cavity.model.penalties.lp import Lp

__all__ = ["L1", "PLAIN_L1", "Huber", "Lp", "Penalty", "require_penalty"]
