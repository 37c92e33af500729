import os
import re
import signal
import subprocess
import sys
import time

from project import Project, edited_source

SLOW = {"ratios": [0, 0.8], "trials": 30}


def test_a_second_run_is_refused_and_kill_9_loses_nothing(tmp_path):
    project, control = Project(tmp_path / "killed"), Project(tmp_path / "control")
    command = project.command(*project.figure_arguments(**SLOW), "--cores", "1")
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as first:
        try:
            while not project.solved():
                assert first.poll() is None
                time.sleep(0.02)
            os.killpg(first.pid, signal.SIGSTOP)
            assert "Another run" in project.run(*project.figure_arguments(**SLOW), fails=True)
        finally:
            os.killpg(first.pid, signal.SIGKILL)
    assert not (project.directory / "figures" / "fig5_5.pdf").exists()
    project.figure("--cores", "2", **SLOW)
    control.compute_here(*project.figure_arguments(**SLOW))
    control.figure(**SLOW)
    assert project.published() == control.published()


def test_a_failed_trial_stops_even_a_quiet_run_loudly_and_can_be_replayed(tmp_path):
    failing = "def outcomes(*_):\n    raise ValueError('not certified')\n"
    source = edited_source(tmp_path / "src", "simulation/procedures/minimisers.py", failing)
    project = Project(tmp_path / "project", source)
    output = project.run(*project.figure_arguments(), "--quiet", "all", fails=True)
    assert re.search("trial 0 failed at .*: not certified", output)
    assert output.splitlines()[-1].startswith("FAILED: ")
    assert not project.solved()
    recipe = "; ".join(re.findall(r"^  (from .*|replay.*)$", output, re.MULTILINE))
    replay = subprocess.run(
        [sys.executable, "-c", recipe],
        cwd=project.directory,
        env=project.environment,
        capture_output=True,
        text=True,
    )
    assert "trial 0 failed at" in replay.stderr
