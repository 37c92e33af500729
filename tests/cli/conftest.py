import json
import shlex
import sys

import pytest

from sparse_cavity.cli.app import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in `tmp_path`, and give its output or its one-line error."""
    monkeypatch.chdir(tmp_path)

    def call(line, fails=False):
        monkeypatch.setattr(sys, "argv", ["sparse-cavity", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        status, printed = stop.value.code, capsys.readouterr()
        assert bool(status) == fails, (status, printed.err)
        if fails:
            assert "\n" not in str(status)
            return status if isinstance(status, str) else printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return call
