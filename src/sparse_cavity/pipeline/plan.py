"""What the rules ask: the inputs and the resources of each job. Nothing here computes a result."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from sparse_cavity.pipeline import pruning, resources, store
from sparse_cavity.pipeline.config import Config, load_config
from sparse_cavity.pipeline.fingerprint import PACKAGE
from sparse_cavity.pipeline.invocation import Invocation, log
from sparse_cavity.pipeline.keys import Keys
from sparse_cavity.pipeline.layers import ConfigError
from sparse_cavity.pipeline.lock import Busy, claim_directory, require_writable
from sparse_cavity.pipeline.publishing import Publishing
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.studies.study import Common

# Raise it when the rules in workflow/ must change with this package.
RULES_VERSION = 2
_LONG_SECONDS = 3600  # of one core's time on one target, beyond which a run says so first
_DOING = {"theory": "computing the theory", "plot": "drawing", "report": "judging the claims"}


class Job(Protocol):
    """The wildcards of a job. Only a batch has a start and a stop."""

    name: str
    start: str
    stop: str


def plan_run(workflow: Any, rules_version: int) -> "Plan":
    """Read the config and lock the directory, or stop with a message.

    Parameters
    ----------
    workflow
        The object of that name in a Snakefile.
    rules_version : int
        The `RULES_VERSION` that the Snakefile's rules were written for.
    """
    invocation = Invocation(workflow)
    try:
        if not invocation.plans:  # so a config that is edited during a run disturbs no job
            return Plan(Config(Common(), {}, {}, {}), invocation, rules_version)
        config = load_config(invocation.standing_layers(), invocation.command_layers())
        require_writable()
        plan = Plan(config, invocation, rules_version)
        if invocation.is_main_process and not invocation.dry_run:
            plan.lock = claim_directory()
    except ConfigError as error:
        sys.exit(f"Invalid config. {error}")
    except Busy as error:
        sys.exit(str(error))
    return plan


class Plan:
    """The answers to the rules' questions, for one run.

    Attributes
    ----------
    figures : Publishing
    environment : str
        The conda file of the jobs.
    launcher, publisher : list of str
        The commands that run a job from its spec, and that copy files out of a bundle.
    """

    lock: object

    def __init__(self, config: Config, invocation: Invocation, rules_version: int) -> None:
        if rules_version != RULES_VERSION:
            sys.exit(
                "This Snakefile is from another version of sparse-cavity. In its folder, run "
                "`sparse-cavity init . --upgrade`, which keeps your config and your figures."
            )
        conda_file = invocation.project / "envs" / "jobs.yaml"
        scripts = invocation.project / "workflow" / "scripts"
        python = "python" if invocation.uses_conda else sys.executable
        self.environment = str(conda_file)
        self.launcher = [python, str(scripts / "job.py"), str(PACKAGE)]
        self.publisher = [sys.executable, "-S", str(scripts / "publish.py")]
        self._invocation = invocation
        self._keys = Keys(config, conda_file if invocation.uses_conda else None)
        self.figures = Publishing(config, self._keys, invocation)
        self._damaged: set[Path] = set()
        # Snakemake asks these more than once, and they speak to the user.
        self._ingredients = cache(self._find_ingredients)
        self.pruning = cache(self._plan_pruning)

    # The rules' inputs

    def _checked(self, paths: list[Path]) -> list[str]:
        """`paths`, of which any that is damaged will be made again."""
        self._damaged.update(path for path in paths if path.exists() and not store.is_intact(path))
        self._invocation.remake(self._damaged)
        return list(map(str, paths))

    def instances(self, job: Job) -> list[str]:
        """None for a solved batch, or drawing its instances again would have it solved again."""
        batch = store.batch_path("solve", job.name, _trials(job))
        if self._is_done(batch) and not self._invocation.forces_rules():
            return []
        ((stage, name),) = self._keys.spec("solve", job.name)["needs"]
        return self._checked([store.batch_path(stage, name, _trials(job))])

    def _is_done(self, path: Path) -> bool:
        return path.exists() and path not in self._damaged

    def ingredients(self, stage: str) -> Callable[[Job], list[str]]:
        """The input function of a stage: the entries that a job's spec says it needs."""
        return lambda job: self._ingredients(stage, job.name)

    def _find_ingredients(self, stage: str, name: str) -> list[str]:
        spec = self._keys.spec(stage, name)
        entries = [store.path_of(*entry) for entry in spec["needs"] if entry[0] != "solve"]
        batches = {
            store.batch_path("solve", run["name"], trials): None
            for run in spec.get("runs", {}).values()
            for trials in store.cover(**run)
        }
        # The batches can be gigabytes, and are not read for a result that is already there.
        if store.is_intact(store.path_of(stage, name)) and not self._invocation.forces_rules():
            return [*self._checked(entries), *map(str, batches)]
        inputs = self._checked([*entries, *batches])
        self._warn_if_long(self._keys.purposes.get((stage, name), name), [*entries, *batches])
        return inputs

    def _warn_if_long(self, target: str, needed: list[Path]) -> None:
        seconds = sum(self._cost(path).seconds for path in needed if not self._is_done(path))
        if seconds > _LONG_SECONDS:
            log.warning(
                f"Warning: {target} needs roughly "
                f"{resources.duration(seconds)} of one core's time. Fewer trials, fewer points or "
                "a smaller size would shorten it. Ctrl-C keeps the batches that are finished."
            )

    # What to ask of a cluster, and what to show

    def _cost(self, output: Path) -> Cost:
        stage, name = _entry_of(output)
        cost = Cost(*self._keys.spec(stage, name)["cost"])
        if stage == "solve":
            return resources.solve_cost(cost, len(store.trials_in(output)))
        return resources.INSTANCES if stage == "instances" else cost

    def megabytes(self, stage: str) -> Callable[[Job], int]:
        """The function that gives the memory of a stage's job."""
        return lambda job: resources.megabytes(self._cost(_output_of(stage, job)))

    def minutes(self, stage: str) -> Callable[[Job], int]:
        """The function that gives the time limit of a stage's job."""
        return lambda job: resources.minutes(self._cost(_output_of(stage, job)))

    def announce(self) -> None:
        """Tell the logger what each job does, and how long it should take."""
        planned = {}
        for number, outputs in self._invocation.jobs():
            if outputs and (output := Path(outputs[0])).is_relative_to(store.ROOT):
                seconds = resources.STARTUP.seconds + self._cost(output).seconds
                planned[number] = self._description(output), seconds
        if planned:
            log.info(f"Jobs that compute: {len(planned)}.", extra={"planned": planned})

    def _description(self, output: Path) -> str:
        stage, name = _entry_of(output)
        purpose = self._keys.purposes.get((stage, name), name)
        if stage == "solve":
            trials, size = store.trials_in(output), name.partition("-")[0].removeprefix("N")
            return f"{purpose}: solving trials {trials[0]} to {trials[-1]} at N = {size}"
        return f"{purpose}: {_DOING[stage]}" if stage in _DOING else ""

    # Pruning

    def _plan_pruning(self, unused: bool) -> str:
        """List what today's code cannot use, or all that is `unused`, and return the job's spec."""
        if unused:
            self.figures.register_all()
        paths, summary = pruning.choose(self._keys, unused, self._invocation.dry_run)
        log.warning(summary)
        name = self._keys.register("prune", "list", {"remove": paths}, purpose="prune")
        return str(store.spec_path("prune", name))


def _trials(job: Job) -> range:
    return range(int(job.start), int(job.stop))


def _output_of(stage: str, job: Job) -> Path:
    if store.STAGES[stage]:
        return store.path_of(stage, job.name)
    return store.batch_path(stage, job.name, _trials(job))


def _entry_of(output: Path) -> tuple[str, str]:
    stage, name = output.relative_to(store.ROOT).parts[:2]
    return stage, name.removesuffix(store.STAGES[stage])
