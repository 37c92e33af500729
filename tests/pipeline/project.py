"""Real Snakemake runs in a temporary directory."""

import json
import os
import re
import shutil
import subprocess
import sys
import warnings
from collections import Counter
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import pandas as pd
from support import ROOT

from sparse_cavity.pipeline import store

SMALL = {"size": 40, "nonzeros": 6, "ratios": [0], "alphas": [0.3, 0.6], "trials": 4}


class Project:
    def __init__(self, directory, source=None, snakefile=ROOT / "Snakefile"):
        self.directory, self.snakefile = directory, snakefile
        self.environment = os.environ | ({"PYTHONPATH": str(source)} if source else {})
        directory.mkdir(exist_ok=True)

    def copy(self, directory):
        return Project(shutil.copytree(self.directory, directory))

    def command(self, *arguments):
        snakemake = Path(sys.executable).with_name("snakemake")
        return [snakemake, "-s", self.snakefile, "--directory", self.directory, *arguments]

    def run(self, *arguments, fails=False):
        done = subprocess.run(
            self.command(*arguments),
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode != 0) == fails, done.stdout
        self.output = done.stdout
        return done.stdout

    def jobs(self, *arguments):
        """Run, and count the jobs of each rule in the full log, or in the plan of a dry run."""
        log = self.run(*arguments)
        if "-n" not in arguments:
            log = max(self.directory.glob(".snakemake/log/*")).read_text()
        return Counter(re.findall(r"^(?:local)?rule (publish|\w+)\w*:$", log, re.MULTILINE))

    def compute_here(self, *arguments):
        """Run the planned jobs in this process: hundreds of interpreters would take minutes."""
        outputs = re.findall(
            r"^    output: (results/.*)$", self.run(*arguments, "-n"), re.MULTILINE
        )
        with chdir(self.directory), warnings.catch_warnings(action="ignore"):
            for output in map(Path, outputs):
                stage, name = output.parts[1], Path(output.parts[2]).stem
                output.parent.mkdir(parents=True, exist_ok=True)
                spec = store.read_json(store.spec_path(stage, name))
                import_module(spec["code"][0]).run(spec, output)

    def figure_arguments(self, **changes):
        return "figures/fig5_5.pdf", "--config", f"fig5_5={json.dumps(SMALL | changes)}"

    def figure(self, *arguments, **changes):
        """Build Figure 5.5. The first `arguments` can be further --config entries."""
        return self.jobs(*self.figure_arguments(**changes), *arguments)

    def table(self, name="fig5_5"):
        return pd.read_csv(self.directory / "figures" / f"{name}.csv")

    def published(self):
        return {path.name: path.read_bytes() for path in (self.directory / "figures").iterdir()}

    def solved(self):
        return sorted(path.stem for path in self.directory.glob("results/solve/*/*.npz"))


def edited_source(directory, module, text):
    """A copy of the source, with its compiled kernels, in which `module` ends with `text`."""
    source = shutil.copytree(ROOT / "src", directory)
    with (source / "sparse_cavity" / module).open("a") as stream:
        stream.write(text)
    return source
