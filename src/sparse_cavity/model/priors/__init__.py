"""Distributions of the nonzero entries of the signal."""

from sparse_cavity.model.priors.base import REACH, Prior
from sparse_cavity.model.priors.distribution import PriorLike, as_prior
from sparse_cavity.model.priors.empirical import Empirical
from sparse_cavity.model.priors.gaussian import STANDARD_GAUSSIAN, Gaussian
from sparse_cavity.model.priors.laplace import Laplace
from sparse_cavity.model.priors.positive import Positive
from sparse_cavity.model.priors.power_law import PowerLaw, Uniform
from sparse_cavity.model.priors.rademacher import Rademacher

__all__ = [
    "REACH",
    "STANDARD_GAUSSIAN",
    "Empirical",
    "Gaussian",
    "Laplace",
    "Positive",
    "PowerLaw",
    "Prior",
    "PriorLike",
    "Rademacher",
    "Uniform",
    "as_prior",
]
