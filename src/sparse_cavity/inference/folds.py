"""Cross-validation: refit without some rows, and predict them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sparse_cavity.designs.dense import Dense
from sparse_cavity.inference.compression import centred, triangular_factor, triangulate
from sparse_cavity.inference.regression import Regression
from sparse_cavity.model.arguments import Array, Indices

Split = tuple[Indices, Indices]
"""The rows to fit, and the rows to predict."""

_TALL = 2  # held-out rows per column, from which a fold is cheaper as its triangular factor


def random_splits(rows: int, folds: int, seed: int) -> list[Split]:
    """The rows dealt at random into `folds` parts, each held out once."""
    fold = np.random.default_rng(seed).permutation(rows) % folds
    return [(np.flatnonzero(fold != at), np.flatnonzero(fold == at)) for at in range(folds)]


class Folds:
    """The held-out errors of a `problem` over `splits`. A tall table is read only once."""

    def __init__(self, problem: Regression, splits: Sequence[Split]) -> None:
        self._problem, self._splits = problem, splits
        rows, size = problem.design.shape
        weights = np.ones(rows) if problem.weights is None else problem.weights
        if not splits or not all(weights[part].any() for split in splits for part in split):
            raise ValueError("each fold needs rows with some weight, both to fit and to predict")
        tall = problem.design.dense is not None and rows >= _TALL * len(splits) * (size + 2)
        self._factors = []
        if tall and _is_partition(splits, rows):
            self._factors = [triangular_factor(problem, test) for _, test in splits]

    def errors(self, lambda1: Array, lambda2: Array) -> Array:
        """The mean squared error, with a row for each split and a column for each penalty.

        Each fit has σ² equal to its number of rows, so that a penalty is one for each row.
        """
        score = self._from_factors if self._factors else self._from_rows
        return np.array([score(at, lambda1, lambda2) for at in range(len(self._splits))])

    def _from_rows(self, at: int, lambda1: Array, lambda2: Array) -> Array:
        train, test = (self._problem.take_rows(rows) for rows in self._splits[at])
        path = train.path(lambda1, lambda2, train.total_weight)
        residuals = test.design @ path.x.T + path.intercept - test.y[:, None]
        return np.average(residuals**2, axis=0, weights=test.weights)

    def _from_factors(self, at: int, lambda1: Array, lambda2: Array) -> Array:
        others, test = self._factors[:at] + self._factors[at + 1 :], self._factors[at]
        factor = triangulate(np.vstack(others))
        table, means = factor[:, 1:], np.zeros(factor.shape[1] - 1)
        if self._problem.intercept:
            table, means = centred(factor)
        # With the mean squares of the rows that it stands for, it is standardised as they would be.
        table = table * (np.sqrt(len(table)) / abs(factor[0, 0]))
        train = replace(
            self._problem,
            design=Dense(table[:, :-1]),
            y=table[:, -1],
            intercept=False,
            weights=None,
        )
        x = train.path(lambda1, lambda2, len(table)).x
        residuals = test @ np.vstack([means[-1] - x @ means[:-1], x.T, -np.ones(len(x))])
        return np.einsum("ip,ip->p", residuals, residuals) / test[0, 0] ** 2


def _is_partition(splits: Sequence[Split], rows: int) -> bool:
    """Whether each row is held out once, and each fit takes all the others."""
    groups = [[test for _, test in splits], *splits]
    return all((np.bincount(np.concatenate(group), minlength=rows) == 1).all() for group in groups)
