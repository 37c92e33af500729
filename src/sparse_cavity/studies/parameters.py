"""From a sweep's settings to a problem, where some of them are left for the theory to fill in."""

from collections.abc import Mapping
from typing import Any

from sparse_cavity.simulation.problem import Problem
from sparse_cavity.studies.translation import arguments, model_of
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.tuning import tune

CRITICAL, OPTIMAL = "critical", "optimal"
# A tuned λ1 is rounded, so that its last digits cannot differ between machines and change a key.
_DIGITS = 6


def resolve(settings: Mapping[str, Any]) -> Problem:
    """The problem that the keywords of `Problem.of` describe, with three additions.

    - A key such as "prior.gamma" sets one number of the prior, the ensemble or the penalty.
    - `alpha` = "critical" is α_c plus `offset`.
    - `lambda1` = "optimal" is the one with the least predicted MSE, at the given `ratio`.
    """
    fields = {key: value for key, value in settings.items() if "." not in key}
    for key in settings.keys() - fields.keys():
        part, number = key.split(".")
        kind: Any = Problem.model_fields[part].annotation
        fields[part] = kind.model_validate(fields.get(part, {})).replaced(number, settings[key])
    offset = fields.pop("offset", None)
    if offset is not None and fields.get("alpha") != CRITICAL:
        raise ValueError("offset is measured from the boundary, so it needs alpha: critical")
    tuned = fields.get("lambda1") == OPTIMAL
    if tuned:
        if fields.pop("lambda2", 0):
            raise ValueError("with lambda1: optimal, give ratio and not lambda2")
        fields["lambda1"] = 1.0
    if fields.get("alpha") == CRITICAL:
        one_row = Problem.of(**fields | {"alpha": 1 / fields["size"]})
        fields["alpha"] = critical_alpha(one_row) + (offset or 0)
    if tuned:
        fields["lambda1"] = _optimal_lambda1(Problem.of(**fields))
    return Problem.of(**fields)


def critical_alpha(problem: Problem) -> float:
    """α_c for the problem's signal and penalty. It depends on neither M nor the spectrum."""
    if not problem.lambda1 and problem.lambda2:
        raise ValueError("ridge has no boundary, so alpha cannot be critical")
    keywords: dict[str, Any] = {"rho": problem.rho, "ratio": problem.ratio} | model_of(problem)
    return float(boundary(**keywords).alpha)


def _optimal_lambda1(problem: Problem) -> float:
    if problem.ensemble.column_correlation:
        raise ValueError("lambda1: optimal is not known for correlated columns")
    keywords = arguments(problem)
    del keywords["lambda1"], keywords["lambda2"]
    return float(f"{tune(**keywords, ratio=problem.ratio).lambda1.item():.{_DIGITS}g}")
