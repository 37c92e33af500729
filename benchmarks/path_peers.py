"""Other solvers of a whole LASSO path, each laid out as it likes, and the race against them.

A peer takes H, y, the grid of λ1 and a tolerance, and returns a call that gives a row for each λ1.
"""

import multiprocessing
import subprocess
import tempfile
import warnings
from pathlib import Path

from harness import np, timed  # isort: skip

import celer
import spams
from sklearn import linear_model

warnings.simplefilter("ignore")

# The root mean square error in Hx at any λ1, for y of variance 1. With duplicate columns x itself
# is not unique.
ACCURACY = 1e-4
_TOLERANCES = 10.0 ** -np.arange(4, 13)
_PATIENCE = 10  # times the best so far, and a second, before a peer is stopped


def _between(knots, path, grid):
    """The path is straight between its knots, which fall."""
    place = np.interp(-grid, -knots, np.arange(len(knots)))
    below = np.minimum(place.astype(int), len(knots) - 2)
    share = (place - below)[:, None]
    return (1 - share) * path[below] + share * path[below + 1]


def spams_path(H, y, grid, _):
    H, column = np.asfortranarray(H), np.asfortranarray(y[:, None])
    options = {"lambda1": grid[-1], "numThreads": 1, "max_length_path": 10 * min(H.shape) + 20}

    def call():
        # On a tall table it is far quicker from the Gram matrix, which also gives the knots.
        if len(H) > H.shape[1]:
            gram, products = np.asfortranarray(H.T @ H), np.asfortranarray(H.T @ column)
            path = spams.lasso(column, Q=gram, q=products, return_reg_path=True, **options)[1]
        else:
            path = spams.lasso(column, D=H, return_reg_path=True, **options)[1]
        path = np.c_[np.zeros(len(path)), path[:, path.any(axis=0)]]
        slack = products - gram @ path if len(H) > H.shape[1] else H.T @ (column - H @ path)
        return _between(np.abs(slack).max(axis=0), path.T, grid)

    return call


def lars_path(H, y, grid, _):
    # Its stopping rule is absolute, so the problem is scaled to a last λ1 of M.
    scale = len(y) / grid[-1]
    options = {"alpha_min": 1, "method": "lasso", "max_iter": 10**5, "Gram": "auto"}

    def call():
        knots, _, path = linear_model.lars_path(H, scale * y, **options)
        return _between(knots * grid[-1], path.T / scale, grid)

    return call


def descent_path(H, y, grid, tolerance):
    H, options = np.asfortranarray(H), {"tol": tolerance, "max_iter": 10**6}
    return lambda: linear_model.lasso_path(H, y, alphas=grid / len(y), **options)[1].T


def celer_path(H, y, grid, tolerance):
    H = np.asfortranarray(H)
    return lambda: celer.celer_path(H, y, "lasso", alphas=grid / len(y), tol=tolerance)[1].T


_PEERS = {
    "SPAMS": (spams_path, [None]),
    "LARS": (lars_path, [None]),
    "scikit-learn": (descent_path, _TOLERANCES),
    "celer": (celer_path, _TOLERANCES),
}


def _report(prepare, tolerances, H, y, grid, answer, pipe):
    for tolerance in tolerances:
        seconds, x = timed(prepare(H, y, grid, tolerance))
        if (H @ (x - answer).T).std(axis=0).max() <= ACCURACY:
            return pipe.send(seconds)
    return pipe.send(np.inf)


def peer_times(H, y, grid, answer, ours):
    """Each peer's seconds: infinite if it is wrong, or far behind the best of us and them."""
    times = {}
    for name, peer in _PEERS.items():
        receiver, sender = multiprocessing.Pipe(duplex=False)
        arguments = *peer, H, y, grid, answer, sender
        child = multiprocessing.get_context("fork").Process(target=_report, args=arguments)
        child.start()
        cap = 1 + _PATIENCE * min(times.values(), default=np.inf)
        times[name] = receiver.recv() if receiver.poll(min(cap, 2 + 50 * ours)) else np.inf
        child.kill()
        child.join()
    return times


def adelie_times(problems):
    """adelie's seconds on each of `problems`: for each name, H, y, grid, answer and cap."""
    with tempfile.TemporaryDirectory() as folder:
        for name, problem in problems.items():
            np.savez(Path(folder, name), accuracy=ACCURACY, **problem)
        command = ["uv", "run", "--script", Path(__file__).with_name("adelie_path.py"), folder]
        lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {name: float(seconds) for name, seconds in map(str.split, lines.splitlines())}
