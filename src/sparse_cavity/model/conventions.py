"""Exact conversions from other people's parameters to ours."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Values, finite, positive


def from_sklearn(alpha: float, l1_ratio: float, samples: int) -> dict[str, float]:
    """Keywords for `solve` that match scikit-learn's `ElasticNet(fit_intercept=False)`."""
    return {"lambda1": alpha * l1_ratio, "lambda2": alpha * (1 - l1_ratio), "sigma2": samples}


def from_glmnet(lambda_: float, alpha: float, y: ArrayLike) -> dict[str, float]:
    """Keywords for `solve` that match glmnet with `standardize=FALSE` on centred H and y.

    glmnet scales y to unit variance inside, which divides the ridge term by y's deviation.
    """
    response = finite("y", y)
    weights = from_sklearn(lambda_, alpha, response.size)
    return weights | {"lambda2": weights["lambda2"] / float(np.std(response))}


def to_donoho_tanner(alpha: ArrayLike, rho: ArrayLike) -> tuple[Values, Values]:
    """Our (M/N, K/N) as Donoho and Tanner's (δ, ρ) = (M/N, K/M)."""
    delta = positive("alpha", alpha)[()]
    return delta, positive("rho", rho) / delta


def from_donoho_tanner(delta: ArrayLike, rho: ArrayLike) -> tuple[Values, Values]:
    """Donoho and Tanner's (δ, ρ) = (M/N, K/M) as our (M/N, K/N)."""
    alpha = positive("delta", delta)[()]
    return alpha, positive("rho", rho) * alpha
