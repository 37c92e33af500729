"""`sc.solve` and `sc.solve_path` against their peers.

Usage: python benchmarks/solver.py [PART ...] [--sizes 200 1000] [--cap SECONDS]

The parts are `cells` and `untuned`, which run by default, `small`, `penalties` and `sweeps`. A peer
is stopped after `--cap` seconds. Where none finishes, the ratio is a lower bound.
"""

import argparse
from functools import partial
from itertools import product
from pathlib import Path

from harness import geometric_mean, np, show, show_header, thesis_problem
from peers import DESCENT, LARS, NONNEGATIVE_PEERS, PATH_PEERS, PEERS, weighted_peers
from race import race, warm_up

import sparse_cavity as sc
from sparse_cavity.model.ensembles import correlate
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.routes import Solver

LAMBDA1 = 1e-6
SEED = 1000  # the solver was tuned on other seeds
COLUMNS = "Ours, ms", "Best peer", "Its time, ms", "Ratio"


def instances(size):
    return range(SEED, SEED + (30 if size <= 240 else 5 if size <= 1000 else 1))


def solve(H, y, lambda1, lambda2, penalty=None):
    return sc.solve(H, y, lambda1, lambda2, penalty=penalty).x


def contenders(peers, size):
    """At a tiny λ1 the other peers are far behind the LARS ones by N = 1000, and stop there."""
    order = sorted(peers, key=lambda name: LARS.index(name) if name in LARS else len(LARS))
    return {name: peers[name] for name in order if size <= 1000 or name in LARS}


def summarise(results):
    ratios = [theirs / ours for ours, _, theirs in results]
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


def milliseconds(seconds):
    return f"{1e3 * seconds:.3g}" if seconds < 0.1 else f"{1e3 * seconds:,.0f}"


def report(labels, ours, name, theirs):
    show(*labels, milliseconds(ours), name, milliseconds(theirs), f"{theirs / ours:.1f}")


def cells(cap, sizes=(200, 1000, 4000)):
    show_header("N", "α", "λ2/λ1", *COLUMNS)
    results = {}
    for size, alpha, ratio in product(sizes, (0.3, 0.45, 0.7), (0, 0.8)):
        weights = LAMBDA1, ratio * LAMBDA1
        problems = [(*thesis_problem(size, alpha, seed), *weights) for seed in instances(size)]
        results[size, alpha, ratio] = race(problems, solve, contenders(PEERS, size), cap)
        report((size, alpha, ratio), *results[size, alpha, ratio])
    summarise(results.values())
    if len(sizes) > 1:
        plot_times(results, sizes)


def small(cap, sizes=(100, 160, 240)):
    """LASSO on small matrices from α_c up, where a path has few bends and LARS is at its best."""
    show_header("N", "α", *COLUMNS)
    results = []
    for size, alpha in product(sizes, (0.47, 0.55, 0.7, 0.9)):
        problems = [(*thesis_problem(size, alpha, seed), LAMBDA1, 0.0) for seed in instances(size)]
        results.append(race(problems, solve, {name: PEERS[name] for name in LARS + DESCENT}, cap))
        report((size, alpha), *results[-1])
    summarise(results)


def penalties(cap, sizes=(200, 1000)):
    """The cells again: with x ≥ 0 and a nonnegative signal, and with weights from ½ to 2."""
    for kind in "nonnegative", "weighted":
        show_header("Penalty", "N", "α", "λ2/λ1", *COLUMNS)
        results = []
        for size, alpha, ratio in product(sizes, (0.3, 0.45, 0.7), (0, 0.8)):
            penalty, peers = sc.L1(lower=0), NONNEGATIVE_PEERS
            if kind == "weighted":
                weights = 2 ** np.random.default_rng(SEED).uniform(-1, 1, size)
                penalty, peers = sc.L1(weights), weighted_peers(weights)
            draw = partial(thesis_problem, size, alpha, positive=kind == "nonnegative")
            problems = [(*draw(seed), LAMBDA1, ratio * LAMBDA1) for seed in instances(size)]
            ours = partial(solve, penalty=penalty)
            results.append(race(problems, ours, contenders(peers, size), cap))
            report((kind, size, alpha, ratio), *results[-1])
        summarise(results)


def plot_times(results, sizes):
    from sparse_cavity.plotting.style import SERIES, figure, render, styled

    with styled():
        drawing, axes = figure(columns=2, sharey=True)
        for ax, ratio in zip(axes, (0, 0.8), strict=True):
            for series, alpha in zip(SERIES, (0.3, 0.45, 0.7), strict=False):
                rows = [results[size, alpha, ratio] for size in sizes]
                ours = [row[0] for row in rows]
                theirs = [seconds if name in PEERS else np.nan for _, name, seconds in rows]
                marks = {"color": series.color, "marker": series.marker}
                ax.loglog(sizes, ours, label=f"sparse-cavity, α = {alpha}", **marks)
                ax.loglog(sizes, theirs, ":", mfc="none", label=f"best peer, α = {alpha}", **marks)
            ax.set_xticks(sizes, map(str, sizes))
            ax.set_xticks([], minor=True)
            ax.set(xlabel="N", title=f"λ₂/λ₁ = {ratio}")
        axes[0].set(ylabel="seconds per solve")
        drawing.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    picture = Path(__file__).parents[1] / "docs" / "time_against_size.png"
    picture.write_bytes(render(drawing, "png"))


def noisy_problem(rows, size, nonzeros, correlation, depth, seed):
    rng = np.random.default_rng(seed)
    H = correlate(rng.standard_normal((rows, size)), 0, correlation) / np.sqrt(rows)
    y = H[:, rng.choice(size, nonzeros, replace=False)] @ rng.standard_normal(nonzeros)
    y += 0.2 * y.std() * rng.standard_normal(rows)
    return H, y, depth * np.abs(y @ H).max(), 0.0


def untuned(cap, sizes=None):
    """Noisy problems at a moderate λ1, where coordinate descent is at its best."""
    peers = {name: PEERS[name] for name in DESCENT + LARS}
    show_header("Problem", "M × N", "K", "λ/λ_max", *COLUMNS)
    kinds = [
        ("noisy", 100, 200, 20, 0),
        ("noisy", 500, 1000, 100, 0),
        ("noisy", 1500, 4000, 300, 0),
        ("very sparse", 500, 5000, 8, 0),
        ("columns correlated at 0.9", 500, 1000, 50, 0.9),
        ("M > N", 2000, 500, 100, 0),
    ]
    for (name, *shape), depth in product(kinds, (0.5, 0.1, 0.01)):
        if sizes and shape[1] not in sizes:
            continue
        problems = [noisy_problem(*shape, depth, SEED + seed) for seed in range(3)]
        labels = name, f"{shape[0]} × {shape[1]}", shape[2], depth
        report(labels, *race(problems, solve, peers, cap))


def sweeps(cap, sizes=(200, 1000, 4000)):
    show_header("Sweep", "N", *COLUMNS)
    for size, depth in product(sizes, (1e-2, 1e-6)):
        problems = []
        for seed in instances(size)[:5]:
            H, y = thesis_problem(size, 0.45, seed)
            problems.append((H, y, np.abs(y @ H).max() * np.geomspace(0.9, depth, 20), 0.0))
        result = race(problems, lambda *problem: sc.solve_path(*problem).x, PATH_PEERS, cap)
        report((f"20 λ, down to {depth:g} λ_max", size), *result)
    for size, ratio in product(sizes, (0, 0.8)):
        if size <= 1000:
            problems = [
                (nested(size, seed), None, LAMBDA1, ratio * LAMBDA1) for seed in instances(size)[:3]
            ]
            peers = {name: (one_by_one(PEERS[name][0]), [None]) for name in LARS}
            report((f"13 α, λ2/λ1 = {ratio}", size), *race(problems, sweep_rows, peers, cap))


def nested(size, seed):
    H, y = thesis_problem(size, 0.8, seed)
    counts = [round(alpha * size) for alpha in np.linspace(0.2, 0.8, 13)]
    return [(H[:m] * np.sqrt(len(y) / m), y[:m] * np.sqrt(len(y) / m)) for m in counts]


def sweep_rows(problems, _, lambda1, lambda2):
    solver, objective = Solver("auto"), Objective(lambda1, lambda2)
    return np.array([solver.solve(Data(H, y), objective).x for H, y in problems])


def one_by_one(prepare):
    """No peer has a path mode in α."""

    def prepare_all(problems, _, *settings):
        calls = [prepare(H, y, *settings) for H, y in problems]
        return lambda: np.array([call() for call in calls])

    return prepare_all


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["cells", "untuned"])
    parser.add_argument("--sizes", nargs="+", type=int, default=argparse.SUPPRESS)
    parser.add_argument("--cap", type=float, default=4)
    options = vars(parser.parse_args())
    parts = {part.__name__: part for part in (cells, untuned, small, penalties, sweeps)}
    warm_up()
    for weight in (1e-6, 0.5):
        solve(*thesis_problem(200, 0.45, 0), weight, 0.0, sc.L1(lower=0))
    for name in options.pop("parts"):
        parts[name](**options)
