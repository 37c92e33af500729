"""What the thesis prints, where a figure or a verdict compares it with our result."""

from math import isinf

import numpy as np

from sparse_cavity.model.priors import Prior
from sparse_cavity.theory.boundary import critical_point

TABLE_5_2 = {
    "basis_pursuit": {"alpha": 2.0, "noise": 2 / 3, "lambda": 4 / 3, "lambda_opt": 1.0},
    "elastic_net": {"alpha": 2.0, "noise": 2 / 3, "lambda": 1.0, "lambda_opt": 1.0},
}
# Of the top and the bottom grey line, from the caption.
FIGURE_5_6_SLOPES = (1.1, 1.9)


def printed_shrinkage(ratio: float, prior: Prior) -> float:
    """The bracket of Eq. 5.72, whose cross term lacks a factor of 2."""
    return 1 + ratio * prior.moment(1) + ratio**2 * prior.moment(2)


def printed_alpha_c(rho: float, ratio: float, prior: Prior) -> float:
    """The boundary that Eq. 5.72 gives as printed, for `ratio` = λ2/λ1."""
    alpha, _ = critical_point(np.array([rho]), np.array([printed_shrinkage(ratio, prior)]))
    return float(alpha[0])


def printed_exponent(method: str, regime: str, gamma: float) -> float:
    """Table 5.2 is for γ = 0. Section 5.4 gives other γ, for Basis Pursuit alone."""
    if method == "elastic_net" or gamma == 0:
        return TABLE_5_2[method][regime]
    if isinf(gamma):
        return 0.0  # the logarithmic laws of Eqs. 5.53 and 5.56
    section_5_4 = {
        "alpha": 2 / (gamma + 1),
        "noise": 2 / (gamma + 3),
        "lambda": 4 / (gamma + 3),
        "lambda_opt": 2 / (gamma + 2),
    }
    return section_5_4[regime]
