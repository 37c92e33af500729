"""The command that fits one table with named columns."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import sparse_cavity as sc
from sparse_cavity.cli.output import Json, require_output, show, show_notes, show_table
from sparse_cavity.cli.penalty import Lower, Positive, Upper, Weights, penalty_from
from sparse_cavity.cli.reading import DecimalMark, Labels
from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.model.methods import Rule

if TYPE_CHECKING:
    from sparse_cavity.files.variables import Variables
    from sparse_cavity.model.penalties import L1

_NAMED_IN_PLOT = 8


def fit(
    table: Annotated[Path, Argument(help="A text table with a header, such as a .csv.")],
    target: Annotated[str, Option(help="The column to predict.")],
    drop: Annotated[
        list[str] | None, Option(help="A column to leave out. Repeat for more.")
    ] = None,
    categorical: Annotated[
        list[str] | None, Option(help="A column of codes to take as categories. Repeat for more.")
    ] = None,
    numeric: Annotated[
        list[str] | None, Option(help="A column to keep though it looks like an identifier.")
    ] = None,
    ratio: Annotated[float, Option(help="lambda2/lambda1. 0 is LASSO.")] = 0.0,
    rule: Annotated[
        Rule, Option(help="The least error, or the sparsest fit within one standard error of it.")
    ] = "min",
    folds: Annotated[int | None, Option(help="Cross-validate with this many folds.")] = None,
    seed: Annotated[int, Option(help="Deals the rows into folds.")] = 0,
    positive: Positive = False,
    lower: Lower = None,
    upper: Upper = None,
    weights: Weights = None,
    labels: Labels = None,
    decimal: DecimalMark = None,
    output: Annotated[Path | None, Option(help="A .csv for every coefficient.")] = None,
    plot: Annotated[
        Path | None, Option(help="Draw the path and the error curve to a .png, .pdf or .svg.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the columns of a table that predict one of them."""
    import numpy as np

    from sparse_cavity.files.sheet import Layout
    from sparse_cavity.files.tables import rows, to_csv
    from sparse_cavity.files.variables import read_variables

    require_output(output, (".csv",), table)
    require_output(plot, (".png", ".pdf", ".svg"), table)
    layout = Layout(labels=labels, decimal=decimal, prefix="--")
    data = read_variables(
        table, target, layout, drop=drop or (), categorical=categorical or (), numeric=numeric or ()
    )
    penalty = _for_variables(penalty_from(positive, lower, upper, weights, len(data.columns)), data)
    model: dict[str, Any] = {"penalty": penalty, "intercept": True, "standardize": True}
    # With σ² = M, λ1 is scikit-learn's alpha and glmnet's lambda.
    sigma2, spreads = len(data.y), data.H.std(axis=0)
    choice = sc.choose_lambda(
        data.H, data.y, ratio, sigma2, rule=rule, folds=folds, seed=seed, **model
    )
    effects = choice.x * spreads
    ranked = np.argsort(-np.abs(effects), kind="stable")
    chosen = ranked[choice.x[ranked] != 0]
    coefficients = rows(
        variable=np.array(data.names, object), coefficient=choice.x, standardized=effects
    )
    if plot:
        from sparse_cavity.plotting.fit import draw
        from sparse_cavity.plotting.style import render

        path = sc.solve_path(data.H, data.y, choice.tried, ratio * choice.tried, sigma2, **model)
        named = [(at, data.names[at]) for at in chosen[:_NAMED_IN_PLOT]]
        write_atomically(
            plot, render(draw(choice, path.x * spreads, named), plot.suffix[1:].lower())
        )
    if output:
        constant = {"variable": "(intercept)", "coefficient": choice.intercept}
        write_atomically(output, to_csv([constant, *coefficients]).encode())
    summary = {
        "rows": len(data.y),
        "variables": len(data.names),
        "nonzeros": len(chosen),
        "lambda1": choice.lambda1,
        "lambda2": choice.lambda2,
        "chosen_by": choice.method,
        "prediction_error": choice.prediction_error,
        "held_out_r2": 1 - choice.prediction_error / data.y.var(),
        "intercept": choice.intercept,
        "chosen": [coefficients[at] for at in chosen],
        "notes": data.notes,
        "output": output and str(output),
        "plot": plot and str(plot),
    }
    if not as_json:
        show_notes(data.notes)
    show(summary, as_json)
    if not as_json:
        show_table([coefficients[at] for at in chosen])


def _for_variables(penalty: "L1", data: "Variables") -> "L1":
    """A weight or a bound is given for each column, and holds for all of a category's levels."""
    if penalty.size not in (None, len(data.columns)):
        raise ValueError(
            f"weights and bounds need one value for each of the {len(data.columns)} columns "
            f"({', '.join(data.columns)[:200]}), got {penalty.size}"
        )
    return penalty.take(data.sources)
