"""The same work through Python, the command and Snakemake, on small and large inputs.

Python's time is that of the call alone. The other two include starting up, and reading the files.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import np, show, show_header, timed

# isort: split
import pandas as pd
from scipy import sparse

import sparse_cavity as sc

ROOT, BIN = Path(__file__).parents[1], Path(sys.executable).parent
RNG = np.random.default_rng(2027)


def seconds_of(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def compare(work, call, line):
    call()  # loads what it needs
    python, command = (
        timed(call)[0],
        min(seconds_of(BIN / "sparse-cavity", *line.split()) for _ in "ab"),
    )
    show(work, f"{python:.3g}", f"{command:.2f}")


def measured(H):
    signal = RNG.standard_normal(H.shape[1]) * (
        RNG.random(H.shape[1]) < 0.1 * H.shape[0] / H.shape[1]
    )
    np.save("y.npy", y := H @ signal + 0.1 * RNG.standard_normal(H.shape[0]))
    return y


def commands():
    show_header("Work", "Python, s", "Command, s")
    for rows, size in (130, 330), (1300, 3300):
        np.save("H.npy", H := RNG.laplace(size=(rows, size)) / np.sqrt(2 * rows))
        y, shape = measured(H), f"{rows} × {size}"
        compare(
            f"Solve {shape}, with intervals",
            lambda H=H, y=y: sc.debias(H, y, 0.2),
            "solve H.npy y.npy --lambda1 0.2",
        )
        compare(f"Choose λ, {shape}", lambda H=H, y=y: sc.choose_lambda(H, y), "solve H.npy y.npy")
        line = "predict --matrix H.npy --rho 0.04 --lambda1 0.2 --noise-var 0.01"
        model = {"alpha": rows / size, "rho": 0.04, "lambda1": 0.2, "noise_var": 0.01}
        compare(
            f"Predict from the matrix, {shape}",
            lambda H=H, model=model: sc.predict(**model, singular_values=np.linalg.svdvals(H)),
            line,
        )
    for rows, size in (700, 3000), (7000, 30_000):
        H = sparse.random_array((rows, size), density=20 / rows, rng=RNG, format="csc")
        sparse.save_npz("H.npz", H)
        y, bounds = measured(H), sc.L1(lower=0)
        compare(
            f"Solve sparse {rows} × {size}, x ≥ 0",
            lambda H=H, y=y, u=bounds: sc.solve(H, y, 1, penalty=u),
            "solve H.npz y.npy --lambda1 1 --positive",
        )
    for rows in 500, 50_000:
        H = RNG.standard_normal((rows, 40)).cumsum(axis=1).round(3)
        y = H[:, ::9].sum(axis=1) + 5 * RNG.standard_normal(rows)
        pd.DataFrame(H).add_prefix("x").assign(y=y).to_csv("table.csv", index=False)
        compare(
            f"Fit a table, {rows} × 40",
            lambda H=H, y=y: sc.choose_lambda(H, y, standardize=True),
            "fit table.csv --target y",
        )


def studies():
    show_header(
        "Study of 5 points", "`simulate`, s", "With `cores=2`", "Snakemake, with its figure"
    )
    shared = {"rho": 0.12, "lambda1": 0.03, "noise_var": 0.005}
    shared["sweep"] = {"parameter": "alpha", "values": {"from": 0.25, "to": 0.65, "count": 5}}
    for name, own in {
        "N = 330, 20 trials": {"size": 330, "trials": 20},
        "N = 1300, 200 trials": {"size": 1300, "trials": 200},
        "N = 330, 20 trials, Huber": {
            "size": 330,
            "trials": 20,
            "penalty": {"name": "huber", "width": 0.1},
        },
        "N = 130,000, 4 trials, `fast_gaussian`": {
            "size": 130_000,
            "trials": 4,
            "ensemble": "fast_gaussian",
        },
    }.items():
        study = shared | own
        sc.simulate(**study | {"size": 100, "trials": 2}, cores=2, progress=False)  # starts them
        times = [
            timed(lambda s=study, c=cores: sc.simulate(**s, cores=c, progress=False), budget=3)[0]
            for cores in (1, 2)
        ]
        config = "--config", f"studies={json.dumps({'mine': study})}"
        times.append(
            seconds_of(BIN / "snakemake", "figures/mine.pdf", "-s", ROOT / "Snakefile", *config)
        )
        show(name, *(f"{seconds:.2f}" for seconds in times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        H = RNG.standard_normal((60, 90))
        sc.choose_lambda(H, measured(H))  # compiles
        commands()
        studies()
