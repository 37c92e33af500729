"""The words and symbols on axes, in legends and in titles."""

import re
from pathlib import Path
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
    "false_discovery_proportion": "false discovery proportion",
    "true_positive_proportion": "true positive proportion",
    "offset": r"$\alpha - \alpha_c$",
    "prior.gamma": r"$\gamma$",
    "penalty.p": "$p$",
    "basis_pursuit": "Basis Pursuit",
    "elastic_net": "Elastic Net",
}
# What the MSE is a power of, in each regime of Table 5.2.
REGIME_VARIABLES = {
    "alpha": r"$\alpha_c - \alpha$",
    "noise": LABELS["noise_var"],
    "lambda": r"$\lambda$",
    "lambda_opt": r"$\lambda_\mathrm{opt}$",
}

_NOUNS = {"prior": "nonzeros", "ensemble": "$H$", "penalty": "penalty"}
_NAMES = {
    "gaussian": "Gaussian",
    "laplace": "Laplace",
    "rademacher": "±1",
    "partial_dct": "partial DCT",
    "fast_gaussian": "fast Gaussian",
    "l1": r"$\ell_1$",
    "lp": r"$\ell_p$",
    "huber": "Huber",
}
# Settings that say nothing at these values.
_USUAL = {"scale": 1, "weights": 1, "row_correlation": 0, "column_correlation": 0, "known": 0}


def as_text(text: str) -> str:
    """A user's words, kept from being read as mathematics or as a hidden legend entry."""
    escaped = text.replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def label_of(parameter: str) -> str:
    """The symbol of a parameter or a measure, or else its name in words."""
    return LABELS.get(parameter) or as_text(parameter.split(".")[-1].replace("_", " "))


def named(parameter: str, value: Any) -> str:
    """`symbol = value`. A prior, an ensemble or a penalty speaks for itself."""
    if parameter in _NOUNS:
        name, space, details = value.partition(" ")
        return _NAMES.get(name, as_text(name)) + space + as_text(details)
    symbol = re.sub(r" = ./N", "", label_of(parameter))  # without the definition that an axis gives
    if isinstance(value, str):
        return f"{symbol} {value}"
    return f"{symbol} = {value:{',' if isinstance(value, int) else 'g'}}"


def described(kind: str, settings: Options) -> str:
    """The settings of a "prior", an "ensemble" or a "penalty", in words."""
    name = settings["name"]
    words = as_text(Path(settings["path"]).name) if name == "file" else name.replace("_", " ")
    usual = _USUAL | ({} if settings.get("known", 1) else {"known_weight": 0})
    details = [
        key if value is True else named(f"{kind}.{key}", value)
        for key, value in (settings | (settings.get("options") or {})).items()
        if value is True or (isinstance(value, float) and value != usual.get(key))
    ]
    bracket = f" ({', '.join(details)})" if details else ""
    return f"{_NAMES.get(name, words)} {_NOUNS[kind]}{bracket}"


def method(ratio: float) -> str:
    """The name of the method with this λ2/λ1, as λ → 0."""
    return f"Elastic Net, {named('ratio', ratio)}" if ratio else "Basis Pursuit"


def sample(settings: Options, **stated: Any) -> str:
    """A title that states the sizes, the trials, the prior and the noise, as far as given."""
    settings = settings | stated
    sizes = [named(key, settings[key]) for key in ("size", "nonzeros", "rho") if settings.get(key)]
    if "sizes" in settings:
        sizes.insert(0, f"{named('size', min(settings['sizes']))} to {max(settings['sizes']):,}")
    if settings.get("trials", 1) > 1:
        sizes.append(f"{settings['trials']:,} trials")
    signal = [described("prior", settings["prior"])] if "prior" in settings else []
    if "noise_vars" not in settings:
        noise = settings.get("noise_var")
        signal.append(named("noise_var", noise) if noise else "no noise")
    return ", ".join(sizes + signal)
