"""The command that solves a user's own H and y."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import sparse_cavity as sc
from sparse_cavity.cli.output import Json, require_output, show, show_notes, show_table
from sparse_cavity.cli.penalty import Lower, Positive, Upper, Weights, penalty_from
from sparse_cavity.cli.reading import (
    ByPosition,
    DecimalMark,
    Header,
    Labels,
    VectorHeader,
    VectorLabels,
)
from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.model.methods import Method, Rule

if TYPE_CHECKING:
    from sparse_cavity.files.tables import Table
    from sparse_cavity.inference.regression import Regression
    from sparse_cavity.model.objective import Objective

_LARGEST = 10  # coefficients to print


def solve(
    matrix: Annotated[
        Path, Argument(help="H, a row for each measurement: .npy, .npz, .mat, .mtx or text.")
    ],
    measurements: Annotated[Path, Argument(help="y, as one row or one column.")],
    lambda1: Annotated[
        float | None,
        Option(help="The weight of the l1 penalty. If left out, it is chosen for prediction."),
    ] = None,
    lambda2: Annotated[float, Option(help="The weight of the ridge penalty.")] = 0.0,
    ratio: Annotated[float, Option(help="lambda2/lambda1, in place of --lambda2.")] = 0.0,
    sigma2: Annotated[
        float, Option(help="Divides the squared residual. 0 is the constraint y = Hx.")
    ] = 1.0,
    intercept: Annotated[
        bool | None,
        Option(
            help="By default one is fitted if lambda1 is left out and the data plainly have one."
        ),
    ] = None,
    standardize: Annotated[
        bool, Option("--standardize", help="Penalise the columns as if they had one size.")
    ] = False,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    rule: Annotated[
        Rule, Option(help="The least error, or the sparsest fit within one standard error of it.")
    ] = "min",
    level: Annotated[float, Option(help="The coverage of the confidence intervals.")] = 0.95,
    method: Annotated[Method, Option(help="The solver.")] = "auto",
    header: Header = None,
    y_header: VectorHeader = None,
    labels: Labels = None,
    y_labels: VectorLabels = None,
    decimal: DecimalMark = None,
    by_position: ByPosition = False,
    output: Annotated[
        Path | None, Option(help="A .csv for x and its intervals, or a .npy for x alone.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Solve your data, with a certificate and intervals."""
    from sparse_cavity.files.arrays import read_measurements
    from sparse_cavity.files.sheet import Layout
    from sparse_cavity.inference.regression import Regression
    from sparse_cavity.model.objective import Objective

    if lambda2 and (ratio or lambda1 is None):
        raise ValueError("--lambda2 needs --lambda1 and no --ratio")
    if rule != "min" and lambda1 is not None:
        raise ValueError("--rule chooses lambda1, so leave out --lambda1")
    if not 0 < level < 1:
        raise ValueError(f"--level must be between 0 and 1, got {level:g}")
    require_output(output, (".csv", ".npy"), matrix, measurements)
    layouts = Layout(header, labels, decimal, "--"), Layout(y_header, y_labels, decimal, "--y-")
    data = read_measurements(matrix, measurements, *layouts, by_position=by_position)
    penalty = penalty_from(positive, lower, upper, weights, data.H.shape[1])
    result: dict[str, Any] = {"measurements": len(data.y), "size": data.H.shape[1]}
    fitted = bool(intercept)
    if lambda1 is None:
        model: dict[str, Any] = {"intercept": intercept, "standardize": standardize}
        choice = sc.choose_lambda(
            data.H, data.y, ratio, sigma2, penalty=penalty, rule=rule, **model
        )
        lambda1, fitted = choice.lambda1, choice.has_intercept
        result |= {"chosen_by": choice.method, "prediction_error": choice.prediction_error}
    objective = Objective(lambda1, lambda2 or ratio * lambda1, sigma2, penalty)
    problem = Regression.of(data.H, data.y, fitted, standardize, penalty)
    summary, columns = _analyse(problem, objective, method, level, intercept)
    largest = _largest(columns, data.names)
    if output:
        write_atomically(output, _encode(columns, output.suffix.lower()))
    elif as_json:
        summary |= {name: values.tolist() for name, values in columns.items()}
    if not as_json:
        show_notes(data.notes)
    extras = {"largest": largest, "notes": data.notes, "output": output and str(output)}
    show(result | summary | extras, as_json)
    if not as_json:
        show_table(largest)


def _analyse(
    problem: "Regression", objective: "Objective", method: Method, level: float, asked: bool | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The summary, and the columns of the output. `asked` is the user's word on the intercept."""
    from dataclasses import replace

    from sparse_cavity.inference.cavity_field import IntervalsRefused
    from sparse_cavity.inference.debiasing import intervals

    terms = {name: getattr(objective, name) for name in ("lambda1", "lambda2", "sigma2")}
    fit = problem.solve(**terms, method=method)
    nonzeros = int((fit.x != 0).sum())
    summary = terms | {
        "route": fit.route,
        "certificate": fit.residual,
        "intercept": fit.intercept,
        "nonzeros": nonzeros,
        "rho_hat": nonzeros / fit.x.size,
        "chi": problem.susceptibility(fit.x, objective),
    }
    # A given lambda1 keeps the thesis's objective, but the intervals must allow for an intercept.
    if asked is None and objective.sigma2 and problem.lacks_intercept(fit.x):
        problem = replace(problem, intercept=True)
        summary["caution"] = (
            "the data have an intercept, and x was fitted with none: see --intercept"
        )
    try:
        found = intervals(problem, objective, fit, level, through_origin=asked is False)
    except IntervalsRefused as refusal:
        return summary | {"intervals": False, "reason": str(refusal)}, {"x": fit.x}
    summary |= {"intervals": True, "intervals_from": found.method, "level": level}
    summary["excluding_zero"] = ((found.lower > 0) | (found.upper < 0)).sum()
    names = "x", "debiased", "standard_error", "lower", "upper"
    return summary, {name: getattr(found, name) for name in names}


def _largest(columns: dict[str, Any], names: list[str] | None) -> "Table":
    import numpy as np

    x = columns["x"]
    ranked = [int(at) for at in np.argsort(-np.abs(x), kind="stable")[:_LARGEST] if x[at]]
    shown = [key for key in ("x", "lower", "upper") if key in columns]
    return [
        ({"name": names[at]} if names else {"index": at})
        | {k: float(columns[k][at]) for k in shown}
        for at in ranked
    ]


def _encode(columns: dict[str, Any], suffix: str) -> bytes:
    import numpy as np

    from sparse_cavity.files.tables import rows, to_csv

    if suffix == ".csv":
        return to_csv(rows(**columns)).encode()
    np.save(buffer := io.BytesIO(), columns["x"])
    return buffer.getvalue()
