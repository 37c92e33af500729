"""Snakemake called in other ways, and on other machines."""

import errno
import fcntl
import io
import logging
import os
import re

import pytest
from project import Project
from support import ROOT

from snakemake_logger_plugin_sparse_cavity.progress import LogEvent, Progress
from sparse_cavity.pipeline.lock import claim_directory


def test_only_one_file_reaches_into_snakemake():
    files = [ROOT / "Snakefile", *ROOT.glob("workflow/*/*.*"), *ROOT.glob("src/**/*.py")]
    reaching = [file.name for file in files if re.search(r"workflow\.[a-z_]", file.read_text())]
    assert reaching == ["invocation.py"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("fig5_5: &a {prior: *a}", [], "mine.yaml: fig5_5.prior: this alias"),
        ("", ["--quiet", "all", "--config", "seed=1", "a.pdf"], "Put targets before --config"),
    ],
)
def test_a_fault_that_snakemake_would_meet_first_has_our_message(tmp_path, text, options, message):
    (tmp_path / "mine.yaml").write_text(text)
    output = Project(tmp_path).run("--configfile", tmp_path / "mine.yaml", *options, fails=True)
    assert message in output
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_a_long_run_says_so_and_is_few_jobs_with_the_config_of_its_directory(tmp_path):
    (tmp_path / "config.yaml").write_text("fig5_5: {trials: 40000}")
    project = Project(tmp_path)
    jobs = project.jobs("figures/fig5_5.pdf", "figures/fig5_6.pdf", "-n")
    assert 20 <= jobs["solve"] <= 200
    assert re.findall(r"(\w+) needs roughly", project.output) == ["fig5_5"]


def test_a_directory_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "results").touch()  # permissions would not stop root
    output = Project(tmp_path).run("-n", fails=True)
    assert "results is not a folder that you can write to" in output
    assert "Traceback" not in output


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_does_not_stop_the_run(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.chdir(tmp_path)
    claim_directory().release()


def test_a_terminal_gets_one_bar_that_moves_by_the_work_done():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    progress = Progress(terminal := Terminal())
    for fields in (
        {"planned": {1: ("short job", 1.0), 2: ("long job", 3.0)}},
        {"event": LogEvent.JOB_INFO, "jobid": 1, "output": ["results/a"]},
        {"event": LogEvent.JOB_INFO, "jobid": 2, "output": ["results/b"]},
        {"event": LogEvent.JOB_FINISHED, "job_id": 1},
    ):
        progress.take(logging.makeLogRecord({"levelno": logging.INFO, **fields}))
    assert "\n" not in terminal.getvalue()
    assert re.fullmatch(
        r" 25%\|.*\| \d\d:\d\d left  long job *", terminal.getvalue().split("\r")[-1]
    )
    progress.finish()
