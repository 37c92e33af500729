"""Figure 5.5 against plain CVXOPT, and what a run costs when there is little to do.

Usage: pipeline.py [cone] [figure] [overhead] [--trials N]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from itertools import product
from math import ceil
from pathlib import Path

from harness import geometric_mean, np, show, show_header, thesis_problem, timed
from peers import plain_cvxopt

import sparse_cavity as sc
from sparse_cavity.pipeline.config import parse_config
from sparse_cavity.pipeline.layers import read_file
from sparse_cavity.simulation.trials import run_trial

ROOT = Path(__file__).parents[1]
FIGURE = "figures/fig5_5.pdf"
# Waits for a command, and prints the memory of its largest process in kilobytes.
WATCH = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
    "capture_output=True);print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def snakemake(directory, *arguments, snakefile=ROOT / "Snakefile"):
    """Seconds, and the megabytes of the largest job."""
    command = [Path(sys.executable).with_name("snakemake"), "-s", snakefile, "-d", directory]
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-S", "-c", WATCH, *command, *arguments])
    return time.perf_counter() - start, int(peak) / 1e3


def cone(_scratch, trials):
    show_header("N", "Ours, ms", "Plain CVXOPT, ms", "Ratio, geometric mean of six cells")
    for size, seeds in ((200, ceil(trials / 20)), (1000, 1))[: 1 + (trials >= 100)]:
        ours, plain = [], []
        for alpha, ratio in product((0.3, 0.45, 0.7), (0, 0.8)):
            problems = [
                (*thesis_problem(size, alpha, 1000 + s), 1e-6, ratio * 1e-6) for s in range(seeds)
            ]
            ours.append(
                np.mean([timed(lambda p=p: sc.solve(*p, method="cvxopt"))[0] for p in problems])
            )
            plain.append(np.mean([timed(plain_cvxopt(*problem))[0] for problem in problems]))
        spans = (f"{1e3 * min(times):,.1f} to {1e3 * max(times):,.1f}" for times in (ours, plain))
        show(size, *spans, f"{geometric_mean(plain) / geometric_mean(ours):.1f}")


def serial_loop(solve_trial, trials):
    """Seconds for one process to go through the first trials of the default figure."""
    config = parse_config(read_file(ROOT / "config.yaml").settings | {"solver": "auto"})
    start = time.perf_counter()
    for experiment, _ in config.studies["fig5_5"].runs(config.common).values():
        for trial in range(trials):
            solve_trial(experiment, trial)
    return time.perf_counter() - start


def plain_trial(experiment, trial):
    instance = experiment.family.instance(trial)
    for point in experiment.problems:
        plain_cvxopt(*instance.measure(point.measurements), point.lambda1, point.lambda2)()


def figure(scratch, trials):
    show_header("Run", "Seconds", "Largest job, MB", "Plain loop over this")
    few = ceil(trials / 50)  # the whole plain loop takes minutes
    plain, ours = serial_loop(plain_trial, few) * trials / few, serial_loop(run_trial, trials)
    show(f"Serial loop of plain CVXOPT, scaled up from {few} trials", f"{plain:.0f}", "", "")
    show("The same loop with `solver: auto`", f"{ours:.1f}", "", f"{plain / ours:.1f}")

    def report(name, *arguments, directory):
        seconds, megabytes = snakemake(scratch / directory, *arguments)
        show(name, f"{seconds:.1f}", f"{megabytes:.0f}", f"{plain / seconds:.1f}")

    default = FIGURE, "--config", f"fig5_5={{trials: {trials}}}"
    report("Figure 5.5 from an empty cache", *default, directory="cvxopt")
    auto = *default, "solver=auto"
    report("Figure 5.5 with `solver: auto`", *auto, directory="auto")
    report(
        "Its solve rule alone on one core, with all start-up",
        *auto,
        "-c1",
        "-R",
        "solve",
        "-U",
        "solve",
        directory="auto",
    )


def overhead(scratch, trials):
    default = FIGURE, "--config", f"fig5_5={{trials: {trials}}}"
    snakemake(scratch / "cvxopt", *default)
    show_header("Run", "Seconds")
    (empty := scratch / "Snakefile").write_text(f"rule all:\n    input: {str(empty)!r}\n")
    runs = {
        "An empty Snakefile": lambda: snakemake(scratch / "empty", "-c1", snakefile=empty),
        "Figure 5.5 with nothing to do": lambda: snakemake(scratch / "cvxopt", *default),
        "Planning 1,080,000 solves": lambda: snakemake(
            scratch / "million", FIGURE, "-n", "--config", "fig5_5={trials: 20000}"
        ),
    }
    for name, run in runs.items():
        show(name, f"{min(run()[0] for _ in range(3)):.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cone, figure, overhead)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--trials", type=int, default=100, help="fewer make a quick check")
    options = parser.parse_args()
    for method in ("cvxopt", "auto"):
        sc.solve(*thesis_problem(200, 0.45, 0), 1e-6, method=method)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts:
            parts[name](Path(folder), options.trials)
