"""Results for people, or for programs."""

import json
from collections.abc import Iterable, Sequence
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
    "prediction_error": "estimated mean squared error on new rows",
    "held_out_r2": "the share of the target's variance that it explains on new rows",
    "route": "what found the minimiser",
}


def show(result: dict[str, Any], as_json: bool) -> None:
    """Print a line for each single value that is not None, or all of `result` as JSON."""
    plain = {
        key: value.item() if hasattr(value, "item") else value for key, value in result.items()
    }
    if as_json:
        typer.echo(json.dumps(_bounded(plain)))
        return
    width = max(map(len, plain))
    for key, value in plain.items():
        if value is not None and not isinstance(value, list):
            typer.echo(f"{key:<{width}}  {_text(value):<12}  {_MEANINGS.get(key, '')}".rstrip())


def show_notes(notes: Iterable[str]) -> None:
    """Print what was read, and then a blank line."""
    typer.echo("".join(f"{_text(note)}\n" for note in notes))


def show_table(table: Sequence[dict[str, Any]]) -> None:
    """Print rows in aligned columns under their keys, after a blank line."""
    if not table:
        return
    lines = [list(table[0]), *([_text(value) for value in row.values()] for row in table)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    typer.echo()
    for first, *rest in lines:
        numbers = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        typer.echo("  ".join([first.ljust(widths[0]), *numbers]))


def _text(value: Any) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else repr(text)  # a user's name must not steer the terminal


def _bounded(value: Any) -> Any:
    """JSON has no infinity, so it becomes null."""
    if isinstance(value, dict):
        return {key: _bounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_bounded(each) for each in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def require_output(path: Path | None, suffixes: tuple[str, ...], *inputs: Path) -> None:
    """`require_target` for an optional file, which must not be one of the `inputs`."""
    if path is None:
        return
    require_target(path, suffixes)
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise ValueError(f"{path}: the output would replace an input")


def require_target(path: Path, suffixes: tuple[str, ...]) -> None:
    """Find out before the work, not after, that its result has nowhere to go."""
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(
            f"{path}: " + ("is a folder" if path.is_dir() else "its folder does not exist")
        )
