"""The theory's value for each thing that a sweep can measure, for whatever problem it is given."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.ensembles import autoregressive_covariance
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import RECOVERED
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.studies.translation import Numbers, arguments, covered, model_of, numbers_of
from sparse_cavity.theory.prediction import predict
from sparse_cavity.theory.recovery import recovery_probability, transition

Measure = Literal[
    "mse",
    "recovery",
    "rho_hat",
    "chi",
    "false_positive_rate",
    "false_negative_rate",
    "false_discovery_proportion",
    "true_positive_proportion",
]
# Without a ridge term, χ̄ on an instance is ruled by M − |support|, which must be this large.
_SPARE_MEASUREMENTS = 10
# Proposition 2 is sampled at no larger N. Its finite-size error is then below its sampling error.
_SAMPLED_SIZE = 400


def predicted(
    measures: Sequence[Measure], problem: Problem, at: Numbers | None = None
) -> dict[str, Any]:
    """The columns `theory_MEASURE` and `theory_applies`.

    `at` holds other numbers for the same prior, ensemble and penalty, if `is_quick(problem)`.
    """
    at = at or numbers_of([problem])
    if _sampled(problem):
        values = _proposition_2(problem)
    else:
        values = dict(vars(predict(**arguments(problem, at))))
    false = (1 - at["rho"]) * values["false_positive_rate"]
    values["false_discovery_proportion"] = false / np.where(false > 0, values["rho_hat"], 1)
    values["true_positive_proportion"] = 1 - values["false_negative_rate"]
    if "recovery" in measures:
        values["recovery"] = _recovery(problem, at, values["mse"])
    columns = {f"theory_{name}": values[name] for name in measures}
    if "chi" in measures:
        spare = at["size"] * (at["alpha"] - values["rho_hat"])
        smooth = (at["lambda2"] > 0) | (problem.penalty.name != "l1")
        columns["theory_chi_applies"] = smooth | (spare >= _SPARE_MEASUREMENTS)
    return columns | {"theory_applies": _sampled(problem) or covered(problem)}


def is_quick(problem: Problem) -> bool:
    """Whether the theory needs no sampling and no matrix, so that a whole curve costs little."""
    return not (_sampled(problem) or problem.ensemble.path)


def prediction_cost(problem: Problem) -> Cost:
    """Of `predicted` at one point."""
    if _sampled(problem):
        return Cost(4e-5 * min(problem.size, _SAMPLED_SIZE) ** 2, 20)
    if problem.ensemble.path:
        order = min(problem.measurements, problem.size)
        return Cost(1e-9 * order**3, 24e-6 * order**2)
    return Cost(0.02, 0)


def _sampled(problem: Problem) -> bool:
    """Proposition 2 covers correlated columns, for Elastic Net with σ² > 0."""
    ensemble, plain = problem.ensemble, problem.penalty == type(problem.penalty)()
    independent = ensemble.name in ("gaussian", "rademacher")
    return bool(ensemble.column_correlation and independent and plain and problem.sigma2)


def _proposition_2(problem: Problem) -> dict[str, Any]:
    # This needs the solver, which planning a run should not have to load.
    from sparse_cavity.correlated import predict_correlated

    # The size must leave a few rows and a few nonzeros, or rounding them would shift α and ρ.
    least = round(40 / min(problem.alpha, problem.rho))
    size, ensemble = min(problem.size, max(_SAMPLED_SIZE, least)), problem.ensemble
    prediction = predict_correlated(
        autoregressive_covariance(round(problem.alpha * size), ensemble.row_correlation),
        autoregressive_covariance(size, ensemble.column_correlation),
        **problem.values_of("rho", "lambda1", "lambda2", "sigma2", "noise_var"),
        prior=problem.prior.distribution,
    )
    return dict(vars(prediction))


def _recovery(problem: Problem, at: Numbers, mse: Array) -> Array:
    """The finite-size law where λ and the noise hardly matter, and else the N → ∞ step."""
    tolerance = RECOVERED * at["rho"] * problem.prior.distribution.moment(2)
    if problem.penalty.name != "l1" or not is_quick(problem):
        return (mse <= tolerance).astype(float)
    size, model = np.round(at["size"]), model_of(problem)
    nonzeros = model.pop("rho", np.clip(np.round(at["rho"] * size), 1, size))
    centre, width = transition(size, nonzeros, at["ratio"], **model)
    sparse = at["lambda1"] > 0
    just_above = at | {
        "alpha": np.minimum((centre + width) / size, 1 - 0.5 / size),
        "lambda1": np.where(sparse, at["lambda1"], 1),
    }
    sharp = sparse & (predict(**arguments(problem, just_above)).mse <= tolerance)
    rows = np.round(at["alpha"] * size)
    chance = recovery_probability(size, nonzeros, rows, at["ratio"], **model)
    return np.where(sharp, chance, mse <= tolerance)
