"""`--logger sparse-cavity`: what is running, the time left, and at the end the files written.

Snakemake finds a plugin by the name of its package, and imports every one that it finds, so this
one loads the rest only when it is chosen. Snakemake's own log stays in `.snakemake/log/`.
"""

import sys
from logging import LogRecord

from snakemake_interface_logger_plugins.base import LogHandlerBase


class LogHandler(LogHandlerBase):
    """Hands each record to `Progress`, unless the user has asked for Snakemake's own detail."""

    has_filter = True  # Snakemake's would hide errors under --quiet
    has_formatter = needs_rulegraph = writes_to_file = False

    def __post_init__(self) -> None:
        from snakemake_logger_plugin_sparse_cavity.progress import Progress
        from sparse_cavity.pipeline.invocation import leave_config_unread

        # No other code of ours runs before Snakemake opens --configfile.
        leave_config_unread()
        quiet = {level.name for level in self.common_settings.quiet or ()}
        self._progress = Progress(sys.stderr, quiet=bool(quiet & {"ALL", "PROGRESS", "RULES"}))

    @property
    def writes_to_stream(self) -> bool:
        """If not, Snakemake prints as it would without a plugin."""
        options = self.common_settings
        return not (
            options.dryrun or options.verbose or options.printshellcmds or options.debug_dag
        )

    def emit(self, record: LogRecord) -> None:
        """Show the record, if a person wants it."""
        if self.writes_to_stream:
            self._progress.take(record)

    def close(self) -> None:
        """Name the files that were written."""
        self._progress.finish()
        super().close()
