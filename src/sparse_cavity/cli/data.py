"""The command that solves a user's own H and y."""

import io
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sparse_cavity as sc
from sparse_cavity.cli.output import Json, require_target, show
from sparse_cavity.cli.theory import Sigma2
from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.model.methods import Method


def solve(
    matrix: Annotated[Path, Argument(help="H, a row for each measurement: .npy, .mat or text.")],
    measurements: Annotated[Path, Argument(help="y, as one row or one column.")],
    lambda1: Annotated[
        float | None,
        Option(help="The weight of the l1 penalty. If left out, it is chosen for prediction."),
    ] = None,
    lambda2: Annotated[float, Option(help="The weight of the ridge penalty.")] = 0.0,
    ratio: Annotated[float, Option(help="lambda2/lambda1, in place of --lambda2.")] = 0.0,
    sigma2: Sigma2 = 1.0,
    level: Annotated[float, Option(help="The coverage of the confidence intervals.")] = 0.95,
    method: Annotated[Method, Option(help="The solver.")] = "auto",
    output: Annotated[
        Path | None, Option(help="A .csv for x and its intervals, or a .npy for x alone.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Solve your data, with a certificate and intervals."""
    from sparse_cavity.files.arrays import read_problem

    if lambda2 and (ratio or lambda1 is None):
        raise ValueError("--lambda2 needs --lambda1 and no --ratio")
    if not 0 < level < 1:
        raise ValueError(f"--level must be between 0 and 1, got {level:g}")
    if output:
        require_target(output, (".csv", ".npy"))
        if output.resolve() in (matrix.resolve(), measurements.resolve()):
            raise ValueError(f"{output}: the output would replace an input")
    H, y = read_problem(matrix, measurements)
    H = H.toarray() if hasattr(H, "toarray") else H
    result: dict[str, Any] = {"measurements": len(y), "size": H.shape[1]}
    if lambda1 is None:
        choice = sc.choose_lambda(H, y, ratio, sigma2)
        lambda1, result["prediction_error"] = choice.lambda1, choice.prediction_error
    summary, columns = _analyse(H, y, (lambda1, lambda2 or ratio * lambda1, sigma2), method, level)
    if output:
        write_atomically(output, _encode(columns, output.suffix.lower()))
    else:
        summary |= {name: values.tolist() for name, values in columns.items()}
    show(result | summary | {"output": output and str(output)}, as_json)


def _analyse(
    H: Any, y: Any, weights: tuple[float, float, float], method: Any, level: float
) -> tuple[dict[str, Any], dict[str, Any]]:
    from sparse_cavity.inference.debiasing import IntervalsRefused, intervals
    from sparse_cavity.model.objective import Objective
    from sparse_cavity.solvers.problem import Data

    objective, solution = Objective(*weights), sc.solve(H, y, *weights, method)
    columns = {"x": solution.x}
    summary = dict(zip(("lambda1", "lambda2", "sigma2"), weights, strict=True)) | {
        "certificate": solution.residual,
        "nonzeros": (solution.x != 0).sum(),
        "rho_hat": (solution.x != 0).mean(),
        "chi": sc.susceptibility(H, solution.x, *weights),
    }
    try:
        columns = vars(intervals(Data(H, y), objective, solution.x, level))
    except IntervalsRefused as refusal:
        return summary | {"intervals": False, "reason": str(refusal)}, columns
    significant = ((columns["lower"] > 0) | (columns["upper"] < 0)).sum()
    return summary | {"intervals": True, "level": level, "excluding_zero": significant}, columns


def _encode(columns: dict[str, Any], suffix: str) -> bytes:
    import numpy as np

    from sparse_cavity.files.tables import rows, to_csv

    if suffix == ".csv":
        return to_csv(rows(**columns)).encode()
    np.save(buffer := io.BytesIO(), columns["x"])
    return buffer.getvalue()
