"""Exact conversions from other people's parameters to ours."""

import numpy as np
from numpy.typing import ArrayLike

from sparse_cavity.model.arguments import Values, finite, positive


def from_sklearn(alpha: float, l1_ratio: float, samples: int) -> dict[str, float]:
    """Keywords for `solve` that match scikit-learn's `ElasticNet`.

    Parameters
    ----------
    alpha, l1_ratio
        scikit-learn's parameters. `Lasso` has `l1_ratio` = 1.
    samples
        M, the number of rows.

    Returns
    -------
    dict
        λ1 = alpha·l1_ratio, λ2 = alpha·(1 − l1_ratio) and σ² = M.
    """
    return {"lambda1": alpha * l1_ratio, "lambda2": alpha * (1 - l1_ratio), "sigma2": samples}


def from_glmnet(lambda_: float, alpha: float, y: ArrayLike) -> dict[str, float]:
    """Keywords for `solve` that match glmnet with `standardize=FALSE` and `intercept=FALSE`.

    glmnet divides y by s = √mean(y²) inside, which divides its ridge term by s. To match it with
    an intercept, pass the centred y here.

    Parameters
    ----------
    lambda_, alpha
        glmnet's `lambda` and `alpha`.
    y
        The response.

    Returns
    -------
    dict
        λ1 = lambda·alpha, λ2 = lambda·(1 − alpha)/s and σ² = M.
    """
    response = finite("y", y)
    if not response.size:
        raise ValueError("y must not be empty")
    weights = from_sklearn(lambda_, alpha, response.size)
    scale = float(np.sqrt(np.mean(response**2))) or 1.0  # y = 0 gives x = 0 at any λ2
    return weights | {"lambda2": weights["lambda2"] / scale}


def to_donoho_tanner(alpha: ArrayLike, rho: ArrayLike) -> tuple[Values, Values]:
    """Our (M/N, K/N) as Donoho and Tanner's (δ, ρ) = (M/N, K/M).

    Parameters
    ----------
    alpha, rho
        M/N and K/N, as numbers or arrays.

    Returns
    -------
    tuple
        δ = α, and their ρ, which is ours over α.
    """
    delta = positive("alpha", alpha)[()]
    return delta, positive("rho", rho) / delta


def from_donoho_tanner(delta: ArrayLike, rho: ArrayLike) -> tuple[Values, Values]:
    """Donoho and Tanner's (δ, ρ) = (M/N, K/M) as our (M/N, K/N).

    Parameters
    ----------
    delta, rho
        M/N and K/M, as numbers or arrays.

    Returns
    -------
    tuple
        α = δ, and our ρ, which is theirs times δ.
    """
    alpha = positive("delta", delta)[()]
    return alpha, positive("rho", rho) * alpha
