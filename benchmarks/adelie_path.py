# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = ["adelie"]
# ///
"""Time adelie's LASSO path. It pins an old NumPy, so tables.py runs it by `uv run --script`.

The argument is a folder of problems. For each it prints the name and the seconds at the loosest
tolerance that is accurate enough, or inf.
"""

import sys
from pathlib import Path

from harness import np, timed  # isort: skip

import adelie


def seconds(H, y, grid, answer, accuracy, cap):
    options = {"lmda_path": grid / len(y), "intercept": False, "early_exit": False}
    H, model = np.asfortranarray(H), adelie.glm.gaussian(y)
    for tolerance in 10.0 ** -np.arange(7, 17):
        time, state = timed(
            lambda tol=tolerance: adelie.grpnet(H, model, tol=tol, progress_bar=False, **options)
        )
        x = state.betas.toarray()
        if x.shape == answer.shape and (H @ (x - answer).T).std(axis=0).max() <= accuracy:
            return time
        if time > cap:
            break
    return np.inf


for file in Path(sys.argv[1]).glob("*.npz"):
    print(file.stem, seconds(**np.load(file)), flush=True)
