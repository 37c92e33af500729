"""The command that lays out a working directory."""

import shutil
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sparse_cavity.cli.output import Json, show

_PACKAGE = Path(__file__).parents[1]
# These belong to one version of the package. The others are the user's to edit.
_VERSIONED = ("Snakefile", "docs", "envs", "profiles/default", "workflow")
_EDITABLE = ("config.yaml", "examples", "profiles/slurm")


def init(
    directory: Annotated[Path, Argument(help="Made if it does not exist.")],
    as_json: Json = False,
    upgrade: Annotated[
        bool,
        Option(
            "--upgrade",
            help="Bring an earlier version's workflow up to date. Your config, results and "
            "figures stay, and each file that is replaced is kept in before-upgrade-N/.",
        ),
    ] = False,
) -> None:
    """Lay out the Snakemake workflow and its config in a directory."""
    # A wheel carries these files. An editable install finds them in its checkout.
    source = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
    taken = [part for part in (*_VERSIONED, *_EDITABLE) if (directory / part).exists()]
    if upgrade and not (directory / "workflow" / "rules" / "setup.smk").exists():
        raise ValueError(f"{directory} has no workflow of sparse-cavity to upgrade")
    if taken and not upgrade:
        raise ValueError(
            f"{directory} already has {', '.join(taken)}: nothing was written. "
            "To bring an earlier version's workflow up to date, add --upgrade"
        )
    backups = (directory / f"before-upgrade-{number}" for number in count(1))
    backup = next(path for path in backups if not path.exists())
    for file in _files(source, _VERSIONED):
        old = directory / file
        if old.exists() and old.read_bytes() != (source / file).read_bytes():
            (backup / file).parent.mkdir(parents=True, exist_ok=True)
            old.rename(backup / file)
    for file in _files(source, (*_VERSIONED, *_EDITABLE)):
        if not (directory / file).exists():
            (directory / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, directory / file)
    kept = {"replaced_files_are_in": str(backup)} if backup.exists() else {}
    show({"directory": str(directory), **kept, "then_run": "snakemake figures/fig5_5.pdf"}, as_json)


def _files(source: Path, parts: tuple[str, ...]) -> list[Path]:
    """The files of `parts`, relative to `source`."""
    paths = (path for part in parts for path in (source / part, *(source / part).rglob("*")))
    files = (path.relative_to(source) for path in paths if path.is_file())
    return [file for file in files if "__pycache__" not in file.parts]
