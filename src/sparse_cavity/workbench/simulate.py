"""Run a study here and now, with the pipeline's own code and no cache."""

from math import ceil
from typing import Any

import pandas as pd
import psutil
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from sparse_cavity.model.arguments import count, single
from sparse_cavity.model.settings import Seed, Settings
from sparse_cavity.model.style import Style
from sparse_cavity.pipeline.config import parse_section, require_memory
from sparse_cavity.simulation.experiment import Experiment, Run
from sparse_cavity.simulation.trials import Outcome, run_trial, stacked
from sparse_cavity.studies.custom import Custom
from sparse_cavity.studies.study import Common, Results
from sparse_cavity.targets.catalogue import CUSTOM
from sparse_cavity.workbench.result import Result

_BATCH_SECONDS = 0.5  # long enough to hide the hand-over to a worker, and the bar still moves
_WORTH_SAYING_HOURS = 1


class _Setting(Settings):
    seed: Seed = Common().seed
    style: Style = Style()


def simulate(*, cores: int = 1, progress: bool = True, **study: Any) -> Result:
    """Simulate a study beside its theory. The numbers are those that Snakemake gives for it.

    Parameters
    ----------
    cores
        How many processes solve trials. The numbers do not depend on it.
    progress
        Whether to show a bar once the run has taken a second.
    **study
        The keys of a block under `studies:` in the config, and the top-level `seed` and `style`.

    Returns
    -------
    Result
        With `.summary`, `.trials` and `.plot()`.

    Examples
    --------
    >>> axis = {"parameter": "alpha", "values": [0.3, 0.5]}
    >>> simulate(size=400, rho=0.1, lambda1=0.05, trials=20, sweep=axis).trials.shape[0]
    40
    """
    workers = int(single("cores", count("cores", cores)))
    top = {key: study.pop(key) for key in _Setting.model_fields if key in study}
    setting, settings = parse_section(_Setting, top), parse_section(Custom, study)
    common = Common(setting.seed)
    require_memory((), settings, common, psutil.virtual_memory().total / 1e6 / workers)
    theory = settings.theory()
    results = run_all(settings.runs(common), workers, progress)
    tables = {part: pd.DataFrame(rows) for part, rows in settings.tables(theory, results).items()}
    return Result(CUSTOM, settings, common, tables, lambda: results, setting.style)


def run_all(runs: dict[str, Run], cores: int = 1, progress: bool = False) -> Results:
    """Every trial of every run, in batches shared among `cores` processes."""
    batches, seconds = [], 0.0
    for name, (experiment, trials) in runs.items():
        each = experiment.cost().seconds
        step, seconds = ceil(_BATCH_SECONDS / each), seconds + each * trials
        batches += [(name, range(at, min(at + step, trials))) for at in range(0, trials, step)]
    if (hours := seconds / cores / 3600) > _WORTH_SAYING_HOURS:
        tqdm.write(f"This will take roughly {hours:.0f} hours on {cores} cores. Ctrl-C stops it.")
    jobs = (delayed(_run_batch)(runs[name].experiment, trials) for name, trials in batches)
    outcomes: dict[str, list[Outcome]] = {name: [] for name in runs}
    total = sum(run.trials for run in runs.values())
    with tqdm(total=total, unit="trial", delay=1, disable=not progress) as bar:
        for (name, _), done in zip(
            batches, Parallel(cores, return_as="generator")(jobs), strict=True
        ):
            outcomes[name] += done
            bar.update(len(done))
    return {name: stacked(done) for name, done in outcomes.items()}


def _run_batch(experiment: Experiment, trials: range) -> list[Outcome]:
    return [run_trial(experiment, trial) for trial in trials]
