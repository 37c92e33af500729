"""The command that lays out a working directory."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from sparse_cavity.cli.output import Json, show

_PACKAGE = Path(__file__).parents[1]
_PARTS = ("Snakefile", "config.yaml", "docs", "envs", "examples", "profiles", "workflow")


def init(
    directory: Annotated[Path, Argument(help="Made if it does not exist.")], as_json: Json = False
) -> None:
    """Lay out the Snakemake workflow and its config in a directory."""
    # A wheel carries these files. An editable install finds them in its checkout.
    source = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
    if taken := [part for part in _PARTS if (directory / part).exists()]:
        raise ValueError(f"{directory} already has {', '.join(taken)}: nothing was written")
    directory.mkdir(parents=True, exist_ok=True)
    for part in _PARTS:
        if (source / part).is_dir():
            shutil.copytree(source / part, directory / part, ignore=shutil.ignore_patterns("__*"))
        else:
            shutil.copyfile(source / part, directory / part)
    show({"directory": str(directory), "then_run": "snakemake figures/fig5_5.pdf"}, as_json)
