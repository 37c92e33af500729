"""The commands that need no measurements."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import sparse_cavity as sc
from sparse_cavity.cli.output import Json, require_target, show
from sparse_cavity.cli.penalty import Lower, Positive, Upper, Weights, penalty_from
from sparse_cavity.files.atomic import write_atomically

if TYPE_CHECKING:
    from sparse_cavity.cli.question import Signal

Alpha = Annotated[float | None, Option(help="M/N: measurements per unknown.")]
Matrix = Annotated[
    Path | None,
    Option(help="Your H, in place of --alpha. The theory is checked against planted solves."),
]
Trials = Annotated[int, Option(min=2, max=10_000, help="Planted solves, with --matrix.")]
Rho = Annotated[float | None, Option(help="K/N: the fraction of nonzeros.")]
Ratio = Annotated[float, Option(help="lambda2/lambda1. 0 is Basis Pursuit or LASSO.")]
Sigma2 = Annotated[float, Option(help="Divides the squared residual. 0 is the constraint y = Hx.")]
Noise = Annotated[
    float, Option(help="The variance of the noise on y. A Gaussian H has columns of unit norm.")
]
PriorName = Annotated[
    str | None,
    Option(
        help="The nonzeros: gaussian (the default), laplace, uniform, rademacher, power_law, or "
        "empirical (the default with --samples). Where x >= 0, their magnitudes."
    ),
]
Scale = Annotated[float, Option(help="The scale of the nonzeros.")]
Gamma = Annotated[float | None, Option(help="The exponent of the power_law prior.")]
Samples = Annotated[Path | None, Option(help="A file of typical nonzeros, or of a whole signal.")]
Plot = Annotated[Path | None, Option(help="Draw the curve to this .png, .pdf or .svg file.")]

_CURVE_POINTS = 200
_PROBABILITY = 0.99


def plan(
    size: Annotated[int | None, Option(help="N: the number of unknowns.")] = None,
    nonzeros: Annotated[int | None, Option(help="K: how many of them are not zero.")] = None,
    probability: Annotated[
        float | None, Option(help=f"The chance of exact recovery to reach: {_PROBABILITY}.")
    ] = None,
    mse: Annotated[
        float | None, Option(help="Reach this error per entry, and not exact recovery.")
    ] = None,
    noise_var: Noise = 0.0,
    ratio: Ratio = 0.0,
    prior: PriorName = None,
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """How many Gaussian measurements recover a signal, or reach an error.

    Without --nonzeros, --samples is a typical signal: it sets the density, and by default N.
    """
    signal = _signal(plot, prior, scale, gamma, samples, positive, lower, upper, weights, size)
    if nonzeros is None and signal.samples is not None:
        size = signal.samples.size if size is None else size
        nonzeros = max(round(size * (signal.samples != 0).mean()), 1)
    if size is None or nonzeros is None:
        raise ValueError("give --size and --nonzeros, or a whole signal as --samples")
    if mse is None and noise_var:
        raise ValueError("noise rules out exact recovery: give the --mse to reach")
    if mse is not None and probability is not None:
        raise ValueError("give --probability or --mse, not both")
    signal.penalty.require_size(size)
    model: dict[str, Any] = {"ratio": ratio, "prior": signal.prior, "penalty": signal.penalty}
    support = nonzeros
    if signal.penalty.size and signal.own(size) is not None:
        model |= signal.keywords(nonzeros / size, size)
        support = model.pop("rho")
    if mse is None:
        chance = _PROBABILITY if probability is None else probability
        result = _plan_recovery(size, nonzeros, support, chance, model, plot)
    else:
        result = _plan_error(size, support, mse, noise_var, model, plot)
    show(result | signal.assumptions(), as_json)


def _plan_recovery(
    size: int,
    nonzeros: int,
    support: Any,
    probability: float,
    model: dict[str, Any],
    plot: Path | None,
) -> dict[str, Any]:
    import numpy as np

    from sparse_cavity.theory.recovery import density_of, transition

    needed = sc.measurements_needed(size, support, probability, **model)
    centre, width = transition(size, support, **model)
    chance = sc.recovery_probability(size, support, needed, **model)
    if plot:
        counts = centre + width * np.linspace(-5, 5, _CURVE_POINTS + 1)
        counts = np.unique(np.clip(np.round(counts), 0, size))
        chances = sc.recovery_probability(size, support, counts, **model)
        _draw(plot, ("measurements", counts, needed), ("recovery", chances, chance))
    caution = None
    if needed == nonzeros == size:
        caution = "a signal with no zeros takes M = N to recover exactly: give the --mse to reach"
    elif size < 200 or nonzeros < 5 or centre + 3 * width > size:
        caution = "rough: the law needs N >= 200, K >= 5 and a transition clear of M = N"
    return {
        "measurements": needed,
        "probability": chance,
        "alpha": needed / size,
        "alpha_c": sc.boundary(density_of(np.array(size), support), **model).alpha,
        "centre": centre,
        "width": width,
        "caution": caution,
    }


def _plan_error(
    size: int, support: Any, mse: float, noise_var: float, model: dict[str, Any], plot: Path | None
) -> dict[str, Any]:
    import numpy as np

    from sparse_cavity.theory.planning import tuned_error

    found = sc.measurements_for_error(size, support, mse, noise_var, **model)
    if plot:
        counts = np.unique(np.ceil(found.measurements * np.linspace(0.25, 2, 36)))
        errors, _ = tuned_error(size, support, counts, mse, noise_var, **model)
        _draw(plot, ("measurements", counts, found.measurements), ("mse", errors, found.mse))
    return vars(found) | {"alpha": found.measurements / size}


def boundary(
    rho: Rho = None,
    ratio: Ratio = 0.0,
    prior: PriorName = None,
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The least M/N that recovers the signal as N grows."""
    import numpy as np

    signal = _signal(plot, prior, scale, gamma, samples, positive, lower, upper, weights)
    model = signal.keywords(rho)
    critical = sc.boundary(ratio=ratio, **model)
    if plot:
        rhos = np.linspace(0.01, 1, _CURVE_POINTS) ** 2
        alphas = sc.boundary(rhos, ratio, signal.prior, penalty=signal.penalty).alpha
        density: Any = getattr(model["rho"], "rho", rho)
        _draw(plot, ("rho", rhos, density), ("alpha", alphas, critical.alpha))
    show({"alpha_c": critical.alpha, "tau": critical.tau} | signal.assumptions(), as_json)


def predict(
    lambda1: Annotated[float, Option(help="The weight of the l1 penalty.")],
    alpha: Alpha = None,
    rho: Rho = None,
    lambda2: Annotated[float, Option(help="The weight of the ridge penalty.")] = 0.0,
    sigma2: Sigma2 = 1.0,
    noise_var: Noise = 0.0,
    prior: PriorName = None,
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    matrix: Matrix = None,
    trials: Trials = 8,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The error and the error rates at a given penalty."""
    import numpy as np

    from sparse_cavity.cli.question import Measurement

    signal = _signal(plot, prior, scale, gamma, samples, positive, lower, upper, weights)
    measurement = Measurement(signal, alpha, matrix, rho, sigma2, noise_var)
    alpha = measurement.alpha
    rest: dict[str, Any] = measurement.keywords | {"lambda1": lambda1, "lambda2": lambda2}
    point = sc.predict(alpha, **rest)
    if plot:
        # Stay where the minimiser is sure to be unique, and the constraint consistent.
        sparse = lambda1 and signal.penalty.weights.all()
        low = alpha / 4 if sparse or lambda2 else min((1 + alpha) / 2, alpha)
        high = (1 + alpha) / 2 if noise_var and not sigma2 else 2 * alpha
        high = alpha if signal.penalty.bounded and not sigma2 else high
        alphas = np.linspace(low, high, _CURVE_POINTS)
        _draw(plot, ("alpha", alphas, alpha), ("mse", sc.predict(alphas, **rest).mse, point.mse))
    checked = measurement.check(point.mse, lambda1, lambda2, trials)
    show(vars(point) | signal.assumptions() | checked, as_json)


def tune(
    noise_var: Noise,
    alpha: Alpha = None,
    rho: Rho = None,
    ratio: Ratio = 0.0,
    elastic_net: Annotated[bool, Option("--elastic-net", help="Tune lambda2 as well.")] = False,
    sigma2: Annotated[float, Option(help="Divides the squared residual.")] = 1.0,
    prior: PriorName = None,
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    matrix: Matrix = None,
    trials: Trials = 8,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The penalty with the least predicted error."""
    import numpy as np

    from sparse_cavity.cli.question import Measurement

    if elastic_net and ratio:
        raise ValueError("give --ratio or --elastic-net, not both")
    signal = _signal(plot, prior, scale, gamma, samples, positive, lower, upper, weights)
    measurement = Measurement(signal, alpha, matrix, rho, sigma2, noise_var)
    alpha, rest = measurement.alpha, measurement.keywords
    best = sc.tune(alpha, ratio=None if elastic_net else ratio, **rest)
    chosen = {"lambda1": best.lambda1, "lambda2": best.lambda2}
    if plot:
        factors = np.geomspace(1 / 30, 30, _CURVE_POINTS)
        mse = sc.predict(alpha, **{key: factors * chosen[key] for key in chosen}, **rest).mse
        _draw(plot, ("lambda1", factors * best.lambda1, best.lambda1), ("mse", mse, best.mse))
    checked = measurement.check(best.mse, best.lambda1, best.lambda2, trials)
    show(chosen | vars(best) | signal.assumptions() | checked, as_json)


def _signal(
    plot: Path | None,
    prior: str | None,
    scale: float,
    gamma: float | None,
    samples: Path | None,
    *penalty_options: Any,
) -> "Signal":
    """Check the options that every command shares, before any work."""
    from sparse_cavity.cli.question import read_signal

    if plot:
        require_target(plot, (".png", ".pdf", ".svg"))
    return read_signal(prior, scale, gamma, samples, penalty_from(*penalty_options))


def _draw(path: Path, x: tuple[str, Any, float], y: tuple[str, Any, float]) -> None:
    from sparse_cavity.plotting.marked_curve import draw
    from sparse_cavity.plotting.style import render

    write_atomically(path, render(draw(x, y), path.suffix[1:].lower()))
