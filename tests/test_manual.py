"""Run the examples in the README and the docs."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import ROOT, instance

from sparse_cavity.pipeline.config import load_config
from sparse_cavity.pipeline.layers import read_file

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    H, y, _ = instance(np.random.default_rng(0), 100, 200, 10, noise_var=0.01)
    np.save("H.npy", H)
    np.save("y.npy", y)
    rng = np.random.default_rng(1)
    area, rooms, district = rng.uniform(30, 150, 80), rng.integers(1, 6, 80), rng.integers(0, 3, 80)
    price = 2 * area + 40 * (district == 1) + 10 * rng.standard_normal(80)
    names = np.array(["north", "centre", "south"])[district]
    table = pd.DataFrame({"price": price, "area": area, "rooms": rooms, "district": names})
    table.to_csv("table.csv", index=False)
    Path("nonzeros.csv").write_text("1.5\n-0.3\n2\n")

    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    assert not doctest.DocTestRunner().run(session).failed

    for block in blocks(page, "yaml"):
        Path("block.yaml").write_text(block)
        load_config([read_file(ROOT / "config.yaml")], [read_file(Path("block.yaml"))])

    # Workflow commands are planned and not run. The smoke test runs the workflow.
    tools = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    for line in "".join(blocks(page, "sh")).splitlines():
        command = line.removeprefix("uv run ")
        if command.startswith("snakemake") and not re.search("--(sdm|profile|report)", command):
            command = command.replace("snakemake", f"snakemake -n -s '{ROOT / 'Snakefile'}'", 1)
        elif not command.startswith("sparse-cavity"):
            continue
        done = subprocess.run(command, shell=True, env=os.environ | tools, capture_output=True)
        assert done.returncode == 0, (line, done.stderr)


def test_links(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
