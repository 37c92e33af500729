"""The commands load the library only when they run, so that `--help` answers at once."""

import sys

import typer

from sparse_cavity.cli import fit, project, solve, theory
from sparse_cavity.model.errors import ConvergenceError

app = typer.Typer(
    help="Plan measurements, predict errors and solve sparse problems by the cavity method.\n\n"
    "The estimate minimises |y - Hx|^2/(2 sigma2) + lambda1 |x|_1 + (lambda2/2) |x|^2.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    theory.plan,
    theory.boundary,
    theory.predict,
    theory.tune,
    solve.solve,
    fit.fit,
    project.init,
):
    app.command()(command)


def main() -> None:
    try:
        app()
    except (ValueError, ConvergenceError) as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}")
    except MemoryError:
        sys.exit("Error: the problem does not fit in memory")
