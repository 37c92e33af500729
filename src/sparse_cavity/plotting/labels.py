"""The words and symbols on axes, in legends and in titles."""

from typing import Any

from sparse_cavity.plotting.style import Options

LABELS = {
    "alpha": r"$\alpha = M/N$",
    "rho": r"$\rho = K/N$",
    "size": "$N$",
    "nonzeros": "$K$",
    "lambda1": r"$\lambda_1$",
    "lambda2": r"$\lambda_2$",
    "ratio": r"$\lambda_2/\lambda_1$",
    "sigma2": r"$\sigma^2$",
    "noise_var": r"$\sigma_\zeta^2$",
    "mse": "MSE",
    "recovery": "chance of recovery",
    "rho_hat": r"$\hat\rho$",
    "chi": r"$\bar\chi$",
    "false_positive_rate": "false-positive rate",
    "false_negative_rate": "false-negative rate",
    "basis_pursuit": "Basis Pursuit",
    "elastic_net": "Elastic Net",
}


def named(parameter: str, value: Any) -> str:
    return value if isinstance(value, str) else f"{LABELS[parameter]} = {value:g}"


def method(ratio: float) -> str:
    return f"Elastic Net, {named('ratio', ratio)}" if ratio else "Basis Pursuit"


def sample(settings: Options) -> str:
    return f"N = {settings['size']}, K = {settings['nonzeros']}, {settings['trials']} trials"
