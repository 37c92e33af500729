"""From Snakemake's log records to a bar on a terminal, or to plain lines elsewhere."""

from collections import deque
from contextlib import suppress
from logging import WARNING, LogRecord
from pathlib import Path
from time import monotonic
from typing import Any, TextIO

from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

# What Snakemake says in every run. Anything that is not listed here is passed on.
_ROUTINE = (
    "Activating conda environment",
    "Assuming unrestricted shared filesystem",
    "Building DAG",
    "Conda environments: ignored",
    "Elapsed time",
    "Select jobs",
    "Using shell",
    # The failed job's own report follows, and tells more than its command does.
    "RuleException:\nCalledProcessError",
)
_LOG_LINES = 40  # of a failed job: enough for a traceback, after a line for each solved trial
_BAR = "{percentage:3.0f}%|{bar:20}| {remaining} left  {desc}"


class Progress:
    """The state of a run, as its records tell it.

    Parameters
    ----------
    stream : text stream
        Where to write.
    quiet : bool
        Whether to show only warnings and errors.
    """

    def __init__(self, stream: TextIO, quiet: bool = False) -> None:
        self._stream, self._quiet = stream, quiet
        self._planned: dict[int, tuple[str, float]] = {}
        self._running: dict[int, list[str]] = {}
        self._written: list[list[str]] = []
        self._done = self._total = 0.0
        self._start = monotonic()
        self._bar: Any = None
        self._last_words: list[str] = []

    def take(self, record: LogRecord) -> None:
        """Follow one record. One with `planned` gives each job's description and its seconds."""
        fields, message = vars(record), record.getMessage()
        event = fields.get("event")
        if event == LogEvent.JOB_ERROR:
            self._fail(fields)
        elif message.startswith(_ROUTINE):
            return
        elif record.levelno >= WARNING:
            self._say(message)
        elif self._quiet:
            return
        elif "planned" in fields:
            self._begin(fields["planned"])
        elif event == LogEvent.JOB_INFO:
            self._start_job(fields["jobid"], fields["output"])
        elif event == LogEvent.JOB_FINISHED:
            self._end_job(fields["job_id"])
        elif message.startswith("Complete log"):
            self._last_words.append(message)
        elif event is None:
            self._say(message)

    def finish(self) -> None:
        """Take the bar down, and list the files written and the jobs that failed."""
        if self._bar is not None:
            self._bar.close()
        for first, *others in sorted(self._written):
            suffixes = ("." + Path(file).name.partition(".")[2] for file in others)
            self._say(f"Wrote {', '.join([first, *suffixes])}")
        for line in self._last_words:
            self._say(line)
        self._bar, self._written, self._last_words = None, [], []

    def _begin(self, planned: dict[int, tuple[str, float]]) -> None:
        self._planned, self._start = planned, monotonic()
        self._total = sum(seconds for _, seconds in planned.values())
        if self._stream.isatty():
            options = {"smoothing": 0, "mininterval": 0, "dynamic_ncols": True, "leave": False}
            self._bar = tqdm(total=self._total, file=self._stream, bar_format=_BAR, **options)

    def _description(self, job: int) -> str:
        return self._planned[job][0] if job in self._planned else ""

    def _start_job(self, job: int, outputs: list[str]) -> None:
        self._running[job] = outputs
        if self._bar is not None:
            self._redraw()
        elif description := self._description(job):
            left = "?"
            if self._done:
                pace = (monotonic() - self._start) / self._done
                left = tqdm.format_interval(pace * (self._total - self._done))
            self._say(f"{self._done / self._total:4.0%}, {left:>5} left  {description}")

    def _end_job(self, job: int) -> None:
        outputs = self._running.pop(job, [])
        if published := [file for file in outputs if Path(file).parts[0] == "figures"]:
            self._written.append(published)
        if job in self._planned:
            self._done = min(self._done + self._planned[job][1], self._total)
        if self._bar is not None:
            self._redraw()

    def _redraw(self) -> None:
        self._bar.n = self._done
        self._bar.set_description_str(
            " | ".join(filter(None, map(self._description, self._running)))
        )

    def _fail(self, fields: dict[str, Any]) -> None:
        self._running.pop(fields["jobid"], None)
        job = self._description(fields["jobid"]) or f"rule {fields['rule_name']}"
        self._say(f"Error in {job}")
        self._last_words.append(f"FAILED: {job}. See {', '.join(fields['log']) or 'above'}")
        for log in fields["log"]:
            path = Path(log)
            with suppress(OSError), path.open(errors="replace") as lines:
                self._say("".join(deque(lines, _LOG_LINES)) + f"(from {path})")

    def _say(self, text: str) -> None:
        tqdm.write(text, file=self._stream)
        self._stream.flush()
