"""The commands that need no data."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import sparse_cavity as sc
from sparse_cavity.cli.output import Json, require_target, show
from sparse_cavity.files.atomic import write_atomically

if TYPE_CHECKING:
    from sparse_cavity.model.priors import Prior

Alpha = Annotated[float, Option(help="M/N: measurements per unknown.")]
Rho = Annotated[float, Option(help="K/N: the fraction of nonzeros.")]
Ratio = Annotated[float, Option(help="lambda2/lambda1. 0 is Basis Pursuit or LASSO.")]
Sigma2 = Annotated[float, Option(help="Divides the squared residual. 0 is the constraint y = Hx.")]
Noise = Annotated[float, Option(help="The variance of the noise on y. H has variance 1/M.")]
PriorName = Annotated[
    str,
    Option(help="The nonzeros: gaussian, laplace, uniform, rademacher, power_law or empirical."),
]
Scale = Annotated[float, Option(help="The scale of the nonzeros.")]
Gamma = Annotated[float | None, Option(help="The exponent of the power_law prior.")]
Samples = Annotated[Path | None, Option(help="A file of nonzeros for the empirical prior.")]
Plot = Annotated[Path | None, Option(help="Draw the curve to this .png, .pdf or .svg file.")]


def plan(
    size: Annotated[int, Option(help="N: the number of unknowns.")],
    nonzeros: Annotated[int, Option(help="K: how many of them are not zero.")],
    probability: Annotated[float, Option(help="The chance of exact recovery to reach.")] = 0.99,
    ratio: Ratio = 0.0,
    prior: PriorName = "gaussian",
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """How many noiseless Gaussian measurements recover a signal."""
    import numpy as np

    from sparse_cavity.theory.recovery import transition

    model: dict[str, Any] = {"ratio": ratio, "prior": _prior(prior, scale, gamma, samples)}
    needed = sc.measurements_needed(size, nonzeros, probability, **model)
    centre, width = transition(size, nonzeros, **model)
    chance = sc.recovery_probability(size, nonzeros, needed, **model)
    if plot:
        counts = np.unique(np.clip(np.round(centre + width * np.linspace(-5, 5, 201)), 0, size))
        chances = sc.recovery_probability(size, nonzeros, counts, **model)
        _draw(plot, ("measurements", counts, needed), ("recovery", chances, chance))
    rough = size < 200 or nonzeros < 5 or centre + 3 * width > size
    result = {"measurements": needed, "probability": chance, "alpha": needed / size}
    result |= {
        "alpha_c": sc.boundary(nonzeros / size, **model).alpha,
        "centre": centre,
        "width": width,
    }
    caution = "rough: the law needs N >= 200, K >= 5 and a transition clear of M = N"
    show(result | {"caution": caution if rough else None}, as_json)


def boundary(
    rho: Rho,
    ratio: Ratio = 0.0,
    prior: PriorName = "gaussian",
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The least M/N that recovers the signal as N grows."""
    import numpy as np

    nonzeros = _prior(prior, scale, gamma, samples)
    critical = sc.boundary(rho, ratio, nonzeros)
    if plot:
        rhos = np.linspace(0.01, 1, 200) ** 2
        alphas = sc.boundary(rhos, ratio, nonzeros).alpha
        _draw(plot, ("rho", rhos, rho), ("alpha", alphas, critical.alpha))
    show({"alpha_c": critical.alpha, "tau": critical.tau}, as_json)


def predict(
    alpha: Alpha,
    rho: Rho,
    lambda1: Annotated[float, Option(help="The weight of the l1 penalty.")],
    lambda2: Annotated[float, Option(help="The weight of the ridge penalty.")] = 0.0,
    sigma2: Sigma2 = 1.0,
    noise_var: Noise = 0.0,
    prior: PriorName = "gaussian",
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The error and the error rates at a given penalty."""
    import numpy as np

    rest = rho, lambda1, lambda2, sigma2, noise_var, _prior(prior, scale, gamma, samples)
    point = sc.predict(alpha, *rest)
    if plot:
        low = alpha / 4 if lambda1 or lambda2 else (1 + alpha) / 2
        high = (1 + alpha) / 2 if noise_var and not sigma2 else 2 * alpha
        alphas = np.linspace(low, high, 200)
        _draw(plot, ("alpha", alphas, alpha), ("mse", sc.predict(alphas, *rest).mse, point.mse))
    show(vars(point), as_json)


def tune(
    alpha: Alpha,
    rho: Rho,
    noise_var: Noise,
    ratio: Ratio = 0.0,
    elastic_net: Annotated[bool, Option("--elastic-net", help="Tune lambda2 as well.")] = False,
    sigma2: Annotated[float, Option(help="Divides the squared residual.")] = 1.0,
    prior: PriorName = "gaussian",
    scale: Scale = 1.0,
    gamma: Gamma = None,
    samples: Samples = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """The penalty with the least predicted error."""
    import numpy as np

    if elastic_net and ratio:
        raise ValueError("give --ratio or --elastic-net, not both")
    nonzeros = _prior(prior, scale, gamma, samples)
    best = sc.tune(alpha, rho, noise_var, None if elastic_net else ratio, sigma2, nonzeros)
    if plot:
        factors = np.geomspace(1 / 30, 30, 200)
        weights = factors * best.lambda1, factors * best.lambda2
        mse = sc.predict(alpha, rho, *weights, sigma2, noise_var, nonzeros).mse
        _draw(plot, ("lambda1", weights[0], best.lambda1), ("mse", mse, best.mse))
    show({"lambda1": best.lambda1, "lambda2": best.lambda2} | vars(best), as_json)


def _prior(name: str, scale: float, gamma: float | None, samples: Path | None) -> "Prior":
    from sparse_cavity.files.arrays import read_samples
    from sparse_cavity.model.named_priors import prior_named

    return prior_named(name, scale, gamma, read_samples(samples) if samples else None)


def _draw(path: Path, x: tuple[str, Any, float], y: tuple[str, Any, float]) -> None:
    require_target(path, (".png", ".pdf", ".svg"))
    from sparse_cavity.plotting.marked_curve import draw
    from sparse_cavity.plotting.style import render

    write_atomically(path, render(draw(x, y), path.suffix[1:].lower()))
