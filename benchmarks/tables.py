"""Accuracy and speed on real tables.

    python benchmarks/tables.py [PART ...] [--most N]

`path` and `estimator` are timings, and run by default. `choice`, `cavity`, `coverage`, `gaussian`
and `convergence` measure accuracy. `--most` takes only the first N tables.
"""

import argparse
import warnings
from itertools import islice

from harness import geometric_mean, np, show, show_header, timed  # isort: skip

from real_tables import designs, regressions, standardised
from sklearn import linear_model
from sklearn.model_selection import KFold, ShuffleSplit

import sparse_cavity as sc
from sparse_cavity import estimators

DESIGNS = 300


def path(most):
    """A 100-point path on the automatic grid, against the fastest peer that is right."""
    from path_peers import adelie_times, peer_times

    problems, ours, theirs = {}, {}, {}
    for name, *table in islice(regressions(), most):
        H, y = standardised(*table)
        H = np.ascontiguousarray(H)  # like each peer, we get the layout that we like, untimed
        grid = sc.solve_path(H, y).lambda1
        ours[name], answer = timed(lambda H=H, y=y, grid=grid: sc.solve_path(H, y, grid).x)
        theirs[name] = peer_times(H, y, grid, answer, ours[name])
        cap = min(*theirs[name].values(), 50 * ours[name])
        problems[name] = {"H": H, "y": y, "grid": grid, "answer": answer, "cap": cap}
    for name, seconds in adelie_times(problems).items():
        theirs[name]["adelie"] = seconds
    show_header("Table", "M × N", "Ours, ms", "Fastest correct peer", "Its ms", "Ratio")
    ratios = []
    for name, times in theirs.items():
        peer, shape = min(times, key=times.get), "{} × {}".format(*problems[name]["H"].shape)
        cells = "none in time", "", ""
        if np.isfinite(times[peer]):
            ratios.append(times[peer] / ours[name])
            cells = peer, f"{1e3 * times[peer]:.3g}", f"{ratios[-1]:.1f}"
        show(name, shape, f"{1e3 * ours[name]:.3g}", *cells)
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


def estimator(most):
    """`LassoCV` against scikit-learn's, both at their defaults, on standardised columns."""
    show_header("Table", "Ours, ms", "scikit-learn, ms", "Ratio", "Our alpha over its")
    ratios = []
    for name, *table in islice(regressions(), most):
        H, y = standardised(*table)
        estimators.LassoCV().fit(H, y)
        (ours, mine), (theirs, other) = (
            timed(lambda kind=kind, H=H, y=y: kind().fit(H, y), budget=0.3)
            for kind in (estimators.LassoCV, linear_model.LassoCV)
        )
        ratios.append(theirs / ours)
        cells = f"{ratios[-1]:.1f}", f"{mine.alpha_ / other.alpha_:.2f}"
        show(name, f"{1e3 * ours:.1f}", f"{1e3 * theirs:.0f}", *cells)
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


def _ten_fold(H, y, seed):
    """Plain 10-fold cross-validation on a fixed grid, with other folds than ours."""
    grid = np.abs((y - y.mean()) @ H).max() / len(y) * np.geomspace(1, 1e-5, 76)
    errors = 0
    for fit, held in KFold(10, shuffle=True, random_state=seed).split(H):
        found = sc.solve_path(H[fit], y[fit], grid, sigma2=len(fit), intercept=True)
        errors += np.sum((H[held] @ found.x.T + found.intercept - y[held, None]) ** 2, axis=0)
    return sc.solve(H, y, grid[errors.argmin()], sigma2=len(y), intercept=True)


def choice(most):
    """The held-out error of the default `choose_lambda`, over random splits of 80% and 20%."""
    show_header("Table", "M × N", "Splits", "Error over 10-fold's", "Estimate over error")
    ratios, claims = [], []
    for name, H, y in islice(regressions(), most):
        # On small tables a few outlying rows decide the mean, so it takes many splits to settle.
        splits, results = 200 if len(y) < 160 else 30 if len(y) < 1000 else 10, []
        for seed, (fit, held) in enumerate(
            ShuffleSplit(splits, test_size=0.2, random_state=0).split(H)
        ):
            spreads = H[fit].std(axis=0)
            scaled = H / np.where(spreads > 1e-9, spreads, 1)
            ours, plain = (
                sc.choose_lambda(scaled[fit], y[fit]),
                _ten_fold(scaled[fit], y[fit], seed),
            )
            errors = (y[held] - each.intercept - scaled[held] @ each.x for each in (ours, plain))
            results.append([*(np.mean(error**2) for error in errors), ours.prediction_error])
        error, rival, claimed = np.mean(results, axis=0)
        ratios.append(error / rival)
        claims.append(claimed / error)
        show(name, "{} × {}".format(*H.shape), splits, f"{ratios[-1]:.3f}", f"{claims[-1]:.2f}")
    print(f"\nRatio of errors: geometric mean {geometric_mean(ratios):.3f}, most {max(ratios):.3f}")
    print(f"The estimate is off by {np.mean(np.abs(np.subtract(claims, 1))):.0%} on average")


def cavity(_, repeats=40):
    """`choose_lambda` on Gaussian matrices, where the true error is known, against 10 folds."""
    show_header("M × N, K", "Cavity used", "Error over 10-fold's", "Estimate over error")
    rng = np.random.default_rng(0)
    for rows, size, nonzeros in (100, 200, 10), (100, 400, 25), (200, 400, 20), (400, 200, 60):
        results = []
        for _ in range(repeats):
            H = rng.standard_normal((rows, size)) / np.sqrt(rows)
            signal = rng.standard_normal(size) * (np.arange(size) < nonzeros)
            y = H @ signal + 0.2 * rng.standard_normal(rows)
            ours, rival = sc.choose_lambda(H, y), sc.choose_lambda(H, y, folds=10)
            errors = (0.2**2 + np.sum((each.x - signal) ** 2) / rows for each in (ours, rival))
            results.append([ours.method == "cavity", *errors, ours.prediction_error])
        used, error, other, claimed = np.mean(results, axis=0)
        cells = f"{used:.0%}", f"{error / other:.3f}", f"{claimed / error:.2f}"
        show(f"{rows} × {size}, {nonzeros}", *cells)


def _coverages(H, signal, offset, noise, depths, repeats, rng):
    """Each coefficient's coverage over fresh noise, with λ1/λ_max cycling through `depths`."""
    hits, centred = [], H - H.mean(axis=0)
    for depth in np.resize(depths, repeats):
        y = H @ signal + offset + noise * rng.standard_normal(len(H))
        found = sc.debias(H, y, depth * np.abs(y @ centred).max())
        hits.append((found.lower <= signal) & (signal <= found.upper))
    return np.mean(hits, axis=0)[np.isfinite(found.standard_error)], found.method


def coverage(most, repeats=400):
    """95% intervals on raw real designs, with three planted coefficients and an intercept."""
    rng, found, refused, methods = np.random.default_rng(0), [], 0, []
    for _, H in designs(most or DESIGNS):
        signal = (rng.permutation(H.shape[1]) < 3) / H.std(axis=0)
        try:
            rates, method = _coverages(H, signal, 1.0, 1.0, [0.9, 0.3, 0.1, 0.01], repeats, rng)
        except ValueError:
            refused += 1
            continue
        found += list(rates)
        methods.append(method)
    show_header("Least squares", "Cavity", "Refused", "Coefficients", "Mean", "S.d.", "Least")
    counts = methods.count("least squares"), methods.count("cavity"), refused, len(found)
    show(*counts, *(f"{statistic(found):.4f}" for statistic in (np.mean, np.std, np.min)))
    print(f"\nBinomial scatter alone gives an s.d. of {np.sqrt(0.95 * 0.05 / repeats):.4f}")


def gaussian(_, repeats=1000):
    """The cavity intervals for a fixed Gaussian H with 300 columns, over the noise alone."""
    show_header("M", "Nonzeros", "Over the noise", "λ1/λ_max", "Mean", "Least", "Below 90%")
    rng = np.random.default_rng(0)
    for rows, nonzeros, strength in (200, 10, 10), (200, 10, 3), (200, 30, 2), (100, 5, 3):
        H, signal = rng.standard_normal((rows, 300)) / np.sqrt(rows), np.zeros(300)
        signal[:nonzeros] = 0.1 * strength * rng.choice([-1, 1], nonzeros)
        for depth in (0.3, 0.9):
            rates, _ = _coverages(H, signal, 0.0, 0.1, [depth], repeats, rng)
            cells = f"{rates.mean():.3f}", f"{rates.min():.3f}", np.sum(rates < 0.9)
            show(rows, nonzeros, strength, depth, *cells)


def convergence(most):
    """Whole paths down to 1e-6·λ_max, predicting each design's last column from the others."""
    paths, failures = 0, []
    for name, table in designs(most or DESIGNS):
        for scale in (False, True):
            model = {"intercept": True, "standardize": scale}
            H, y = table[:, :-1], table[:, -1]
            centred = H - H.mean(axis=0)
            top = np.abs((y - y.mean()) @ (centred / (H.std(axis=0) if scale else 1))).max()
            paths += 1
            try:
                sc.solve_path(H, y, top * np.geomspace(1, 1e-6, 100), **model)
            except sc.ConvergenceError:
                failures.append(name + " (standardised)" * scale)
    show_header("Paths, raw and standardised", "Failures", "Which")
    show(paths, len(failures), ", ".join(failures))


PARTS = {
    part.__name__: part
    for part in (path, estimator, choice, cavity, coverage, gaussian, convergence)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["path", "estimator"], metavar="PART")
    parser.add_argument("--most", type=int)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # scikit-learn's descent often stops before it has converged
    for name in arguments.parts:
        print(f"\n## {name}\n\n{PARTS[name].__doc__}")
        PARTS[name](arguments.most)
