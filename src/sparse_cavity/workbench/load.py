"""Open a target that Snakemake has built."""

from contextlib import chdir, suppress
from os import PathLike
from pathlib import Path

from sparse_cavity.model.style import Style
from sparse_cavity.pipeline import provenance, store
from sparse_cavity.pipeline.config import parse_section
from sparse_cavity.pipeline.fingerprint import Sources
from sparse_cavity.pipeline.keys import computed_by
from sparse_cavity.studies.study import Common, Results
from sparse_cavity.targets.catalogue import CUSTOM, built_in
from sparse_cavity.workbench.result import Result
from sparse_cavity.workbench.simulate import run_all


def load(name: str, directory: str | PathLike[str] = ".") -> Result:
    """The numbers of `figures/NAME.pdf`, with the settings that it was built with.

    No config is read. The trials come from the cache. If it lacks them, as in a fresh clone, they
    are solved again from their seeds when first asked for.

    Parameters
    ----------
    name
        A built-in target, such as "fig5_5", or one of your studies.
    directory
        Where Snakemake ran: the folder that holds `figures/`.

    Returns
    -------
    Result
        With `.summary`, `.trials` and `.plot()`.
    """
    home = Path(directory).expanduser().absolute()
    figures, remedy = home / provenance.FIGURES, f"Run `snakemake figures/{name}.pdf`"
    if not (record := provenance.read_record(name, figures)):
        raise ValueError(f"{figures} has no {name}.{provenance.SUFFIX}. {remedy}")
    files = provenance.read_published(name, figures)
    for suffix in record["files"]:
        if suffix.endswith("csv") and suffix not in files:
            raise ValueError(f"{figures / name}.{suffix} has changed since it was built. {remedy}")

    own = record["study"].startswith(f"{CUSTOM.study.__module__}:")
    target = CUSTOM if own else built_in()[name]
    common = Common(**{key: record[key] for key in Common._fields if record[key] is not None})
    with chdir(home):  # the files that a study names are relative to it
        study = parse_section(target.study, record["settings"], name)

    def results() -> Results:
        with chdir(home):
            runs = study.runs(common)
            if computed_by(study, runs, Sources(store.read_outlines())) != record["computed_by"]:
                raise ValueError(f"{name} was built by another version of the code. {remedy}")
            with suppress(FileNotFoundError, store.DamagedFile):
                return {key: store.gather(**run) for key, run in record["runs"].items()}
            return run_all(runs, progress=True)

    style = parse_section(Style, record["style"], name, "style")
    return Result(target, study, common, provenance.frames_of(files), results, style)
