"""What belongs in `figures/`, and whether it is there."""

import json
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from inspect import cleandoc
from pathlib import Path
from typing import Literal

from sparse_cavity.pipeline import provenance, store
from sparse_cavity.pipeline.config import REPORT, Config
from sparse_cavity.pipeline.invocation import Invocation, log
from sparse_cavity.pipeline.keys import Keys, Others
from sparse_cavity.pipeline.provenance import FIGURES

# How the report, or a study that uses another, stands to a target. An extended one can take many
# minutes, so it is "built" only if it is asked for or cached. Otherwise its published files are
# "current", or have today's settings from "earlier" code or style, or are "outdated" or "absent".
Standing = Literal["built", "current", "earlier", "outdated", "absent"]
_WARNINGS = {
    "earlier": "{} takes {} from figures/, where they are as another version of the code or the "
    "style made them. `snakemake extended` brings them up to date.",
    "outdated": "{} leaves out {}, whose files in figures/ were not made with these settings. "
    "`snakemake extended` restores them.",
}
_TRIALS = "trials.csv"
_LONGEST_SETTING = 400  # characters in the HTML report, where a prior could list a million samples


class Publishing:
    """The targets' files, each copied from a bundle in the cache whenever their bytes differ.

    Snakemake judges by dates and by its own records, and both can be wrong or missing.

    Attributes
    ----------
    targets, bare : list of str
        What `snakemake extended` and `snakemake` build.
    """

    def __init__(self, config: Config, keys: Keys, invocation: Invocation) -> None:
        self._config, self._keys, self._invocation = config, keys, invocation
        self.targets = [*config.studies, REPORT]
        self.bare = [*(name for name, s in config.studies.items() if not s.extended), REPORT]
        self._standing = cache(self._find_standing)
        self._others = cache(self._find_others)
        self.bundle = cache(self._find_bundle)

    def suffixes(self, name: str) -> list[str]:
        """Of a target's files. The HTML report shows the first."""
        if name == REPORT:
            return ["md", "json"]
        study = self._config.studies[name]
        pictures = ["png", "pdf", *["svg"] * self._config.styles[name].svg]
        tables = ["csv", *(f"{part}.csv" for part in study.parts)]
        return [*pictures, *tables, *study.documents, provenance.SUFFIX]

    def files(self, names: Collection[str]) -> list[str]:
        """The published files of some targets."""
        return [f"{FIGURES}/{name}.{suffix}" for name in names for suffix in self.suffixes(name)]

    # The rules' inputs

    def inputs(self, name: str) -> dict[str, str | list[str]]:
        """A target's bundle, and what must be published before it."""
        before = self.files(self._with("built", name))
        # Once it has been asked for, the table of trials is kept current.
        if _trials_file(name).exists() and self._trials_bundle(name):
            before.append(str(_trials_file(name)))
        return {"bundle": self._checked(self.bundle(name), self.files([name])), "before": before}

    def trials_input(self, name: str) -> str:
        """The bundle of NAME.trials.csv."""
        if not (bundle := self._trials_bundle(name)):
            sys.exit(f"{_trials_file(name)}: no target called {name} simulates any trials")
        return self._checked(bundle, [str(_trials_file(name))])

    def _checked(self, bundle: Path, files: list[str]) -> str:
        """`bundle`, whose `files` will be published again unless they are its bytes."""
        if not _is_published(bundle, files):
            self._invocation.remake(files)
            if bundle.exists() and not store.is_intact(bundle):
                self._invocation.remake([bundle])
        return str(bundle)

    def leftovers(self, name: str) -> list[str]:
        """Files that were published and are no more, such as an SVG that is not asked for now."""
        unwanted = provenance.read_published(name).keys() - set(self.suffixes(name))
        if _trials_file(name).exists() and not self._trials_bundle(name):
            unwanted.add(_TRIALS)
        return [f"{FIGURES}/{name}.{suffix}" for suffix in sorted(unwanted)]

    def register_all(self) -> None:
        """Name every entry that this config can use."""
        for name in self.targets:
            self.bundle(name)
            self._trials_bundle(name)

    def _trials_bundle(self, name: str) -> Path | None:
        entry = self._keys.trials(name) if name in self._config.studies else None
        return store.path_of("trials", entry) if entry else None

    def _find_bundle(self, name: str) -> Path:
        others = self._others(name)
        if name == REPORT:
            earlier, outdated = self._with("earlier", name), self._with("outdated", name)
            return store.path_of("report", self._keys.report(others, earlier, outdated))
        return store.path_of("plot", self._keys.plot(name, others))

    # Targets that build on others

    def _wanted(self, name: str) -> list[str]:
        built_in = [other for other in self._config.studies if not self._config.is_own(other)]
        uses = built_in if name == REPORT else self._config.studies[name].uses
        return [other for other in built_in if other in uses]

    def _with(self, standing: str, name: str) -> list[str]:
        return [other for other in self._wanted(name) if self._standing(other) == standing]

    def _find_others(self, name: str) -> Others:
        for standing, warning in _WARNINGS.items():
            if affected := self._with(standing, name):
                log.warning(f"Warning: {warning.format(name, ', '.join(affected))}")
        others = {}
        for other in self._wanted(name):
            if self._standing(other) == "built":
                others[other] = {"plot": self.bundle(other).stem}
            elif self._standing(other) in ("current", "earlier"):
                record = (FIGURES / f"{other}.{provenance.SUFFIX}").read_bytes()
                others[other] = {"published": provenance.checksum(record)}
        return others

    def _find_standing(self, name: str) -> Standing:
        if not self._config.studies[name].extended or self._is_requested(name):
            return "built"
        if store.is_intact(store.path_of("tables", self._keys.tables(name, self._others(name)))):
            return "built"
        record, origin = provenance.read_record(name), self._keys.origin(name)
        # A later version may have added settings, which the record then has at their defaults.
        with suppress(KeyError, ValueError):
            recorded = self._config.studies[name].model_validate(record["settings"])
            record["settings"] = recorded.model_dump(mode="json")
        changed = {key for key, value in origin.items() if record.get(key) != value}
        whole = provenance.is_whole(provenance.read_published(name))
        if whole and changed.isdisjoint({"settings", "seed"}):
            return "earlier" if changed else "current"
        return "outdated" if any(Path(file).exists() for file in self.files([name])) else "absent"

    def _is_requested(self, name: str) -> bool:
        requested = {str(Path(target)) for target in self._invocation.requested()}
        return not requested.isdisjoint(["extended", f"publish_{name}", *self.files([name])])

    # The HTML report

    def category(self, name: str) -> str:
        """A target's section of the HTML report.

        Snakemake asks for it just before it embeds the file, and builds nothing for a report. So
        this is where a file that is out of date is refused, however the report was called for.
        """
        if not _is_published(self.bundle(name), self.files([name])):
            sys.exit(
                f"Not built for this config and code: {name}. Run the same command without "
                "--report or --reporter first, or add --report-after-run."
            )
        if name != REPORT and self._config.is_own(name):
            return "Your studies"
        return "Replication" if name in self.bare else "Extended"

    def caption(self, name: str) -> str:
        """The docstring of a target's study."""
        if name == REPORT:
            return "The verdict on each claim of the thesis."
        return cleandoc(self._config.studies[name].__doc__ or "")

    def settings(self, name: str) -> str:
        """A target's settings, a line each."""
        settings = self._config.common._asdict()
        if name != REPORT:
            settings |= self._config.studies[name].model_dump(mode="json", exclude_none=True)
        lines = (f"{key}: {json.dumps(value)}" for key, value in settings.items())
        return "\n".join(line[:_LONGEST_SETTING] for line in lines)


def _trials_file(name: str) -> Path:
    return FIGURES / f"{name}.{_TRIALS}"


def _is_published(bundle: Path, files: list[str]) -> bool:
    try:
        wanted = store.read_files(bundle)
        return all(
            path.read_bytes() == wanted[path.name.partition(".")[2]] for path in map(Path, files)
        )
    except (FileNotFoundError, store.DamagedFile):
        return False
