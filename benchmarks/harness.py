"""Timing on one thread, shared by the benchmarks. Import this before NumPy."""

import os
import time

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"

import numpy as np  # noqa: E402


def thesis_problem(size, alpha, seed, rho=0.15, positive=False):
    rng = np.random.default_rng([size, seed])
    rows, nonzeros = round(alpha * size), round(rho * size)
    H = rng.standard_normal((rows, size)) / np.sqrt(rows)
    signal = np.zeros(size)
    signal[rng.choice(size, nonzeros, replace=False)] = rng.standard_normal(nonzeros)
    return H, H @ (np.abs(signal) if positive else signal)


def timed(call, budget=0.1):
    """The least time in seconds over a few repeats, and the result."""
    times = []
    while not times or (sum(times) < budget and len(times) < 5):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(list(values)))))


def show(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def show_header(*names):
    print()
    show(*names)
    show(*["---"] * len(names))
