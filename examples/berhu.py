"""A penalty of your own. In a study: `penalty: {path: examples/berhu.py, options: {knee: 2}}`."""

import numpy as np

import sparse_cavity as sc


class Berhu(sc.Penalty):
    """|x| up to the knee, and a parabola beyond it."""

    def __init__(self, knee=1.0):
        self.knee = knee

    def value(self, x):
        return np.abs(x) + np.maximum(np.abs(x) - self.knee, 0) ** 2 / (2 * self.knee)

    def prox(self, w, step):
        soft = np.maximum(np.abs(w) - step, 0)
        return np.sign(w) * np.minimum(soft, np.abs(w) / (1 + step / self.knee))
