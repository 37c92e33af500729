"""Ways to turn a Gaussian matrix into one that is hard for a solver."""

import numpy as np


def _twice(H, axis, blur=0.0):
    half = np.array_split(H, 2, axis)[0]
    return np.concatenate([half, half + blur * np.flip(half)], axis)


KINDS = {
    "gaussian": lambda H: H,
    "signs": np.sign,
    "zeros and ones": lambda H: 1.0 * (H > 0.3),
    "duplicate columns": lambda H: _twice(H, 1),
    "collinear to 1e-5": lambda H: _twice(H, 1, 1e-5),
    "collinear to 1e-10": lambda H: _twice(H, 1, 1e-10),
    "duplicate rows": lambda H: _twice(H, 0),
    "zero columns": lambda H: H * (np.arange(H.shape[1]) % 3 > 0),
    "unequal columns": lambda H: H * np.geomspace(1e-4, 1e4, H.shape[1]),
    "nonzero mean": lambda H: H + 30,
    "random walks": lambda H: H.cumsum(axis=1),
}
