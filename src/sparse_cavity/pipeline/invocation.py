"""How Snakemake was called. Every use of what Snakemake does not document is in this file."""

import logging
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sparse_cavity.pipeline.layers import Layer, read_argument, read_file

log = logging.getLogger("snakemake.logging")


def leave_config_unread() -> None:
    """Stop Snakemake from reading --configfile and --config, which `Invocation` reads strictly.

    It reads them before the Snakefile, and dies there of a cycle, of many aliases or of a file
    that is not UTF-8. It still records the paths and the arguments.
    """
    readers = {"snakemake.settings.types": "load_configfile", "snakemake.cli": "parse_config"}
    for module, reader in readers.items():
        if module in sys.modules:
            setattr(sys.modules[module], reader, lambda _: {})


class Invocation:
    """A view of the `workflow` object of a Snakefile.

    Attributes
    ----------
    project : Path
        The folder of the Snakefile.
    plans : bool
        False for the Snakemake that runs a single job on a cluster's node.
    dry_run, uses_conda : bool
        Whether -n or --sdm conda was given.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self.project = Path(workflow.main_snakefile).absolute().parent
        self.plans = not workflow.remote_exec
        self.is_main_process = bool(workflow.is_main_process)
        self.dry_run = bool(workflow.output_settings.dryrun)
        methods = workflow.deployment_settings.deployment_method
        self.uses_conda = any(method.name == "CONDA" for method in methods)

    def standing_layers(self) -> list[Layer]:
        """The project's config.yaml, and that of --directory if it has one."""
        if self._workflow.config_settings.replace_workflow_config:
            return []
        project, local = self.project / "config.yaml", Path("config.yaml").absolute()
        distinct = local.exists() and local.resolve() != project.resolve()
        return [read_file(path) for path in [project, local][: 1 + distinct]]

    def command_layers(self) -> list[Layer]:
        """Each --configfile, and then each argument of --config."""
        settings = self._workflow.config_settings
        return [*map(read_file, settings.configfiles), *map(read_argument, settings.config_args)]

    # The rest is known only once the rules have been read.

    def requested(self) -> set[str]:
        """The files and the rules that the command line names."""
        return set(map(str, self._workflow.dag_settings.targets))

    def forces_rules(self) -> bool:
        """Whether --forceall or --forcerun was given."""
        return bool(self._workflow.dag_settings.forceall or self._workflow.dag_settings.forcerun)

    def remake(self, files: Iterable[str | Path]) -> None:
        """Have the jobs that write `files` run, if they are needed, whatever the files' dates."""
        self._workflow.dag.forcefiles.update(map(str, files))

    def jobs(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the outputs of each job that is to run."""
        for job in self._workflow.dag.needrun_jobs():
            yield job.jobid, list(map(str, job.output))
