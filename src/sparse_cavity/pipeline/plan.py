"""From the config to the files that each rule needs. Nothing here computes a result."""

import json
import os
import time
from collections.abc import Callable, Collection
from functools import cache
from hashlib import sha256
from inspect import cleandoc
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol

from sparse_cavity.files.atomic import write_atomically
from sparse_cavity.pipeline import costs, store
from sparse_cavity.pipeline.config import Config
from sparse_cavity.pipeline.fingerprint import library_versions, source_hash
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.studies.study import Study
from sparse_cavity.targets.catalogue import CUSTOM, built_in

REPORT = "replication"
BUILT_IN = built_in()
EXTENDED = [name for name, target in BUILT_IN.items() if target.study.extended]
REPLICATION = [name for name in BUILT_IN if name not in EXTENDED]


class Request(Protocol):
    """What the command line asks for."""

    targets: Collection[str]
    forceall: bool
    forcerun: Collection[str]


class Plan:
    def __init__(self, config: Config, request: Callable[[], Request], environment: str) -> None:
        """`request` is called only once the rules are read. `environment` describes conda's."""
        self._config, self._request, self._environment = config, request, environment
        self._specs: dict[str, dict[str, Any]] = {}
        self._tables_key = cache(self._plan_tables)
        self.replication = [*REPLICATION, REPORT]
        self.own = [name for name in config.studies if name not in BUILT_IN]
        self.targets = [*config.studies, REPORT]

    # What users see

    def suffixes(self, name: str) -> list[str]:
        if name == REPORT:
            return ["md", "json"]
        study = self._config.studies[name]
        return ["png", "pdf", "csv", *(f"{part}.csv" for part in study.parts), *study.documents]

    def files(self, names: Collection[str]) -> list[str]:
        return [f"figures/{name}.{suffix}" for name in names for suffix in self.suffixes(name)]

    def category(self, name: str) -> str:
        if name in self.own:
            return "Your studies"
        return "Extended" if name in EXTENDED else "Replication"

    def caption(self, name: str) -> str:
        if name == REPORT:
            return "The verdict on each claim of the thesis."
        return cleandoc(self._config.studies[name].__doc__ or "")

    def settings(self, name: str) -> str:
        """The target's settings, a line each, for the HTML report."""
        settings = self._config.common._asdict()
        if name != REPORT:
            settings |= self._config.studies[name].model_dump(mode="json", exclude_none=True)
        return "\n".join(f"{key}: {json.dumps(value)[:400]}" for key, value in settings.items())

    # Keys

    def _register(self, stage: str, content: dict[str, Any], *modules: str) -> str:
        """Name a job by its settings and its code, and leave its spec for it to read."""
        code = [
            f"pipeline.jobs.{stage}",
            *(name.removeprefix("sparse_cavity.") for name in modules),
        ]
        spec = content | {"stage": stage, "code": code, "source": source_hash(code)}
        spec |= {"libraries": library_versions(code), "environment": self._environment}
        text = json.dumps(spec, sort_keys=True).encode()
        key = sha256(text).hexdigest()[:20]
        path = store.path_of("specs", key)
        if key not in self._specs and not (path.exists() and path.read_bytes() == text):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
        self._specs[key] = spec
        return key

    def _spec(self, key: str) -> dict[str, Any]:
        """A job on a cluster plans nothing, and finds its spec on disk."""
        if key not in self._specs:
            self._specs[key] = store.read_json(store.path_of("specs", key))
        return self._specs[key]

    def _plan_tables(self, name: str) -> str:
        study = self._config.studies[name]
        module = type(study).__module__
        runs = {}
        for label, run in study.runs(self._config.common).items():
            experiment = run.experiment
            family = experiment.family.model_dump(mode="json")
            work = {
                "experiment": experiment.describe(),
                "instances": self._register("instances", {"family": family}),
            }
            key = self._register("solve", work, *experiment.modules)
            runs[label] = {"key": key, "trials": run.trials, "batch": costs.batch_size(run)}
        effortless = {"trials": 2, "solver": "auto"}  # so that neither reruns the theory
        theory = self._register("theory", _describe(study, effortless), module)
        return self._register("tables", _describe(study) | {"theory": theory, "runs": runs}, module)

    def _bundle(self, name: str) -> Path:
        if name == REPORT:
            tables = {study: self._tables_key(study) for study in BUILT_IN if self._reported(study)}
            return store.path_of("report", self._register("report", {"tables": tables}))
        plot = BUILT_IN.get(name, CUSTOM).plot
        key = self._register("plot", {"tables": self._tables_key(name), "plot": plot}, plot)
        return store.path_of("plot", key)

    def _reported(self, name: str) -> bool:
        """The report takes in an extended study once it is built or asked for."""
        if name in REPLICATION or _names_in(self._request().targets) & {name, "extended"}:
            return True
        return store.path_of("tables", self._tables_key(name)).exists()

    # The rules' inputs

    def instances(self, job: Any) -> list[str]:
        """None for a solved batch, or drawing its instances again would have it solved again."""
        forced = self._request().forceall or self._request().forcerun
        if store.batch_path("solve", job.key, _trials(job)).exists() and not forced:
            return []
        return [str(store.batch_path("instances", self._spec(job.key)["instances"], _trials(job)))]

    def ingredients(self, job: Any) -> list[str]:
        spec = self._spec(job.key)
        batches = [
            store.batch_path("solve", run["key"], trials)
            for run in spec["runs"].values()
            for trials in store.cover(**run)
        ]
        return [
            str(path) for path in dict.fromkeys([store.path_of("theory", spec["theory"]), *batches])
        ]

    def tables(self, job: Any) -> list[str]:
        keys = self._spec(job.key)["tables"]
        return [
            str(store.path_of("tables", k))
            for k in ([keys] if isinstance(keys, str) else keys.values())
        ]

    def bundle(self, name: str) -> str:
        return str(self._bundle(name))

    def _is_published(self, name: str) -> bool:
        try:
            wanted = store.read_files(self._bundle(name))
            pairs = zip(self.suffixes(name), self.files([name]), strict=True)
            return all(Path(file).read_bytes() == wanted[suffix] for suffix, file in pairs)
        except (FileNotFoundError, store.DamagedFile):
            return False

    def outdated(self, arguments: Collection[str]) -> list[str]:
        """The studies that a command line asks for, and that are not published as configured."""
        asked, studies = _names_in(arguments), list(self._config.studies)
        named = studies if "extended" in asked else [name for name in studies if name in asked]
        return [name for name in named or [*REPLICATION, *self.own] if not self._is_published(name)]

    def staleness(self, name: str) -> list[str]:
        """Nothing if the published files are the bundle's bytes, and else a file newer than them.

        Snakemake judges by dates and by its own records, and both can be wrong or missing.
        """
        if self._is_published(name):
            return []
        now, stamp = time.time(), store.ROOT / f"{name}.stale"
        for path in map(Path, self.files([name])):
            if path.exists() and path.stat().st_mtime > now - 2:
                os.utime(path, (now - 2, now - 2))
        stamp.write_text(f"{now}\n")  # new contents too, or Snakemake's checksum would match
        return [str(stamp)]

    def in_use(self, _job: Any) -> str:
        """The spec of a job that removes every entry that this config does not use."""
        for name in self.targets:
            self._bundle(name)
        return str(store.path_of("specs", self._register("prune", {"keep": sorted(self._specs)})))

    # What to ask of a cluster

    def _experiment(self, job: Any) -> Experiment:
        return Experiment.restore(self._spec(job.key)["experiment"])

    def solve_megabytes(self, job: Any) -> int:
        return costs.megabytes(self._experiment(job))

    def solve_minutes(self, job: Any) -> int:
        return costs.minutes(len(_trials(job)) * self._experiment(job).cost().seconds)

    def instances_megabytes(self, job: Any) -> int:
        family = self._spec(job.key)["family"]
        vectors = 24e-6 * len(_trials(job)) * (family["size"] + family["rows"])
        return int(costs.INTERPRETER_MEGABYTES + 3 * store.MATRIX_MEGABYTES + vectors)

    def theory_megabytes(self, job: Any) -> int:
        return int(costs.INTERPRETER_MEGABYTES + self._study(job).cost().megabytes)

    def theory_minutes(self, job: Any) -> int:
        return costs.minutes(self._study(job).cost().seconds)

    def _study(self, job: Any) -> Study:
        spec = self._spec(job.key)
        return resolve_name(spec["study"]).model_validate(spec["settings"])


def _describe(study: Study, replaced: dict[str, Any] | None = None) -> dict[str, Any]:
    settings = study.model_dump(mode="json")
    settings |= {key: value for key, value in (replaced or {}).items() if key in settings}
    return {"study": f"{type(study).__module__}:{type(study).__name__}", "settings": settings}


def _trials(job: Any) -> range:
    return range(int(job.start), int(job.stop))


def _names_in(arguments: Collection[str]) -> set[str]:
    files = [Path(argument) for argument in arguments]
    names = {file.name.split(".")[0] for file in files if file.parent.name == "figures"}
    return names | {"extended"}.intersection(arguments)
