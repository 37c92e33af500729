"""Name each job by a hash of its spec: its settings, its code and its libraries' versions."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from sparse_cavity.pipeline import resources, store
from sparse_cavity.pipeline.config import REPORT, Config
from sparse_cavity.pipeline.fingerprint import LIBRARIES, Sources, installed_version
from sparse_cavity.pipeline.layers import ConfigError, read_file
from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Run
from sparse_cavity.simulation.instances import Family
from sparse_cavity.studies.study import Study
from sparse_cavity.targets.catalogue import built_in

Spec = dict[str, Any]
# Where a job finds other targets' tables. See `provenance.read_evidence`.
Others = Mapping[str, Mapping[str, str]]
KEY_DIGITS = 20
_OURS = "sparse_cavity"
_FREE = Cost(seconds=0, megabytes=0)


class Keys:
    """The names of a config's entries in `results/`. Asking for one leaves its spec on disk.

    Parameters
    ----------
    config : Config
    conda_file : Path, optional
        The environment that jobs run in, if it is not this one.

    Attributes
    ----------
    specs : dict
        The spec of each (stage, name) that has been asked for.
    purposes : dict
        For each of them, the first target that needed it.
    """

    def __init__(self, config: Config, conda_file: Path | None = None) -> None:
        self.specs: dict[tuple[str, str], Spec] = {}
        self.purposes: dict[tuple[str, str], str] = {}
        self._config = config
        self._outlines = store.read_outlines()
        self.sources = Sources(self._outlines)
        self._installer = "conda" if conda_file else "host"
        self._version = _pinned_versions(conda_file) if conda_file else installed_version
        self._code = cache(self._describe_code)
        self._settings = cache(lambda target: config.studies[target].model_dump(mode="json"))
        self._runs = cache(lambda target: config.studies[target].runs(config.common))
        self._solved = cache(self._register_runs)

    def spec(self, stage: str, name: str) -> Spec:
        """A job on a cluster plans nothing, and finds its spec on disk."""
        return self.specs.get((stage, name)) or store.read_json(store.spec_path(stage, name))

    def register(
        self, stage: str, label: str, content: Spec, *modules: str, purpose: str, cost: Cost = _FREE
    ) -> str:
        """Name a job that runs its stage's module and `modules`, and write its spec.

        The spec holds `cost` outside its hash, since a better estimate changes no result.
        """
        spec = {"stage": stage, **content, **self._code(f"{_OURS}.pipeline.jobs.{stage}", *modules)}
        text = json.dumps(spec, sort_keys=True)
        name = f"{label}-{sha256(text.encode()).hexdigest()[:KEY_DIGITS]}"
        if (stage, name) not in self.specs:
            spec["cost"] = cost
            self.specs[stage, name], self.purposes[stage, name] = spec, purpose
            store.write_json(store.spec_path(stage, name), spec)
        return name

    def _describe_code(self, *modules: str) -> Spec:
        versions = {library: self._version(library) for library in self.sources.libraries(modules)}
        source = self.sources.digest(modules)
        if not self.sources.outlines.keys() <= self._outlines.keys():
            self._outlines |= self.sources.outlines
            store.write_json(store.OUTLINES, {"outlines": self._outlines})
        return {"code": modules, "source": source, "libraries": versions, "from": self._installer}

    def _register_runs(self, target: str) -> dict[str, Spec]:
        runs, solved = self._runs(target), {}
        for number, (label, run) in enumerate(runs.items(), 1):
            purpose = f"{target}, run {number} of {len(runs)}" if len(runs) > 1 else target
            solved[label] = {
                "name": self._register_solve(run, purpose),
                "trials": run.trials,
                "batch": resources.batch_size(run),
            }
        return solved

    def _register_solve(self, run: Run, purpose: str) -> str:
        experiment, size = run.experiment, _size(run.experiment.family)
        family = {"family": experiment.family.model_dump(mode="json")}
        instances = self.register("instances", size, family, purpose=purpose)
        work = {"experiment": experiment.describe(), "needs": [("instances", instances)]}
        cost = experiment.cost()
        return self.register("solve", size, work, *experiment.modules, purpose=purpose, cost=cost)

    def _for_target(self, stage: str, target: str, content: Spec, *modules: str) -> str:
        sizes = [run.experiment.family.size for run in self._runs(target).values()]
        label = f"{target}-N{max(sizes)}" if sizes else target
        return self.register(stage, label, content, *modules, purpose=target)

    def _study(self, target: str) -> tuple[Spec, str]:
        kind = type(self._config.studies[target])
        study = {"study": f"{kind.__module__}:{kind.__name__}", "settings": self._settings(target)}
        return study, kind.__module__

    def theory(self, target: str) -> str:
        """The entry of all that a target computes without simulation."""
        study, module = self._study(target)
        effortless = {"trials": 2, "solver": "auto"}  # so that neither reruns the theory
        settings = {key: effortless.get(key, value) for key, value in study["settings"].items()}
        content, cost = study | {"settings": settings}, self._config.studies[target].cost()
        return self.register("theory", target, content, module, purpose=target, cost=cost)

    def tables(self, target: str, others: Others) -> str:
        """The entry of a target's tables."""
        (study, module), runs = self._study(target), self._solved(target)
        needs = [("theory", self.theory(target)), *_solves(runs), *_plots(others)]
        content = study | {"runs": runs, "others": others, "needs": needs}
        return self._for_target("tables", target, content, module)

    def trials(self, target: str) -> str | None:
        """The entry of a target's table of trials, if it simulates any."""
        if not (runs := self._solved(target)):
            return None
        study, module = self._study(target)
        content = study | {"common": self._config.common, "runs": runs, "needs": _solves(runs)}
        return self._for_target("trials", target, content, module)

    def plot(self, target: str, others: Others) -> str:
        """The entry of a target's files to publish."""
        runs = {
            label: {"name": run["name"], "trials": run["trials"]}
            for label, run in self._solved(target).items()
        }
        origin = self._study(target)[0] | self.origin(target) | {"runs": runs}
        module = self._config.targets[target].plot
        content = {
            "plot": module,
            "origin": origin,
            "needs": [("tables", self.tables(target, others))],
        }
        return self._for_target("plot", target, content, module)

    def origin(self, target: str) -> Spec:
        """What a target's files are made from, in terms that are the same on every machine."""
        runs, common = self._runs(target), self._config.common
        drawing = [self._config.targets[target].plot, f"{_OURS}.plotting.style"]
        return {
            "settings": self._settings(target),
            "seed": common.seed if runs else None,
            "solver": common.solver if self._settings(target).get("solver", "") is None else None,
            "style": self._config.styles[target].model_dump(mode="json"),
            "computed_by": computed_by(self._config.studies[target], runs, self.sources),
            "drawn_by": self.sources.digest(drawing)[:KEY_DIGITS],
        }

    def report(self, others: Others, earlier: list[str], outdated: list[str]) -> str:
        """The entry of the verdicts on `others`."""
        claims = sorted({target.claims for target in built_in().values() if target.claims})
        content: Spec = {"others": others, "earlier": earlier, "outdated": outdated}
        content |= {"needs": _plots(others)}
        return self.register("report", REPORT, content, *claims, purpose=REPORT)


def computed_by(study: Study, runs: Mapping[str, Run], sources: Sources) -> str:
    """A hash of the code behind the numbers of a study with these `runs`."""
    modules = [module for run in runs.values() for module in run.experiment.modules]
    return sources.digest([type(study).__module__, *modules])[:KEY_DIGITS]


def _size(family: Family) -> str:
    return f"N{family.size}-K{family.nonzeros}-M{family.rows}"


def _solves(runs: Mapping[str, Spec]) -> list[tuple[str, str]]:
    return [("solve", run["name"]) for run in runs.values()]


def _plots(others: Others) -> list[tuple[str, str]]:
    return [("plot", source["plot"]) for source in others.values() if "plot" in source]


def _pinned_versions(conda_file: Path) -> Callable[[str], str]:
    """Keys are made before conda has built the environment, so its file must fix the versions.

    Each job checks that it really has them.
    """
    lines = (str(line).partition("==") for line in read_file(conda_file).settings["dependencies"])
    pins = {package.removesuffix("-base").strip(): version.strip() for package, _, version in lines}
    if loose := sorted(LIBRARIES - {package for package in pins if pins[package]}):
        raise ConfigError(f"{conda_file}: give {', '.join(loose)} an exact version, with ==")
    return pins.__getitem__
