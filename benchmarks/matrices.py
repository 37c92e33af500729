"""Sparse and matrix-free problems on one thread: our certified answer beside the peers.

    python benchmarks/matrices.py [orthogonal] [operators] [million] [sparse] [--small]

A peer is stopped as soon as it is within 1e-4 of our answer, in relative distance. FISTA is given
the norm of H, and spgl1 the ℓ1 norm of the answer, at no charge.
"""

import argparse
import logging
import re
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

from harness import geometric_mean, show, show_header, timed  # sets one thread, so it comes first

# isort: split
import numpy as np
from scipy import fft, sparse
from scipy.sparse.linalg import LinearOperator

import sparse_cavity as sc
from sparse_cavity.designs.transform import PartialTransform
from sparse_cavity.model.spectra import marchenko_pastur_quantiles

NEAR = 1e-4
PATIENCE = 8  # a peer that takes this many times as long as we do is stopped
RHO = 0.15


class Stop(Exception):
    """Ends a peer from inside its product."""


class Watched(LinearOperator):
    """Counts products, and stops a peer once it multiplies a vector near `answer`."""

    def __init__(self, H, answer=None, limit=np.inf):
        super().__init__(float, H.shape)
        self.inner, self.answer, self.limit = H, answer, limit
        self.products, self.arrived, self.start = 0, False, time.perf_counter()

    def _matvec(self, x):
        if self.answer is not None:
            paused = time.perf_counter()
            self.arrived = is_near(x, self.answer)
            self.start += time.perf_counter() - paused
            if self.arrived or time.perf_counter() - self.start > self.limit:
                raise Stop
        self.products += 1
        return self.inner.matvec(x)

    def _rmatvec(self, z):
        self.products += 1
        return self.inner.rmatvec(z)


def is_near(x, answer):
    return np.linalg.norm(x - answer) <= NEAR * np.linalg.norm(answer)


def signal(rng, size, rho):
    return rng.standard_normal(size) * (rng.permutation(size) < rho * size)


def transform(rng, size, values):
    values = rng.permutation(values) * np.sqrt(size) / np.linalg.norm(values)
    frequencies = np.sort(rng.permutation(size)[: values.size])
    return PartialTransform(rng.choice([-1, 1], size), frequencies, values)


def race(name, H, y, lambda1, norm):
    """One row of a table, which ends with how many times as long the faster peer took."""
    import pylops
    import spgl1

    counted = Watched(H)
    answer = sc.solve(counted, y, lambda1).x
    ours, _ = timed(lambda: sc.solve(H, y, lambda1), budget=0.5)
    peers = [
        lambda A: spgl1.spg_lasso(A, y, np.abs(answer).sum(), opt_tol=1e-14, iter_lim=10**6),
        lambda A: pylops.optimization.sparsity.fista(
            pylops.aslinearoperator(A), y, niter=10**6, eps=2 * lambda1, alpha=norm**-2, tol=0
        ),
    ]
    cells, best = [], np.inf
    for peer in peers:
        watched = Watched(H, answer, PATIENCE * ours)
        with suppress(Stop):
            peer(watched)
        seconds = time.perf_counter() - watched.start
        cells.append(f"{seconds:.3f} ({watched.products})" if watched.arrived else "not there")
        best = min(best, seconds if watched.arrived else np.inf)
    ratio = f"{best / ours:.1f}×" if best < np.inf else f"over {PATIENCE}×"
    show(name, lambda1, f"{ours:.3f} ({counted.products})", *cells, ratio)


def race_header(target):
    names = "ours, s (products)", "spgl1", "PyLops' FISTA", f"ratio (target {target}×)"
    show_header("problem", "λ1", *names)


def orthogonal(small):
    """A signed partial DCT, given as a plain LinearOperator."""
    size = 2**12 if small else 2**16
    race_header(4)
    for alpha, lambda1, noise_var in [
        (0.5, 0.05, 0.01),
        (0.5, 1e-3, 0),
        (0.35, 0.05, 0.01),
        (0.35, 0.01, 0),
    ]:
        rng = np.random.default_rng(0)
        H = transform(rng, size, np.ones(round(alpha * size)))
        y = H @ signal(rng, size, RHO) + np.sqrt(noise_var) * rng.standard_normal(H.rows)
        operator = LinearOperator(H.shape, H.matvec, H.rmatvec, dtype=float)
        race(f"α = {alpha}, noise {noise_var}", operator, y, lambda1, H.singular_values.max())


def operators(small):
    """Gaussian blurs, and a condition number of 30 with and without orthogonal rows."""
    size, rng = 2**12 if small else 2**16, np.random.default_rng(0)
    race_header(2)
    for width, rho, lambda1 in [(1, 0.05, 0.01), (2, 0.02, 0.05)]:
        gains = np.exp(-2 * (np.pi * width * fft.rfftfreq(size)) ** 2)
        gains /= np.sqrt(np.mean(gains**2))

        def blur(x, gains=gains):
            return fft.irfft(gains * fft.rfft(x), size)

        y = blur(signal(rng, size, rho)) + 0.01 * rng.standard_normal(size)
        operator = LinearOperator((size, size), blur, blur, dtype=float)
        race(f"blur of width {width}", operator, y, lambda1, gains.max())
    H = transform(rng, size, np.geomspace(1, 30, size // 2))
    y, norm = (
        H @ signal(rng, size, RHO) + 0.1 * rng.standard_normal(H.rows),
        H.singular_values.max(),
    )
    operator = LinearOperator(H.shape, H.matvec, H.rmatvec, dtype=float)
    race("condition 30, orthogonal rows", operator, y, 0.05, norm)
    mixed = LinearOperator(
        H.shape,
        lambda x: fft.dct(H @ x, norm="ortho"),
        lambda z: fft.idct(z, norm="ortho") @ H,
        dtype=float,
    )
    race("condition 30, mixed rows", mixed, fft.dct(y, norm="ortho"), 0.05, norm)


def critical_solve(size, ratio):
    """Seconds, products and peak megabytes of a solve at α_c, in a process of its own."""
    rng, products = np.random.default_rng(0), []
    for each in (2**13, size):  # the first loads the compiled code
        rows = round(float(sc.boundary(RHO, ratio).alpha) * each)
        H = transform(rng, each, marchenko_pastur_quantiles(rows, each))
        y, forward = H @ signal(rng, each, RHO), H.matvec
        products.clear()
        H.matvec = lambda x, forward=forward: products.append(1) or forward(x)
        start = time.perf_counter()
        sc.solve(H, y, 1e-3, ratio * 1e-3)
        seconds = time.perf_counter() - start
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, len(products), int(peak[1]) / 1024


def million(small):
    """The spectrum of a Gaussian matrix, at α_c and λ1 = 1e-3. The target is 20 s and 1 GB."""
    show_header("N", "λ2/λ1", "seconds", "iterations", "ns / (N log₂N) per iteration", "MB")
    for power, ratio in [(13, 0)] if small else [(16, 0), (18, 0), (20, 0), (20, 0.4)]:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds, steps, megabytes = pool.submit(critical_solve, 2**power, ratio).result()
        each = 1e9 * seconds / steps / (2**power * power)
        show(f"2^{power}", ratio, f"{seconds:.1f}", steps, f"{each:.2f}", f"{megabytes:.0f}")


def sparse_matrices(small):
    """10⁴ × 10⁵ with 10⁶ entries. Each peer gets the loosest tolerance that is near enough."""
    import celer
    import skglm
    from sklearn import linear_model

    peers = {
        "scikit-learn": lambda **given: linear_model.Lasso(max_iter=10**5, **given),
        "celer": celer.Lasso,
        "skglm": skglm.Lasso,
    }
    rows, size = (1000, 10_000) if small else (10_000, 100_000)
    rng, ratios = np.random.default_rng(0), []
    H = sparse.csc_matrix(
        sparse.random_array(
            (rows, size), density=10 / rows, rng=rng, data_sampler=rng.standard_normal
        )
    )
    show_header("signal", "λ/λ_max", "support", "ours, s", *peers, "ratio (target 1×)")
    for rho, noise in [(0.005, 0.1), (0.02, 0.5)]:
        y = H @ signal(rng, size, rho) + noise * rng.standard_normal(rows)
        for depth in (0.1, 0.01):
            lambda1 = depth * np.abs(y @ H).max()
            answer = sc.solve(H, y, lambda1).x
            ours, _ = timed(lambda y=y, lambda1=lambda1: sc.solve(H, y, lambda1), budget=0.3)
            times = [sparse_peer(peer, H, y, lambda1, answer, ours) for peer in peers.values()]
            ratios.append(min(*times, 3 * PATIENCE * ours) / ours)
            cells = (f"{seconds:.3f}" if seconds < np.inf else "not there" for seconds in times)
            support = np.count_nonzero(answer)
            show(
                f"ρ = {rho}, noise {noise}",
                depth,
                support,
                f"{ours:.3f}",
                *cells,
                f"{ratios[-1]:.1f}×",
            )
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f}× (target 2×)")


def sparse_peer(peer, H, y, lambda1, answer, ours):
    peer(alpha=1e-3, fit_intercept=False, tol=1e-6).fit(H[:200, :3000], y[:200])  # compiles
    for tolerance in np.geomspace(1e-3, 1e-11, 17):
        model = peer(alpha=lambda1 / len(y), fit_intercept=False, tol=tolerance)
        seconds, _ = timed(lambda model=model: model.fit(H, y), budget=0.05)
        if is_near(model.coef_, answer):
            return seconds
        if seconds > 3 * PATIENCE * ours:
            break
    return np.inf


if __name__ == "__main__":
    parts = {
        "orthogonal": orthogonal,
        "operators": operators,
        "million": million,
        "sparse": sparse_matrices,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--small", action="store_true", help="tiny sizes, to try the script")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    for part in arguments.parts or parts:
        print(f"\n{parts[part].__doc__}")
        parts[part](arguments.small)
