"""One set of identities over every penalty, and the refusal of inconsistent ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PENALTIES, Berhu, decades, from_prox_alone

import sparse_cavity as sc
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import require_penalty

every_penalty = pytest.mark.parametrize(
    "penalty", [*PENALTIES, sc.Lp(1.01), sc.L1(0, 0.5, 2), sc.L1(upper=-1)], ids=repr
)
W = np.random.default_rng(0).normal(0, 2, 200)


@every_penalty
@settings(max_examples=10)
@given(step=decades(-2, 1), lambda1=st.sampled_from([0, 0.3, 2]), lambda2=st.sampled_from([0, 0.7]))
def test_the_proximal_map_minimises(penalty, step, lambda1, lambda2):
    objective = Objective(lambda1, lambda2, penalty=penalty)
    x = objective.prox(W, step)
    rivals = x + np.array([0, -1, -1e-2, -1e-4, 1e-4, 1e-2, 1])[:, None]
    costs = (rivals - W) ** 2 / 2 + step * objective.value(rivals)
    assert (costs[0] < costs[1:]).all()


@every_penalty
def test_the_slope_is_the_derivative_of_the_map(penalty):
    objective = Objective(0.8, 0.3, penalty=penalty)
    quotient = (objective.prox(W + 1e-7, 0.6) - objective.prox(W - 1e-7, 0.6)) / 2e-7
    np.testing.assert_allclose(objective.slope(W, 0.6), quotient, atol=1e-6)
    np.testing.assert_allclose(
        from_prox_alone(penalty).slope(W, 0.6), penalty.slope(W, 0.6), atol=1e-6
    )


@every_penalty
@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("lambda1", [0, 0.4])
def test_the_distance_vanishes_only_on_the_subdifferential(penalty, bare, lambda1):
    objective = Objective(lambda1, 0.2, penalty=from_prox_alone(penalty) if bare else penalty)
    x = objective.prox(W, 0.5)
    gradient, moving = (W - x) / 0.5, objective.slope(W, 0.5) > 0.3
    assert objective.subdiff_distance(x, gradient).max() < 1e-9
    np.testing.assert_allclose(
        objective.subdiff_distance(x, gradient + 1e-3)[moving], 1e-3, rtol=0.02
    )


@every_penalty
def test_the_subdifferential_follows_from_the_map(penalty):
    x = penalty.prox(W, 1.0)
    least, greatest = penalty.subdifferential(x)
    assert ((least - 1e-8 <= W - x) & (W - x <= greatest + 1e-8))[x != 0].all()
    x = x[np.abs(x) > 1e-3]
    np.testing.assert_allclose(
        from_prox_alone(penalty).subdifferential(x), penalty.subdifferential(x), atol=1e-8
    )


@pytest.mark.parametrize(
    ("penalty", "x", "g"),
    [
        (Berhu(), [-1, 0, 0, 1], [-1, -1, 1, 1]),
        (sc.L1(0.5, -0.4, 120), [-0.4, 0, 0, 120], [-0.5, -0.5, 0.5, 0.5]),
        (sc.Huber(1e-3), [-1e-3, 1e-3], [-1, 1]),
        (sc.L1(lower=0.5), [0.5], [1]),
        (sc.Lp(2), [], []),
    ],
)
def test_corners_are_found_from_the_map(penalty, x, g):
    np.testing.assert_allclose(from_prox_alone(penalty).corners(), [x, g], rtol=1e-9)


def soft(w, step):
    return w - np.clip(w, -step, step)


@pytest.mark.parametrize(
    ("value", "prox", "reason"),
    [
        (lambda x: 1.0 * (x != 0), lambda w, t: w * (w**2 > 2 * t), "not.*convex.*faster"),
        (np.abs, lambda w, t: -soft(w, t), "not.*convex.*falls"),
        (np.abs, lambda w, t: soft(w, 1.01 * t), "disagrees with value"),
        (np.abs, lambda w, t: soft(w, 0.99 * t), "disagrees with value"),
        (np.abs, lambda w, t: soft(w, 1), "disagrees with value"),
        (np.square, lambda w, t: w / (1 + t), "disagrees with value"),
        (np.abs, lambda w, t: np.maximum(w - t, 0), "value must be inf"),
        (lambda x: np.where(x < 0, np.inf, x), soft, "where value is inf"),
        (lambda x: np.abs(x).sum(), soft, "one real number for each entry"),
        (np.abs, lambda w, t: max(w - t, 0), "must take arrays"),
        (np.abs, lambda w, t: w * np.nan, "must be finite"),
        (np.abs, lambda w, t: np.subtract(w, np.clip(w, -t, t), out=w), "must not write"),
    ],
)
def test_an_inconsistent_penalty_is_refused_with_the_reason(value, prox, reason):
    mine = type("Mine", (sc.Penalty,), {"value": staticmethod(value), "prox": staticmethod(prox)})
    with pytest.raises(ValueError, match=reason):
        require_penalty(mine())


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: sc.L1(lower=[0, 2], upper=1), "infeasible.*index 1"),
        (lambda: sc.L1(weights=[1, 2], lower=[0, 0, 0]), "same length"),
        (lambda: sc.L1(weights=-1), "weights must be zero or positive"),
        (lambda: sc.L1(lower=np.nan), "lower must be"),
        (lambda: sc.L1([1, 2]).arrays(3), "for 2 variables, but there are 3"),
        (lambda: sc.Lp(0.5), "not convex"),
        (lambda: sc.Huber(0), "width must be positive"),
        (lambda: Objective(1, penalty=type("Mine", (sc.L1,), {})()), "from Penalty itself"),
        (lambda: Objective(1, penalty="l1"), "penalty must be"),
    ],
)
def test_bad_parameters_are_named(build, reason):
    with pytest.raises(ValueError, match=reason):
        build()
