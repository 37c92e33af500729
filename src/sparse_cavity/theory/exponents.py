"""Critical exponents of the MSE: derived by expansion, and measured from the fixed point."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from sparse_cavity.model.arguments import Array, fraction, non_negative, single
from sparse_cavity.model.priors import STANDARD_GAUSSIAN, Prior, PriorLike, as_prior
from sparse_cavity.theory.prediction import predict_critical
from sparse_cavity.theory.tuning import best_vartheta

Regime = Literal["alpha", "noise", "lambda", "lambda_opt"]
REGIMES: tuple[Regime, ...] = get_args(Regime)
# MSE ~ control^(numerator / (γ + addend))
_LAWS = {"alpha": (2, 1), "noise": (2, 3), "lambda": (4, 3), "lambda_opt": (2, 2)}
# How far below 1 σ_ξ and the control may go before their squares and products underflow.
_NOISE_DECADES, _CONTROL_DECADES = 90, 240


@dataclass(frozen=True)
class Exponent:
    """One entry of Table 5.2.

    Attributes
    ----------
    derived
        From the expansion about the critical point.
    measured
        The log-log slope of the numerical fixed point. It is not a simulation.
    error
        How far that slope still moves between two windows, many decades apart.
    """

    derived: float
    measured: float
    error: float


def effective_gamma(prior: Prior, ratio: float) -> float:
    """The ridge term adds a correction linear in σ_ξ, which acts as γ = 0 does."""
    return min(prior.gamma, 0.0) if ratio > 0 else prior.gamma


def derived_exponent(regime: Regime, gamma: float) -> float:
    """Zero for a gap (infinite γ), where the law is logarithmic."""
    numerator, addend = _LAWS[regime]
    return numerator / (gamma + addend)


def scaling_curve(
    regime: Regime, control: Array, rho: float, ratio: float, prior: Prior
) -> tuple[Array, Array]:
    """The MSE against the regime's variable. `control` is α_c − α, σ_ζ², λ and σ_ζ² in turn."""
    if regime == "alpha":
        return control, predict_critical(-control, rho, 1, ratio, 0, 0, prior).mse
    if regime == "noise":
        return control, predict_critical(0, rho, 1, ratio, 0, control, prior).mse
    if regime == "lambda":
        return control, predict_critical(0, rho, 1, ratio, control, 0, prior).mse
    one = np.ones_like(control)
    return best_vartheta(0 * one, rho * one, control, ratio * one, prior, from_boundary=True)


def asymptotic_controls(regime: Regime, gamma: float, rho: float) -> Array:
    """Two pairs of controls, the second as deep into the critical region as float64 reaches."""
    # The control goes as σ_ξ^power.
    power = 2 / max(derived_exponent("noise" if regime == "lambda_opt" else regime, gamma), 1e-3)
    decades = min(_NOISE_DECADES * power, _CONTROL_DECADES / (2 if regime == "lambda" else 1))
    return rho * 10.0 ** (-decades * np.array([0.45, 0.5, 0.95, 1.0]))


def slope_and_error(x: Array, y: Array) -> tuple[float, float]:
    """The log-log slope over the deep pair of `asymptotic_controls`, and its drift."""
    shallow, _, deep = np.diff(np.log(y)) / np.diff(np.log(x))
    return float(deep), float(abs(deep - shallow))


def critical_exponent(
    regime: Regime, rho: float, ratio: float = 0.0, prior: PriorLike = STANDARD_GAUSSIAN
) -> Exponent:
    """The exponent of the MSE in one regime of Table 5.2.

    Parameters
    ----------
    regime : {"alpha", "noise", "lambda", "lambda_opt"}
        The MSE goes as (α_c − α)^(2/(γ+1)), and at α_c as (σ_ζ²)^(2/(γ+3)), as λ^(4/(γ+3))
        without noise, and as λ_opt^(2/(γ+2)) as the noise vanishes.
    rho : float
        K/N, below 1.
    ratio : float, default 0
        λ2/λ1. Above 0 it replaces γ by min(γ, 0).
    prior : Prior, default Gaussian()
        Its density grows like |x|^γ near zero.

    Returns
    -------
    Exponent
    """
    prior = as_prior(prior)
    if np.isnan(prior.gamma):
        raise ValueError(
            "the exponents depend on the density's power law at zero, which a scipy.stats "
            "distribution does not state: use PowerLaw(gamma)"
        )
    if regime not in REGIMES:
        raise ValueError(f"regime must be one of {', '.join(REGIMES)}, got {regime!r}")
    rho, ratio = single("rho", fraction("rho", rho)), single("ratio", non_negative("ratio", ratio))
    if rho == 1:
        raise ValueError("rho must be below 1: a dense signal has no transition")
    gamma = effective_gamma(prior, ratio)
    curve = scaling_curve(regime, asymptotic_controls(regime, gamma, rho), rho, ratio, prior)
    return Exponent(derived_exponent(regime, gamma), *slope_and_error(*curve))
