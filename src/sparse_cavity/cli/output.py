"""Results for people, or for programs."""

import json
from math import isfinite
from pathlib import Path
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]

_MEANINGS = {
    "alpha_c": "the least M/N that recovers the signal as N grows",
    "centre": "measurements for an even chance",
    "width": "standard deviation of the transition, in measurements",
    "mse": "mean squared error per entry",
    "rho_hat": "fraction of the estimate that is nonzero",
    "tau": "threshold over the effective noise",
    "chi": "mean susceptibility",
    "sigma_xi": "effective noise",
    "certificate": "largest KKT violation, relative to lambda1",
    "prediction_error": "leave-one-out estimate, per measurement",
}


def show(result: dict[str, Any], as_json: bool) -> None:
    plain = {
        key: value.item() if hasattr(value, "item") else value for key, value in result.items()
    }
    if as_json:
        unbounded = [key for key, v in plain.items() if isinstance(v, float) and not isfinite(v)]
        typer.echo(json.dumps(plain | dict.fromkeys(unbounded)))
        return
    width = max(map(len, plain))
    for key, value in plain.items():
        if value is not None and not isinstance(value, list):
            text = f"{value:.6g}" if isinstance(value, float) else str(value)
            typer.echo(f"{key:<{width}}  {text:<12}  {_MEANINGS.get(key, '')}".rstrip())


def require_target(path: Path, suffixes: tuple[str, ...]) -> None:
    """Find out before the work, not after, that its result has nowhere to go."""
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(
            f"{path}: " + ("is a folder" if path.is_dir() else "its folder does not exist")
        )
