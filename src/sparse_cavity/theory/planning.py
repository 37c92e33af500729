"""How many measurements bring the error down to a target, with noise or a compressible signal."""

from dataclasses import dataclass

import numpy as np

from sparse_cavity.model.arguments import Array, count, non_negative, positive, single
from sparse_cavity.model.blocks import Blocks
from sparse_cavity.model.penalties import PLAIN_L1, Penalty
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, PriorLike
from sparse_cavity.theory.finite_size import predict_finite
from sparse_cavity.theory.recovery import density_of
from sparse_cavity.theory.tuning import tune

_MOST_ALPHA = 1000  # by here the error is within about 0.1% of its limit
# Exact recovery has no best λ. Noise this far below the target gives it one, and changes no M.
_TRACE_OF_NOISE = 1e-9
_CANDIDATES = 9  # in each round of the search


@dataclass(frozen=True)
class Plan:
    """The fewest measurements that reach a target.

    Attributes
    ----------
    measurements
        M.
    mse
        The mean error per entry that they give.
    lambda1, lambda2
        The weights that give it, at σ² = 1.
    """

    measurements: int
    mse: float
    lambda1: float
    lambda2: float


def measurements_for_error(
    size: int,
    nonzeros: int | Blocks,
    mse: float,
    noise_var: float = 0.0,
    ratio: float = 0.0,
    prior: PriorLike = STANDARD_GAUSSIAN,
    *,
    penalty: Penalty = PLAIN_L1,
) -> Plan:
    """The least M whose mean error, at the λ1 of `tune`, is at most `mse`.

    For the default penalty the error is that of `predict_finite`. For others it is that of
    `predict`, which is too hopeful within a few widths of a transition.

    Parameters
    ----------
    size : int
        N.
    nonzeros : int or Blocks
        K. For a compressible signal give K = N, and its entries as an `Empirical` prior.
    mse : float
        The target for E‖x̂ − x0‖²/N.
    noise_var : float, default 0
        The variance of the noise on y. The columns of H have unit norm whatever M is.
    ratio, prior, penalty
        As for `tune`.

    Returns
    -------
    Plan

    Raises
    ------
    ValueError
        If no M reaches the target: the error never falls below that of denoising x0 + ζ.
    """
    size, target = int(single("size", count("size", size))), single("mse", positive("mse", mse))
    noise = single("noise_var", non_negative("noise_var", noise_var))
    ratio = single("ratio", non_negative("ratio", ratio))
    low, high = 1, _MOST_ALPHA * size
    while True:
        every = high - low < _CANDIDATES
        rows = np.arange(low, high + 1.0) if every else np.geomspace(low, high, _CANDIDATES).round()
        found, lambda1 = tuned_error(size, nonzeros, rows, target, noise, ratio, prior, penalty)
        if found[-1] > target:
            raise ValueError(
                f"no number of measurements reaches mse = {target:g}: at noise_var = "
                f"{noise_var:g} the error levels off at {found[-1]:.3g}"
            )
        first = int(np.argmax(found <= target))
        if every or not first:
            best = float(lambda1[first])
            return Plan(int(rows[first]), float(found[first]), best, ratio * best)
        low, high = int(rows[first - 1]) + 1, int(rows[first])


def tuned_error(
    size: int,
    nonzeros: int | Blocks,
    rows: Array,
    target: float,
    noise_var: float,
    ratio: float,
    prior: PriorLike,
    penalty: Penalty,
) -> tuple[Array, Array]:
    """The error that `measurements_for_error` expects at each M in `rows`, and its λ1."""
    rho, noise = density_of(np.array(size), nonzeros), max(noise_var, _TRACE_OF_NOISE * target)
    overall = single("nonzeros", np.asarray(rho.rho if isinstance(rho, Blocks) else rho))
    best = tune(rows / size, rho, noise, ratio, prior=prior, penalty=penalty)
    if not penalty.plain:
        return best.mse, best.lambda1
    problem = size, max(round(overall * size), 1), rows, best.lambda1, best.lambda2
    return predict_finite(*problem, noise_var=noise, prior=prior).mse, best.lambda1
