"""The same checks over every penalty, against solvers that share no code with ours."""

import numpy as np
import pytest
from scipy import optimize, sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.datasets import load_breast_cancer
from support import PENALTIES, Hinge, instance

import sparse_cavity as sc
from sparse_cavity.designs.convert import as_design
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.certificate import certify
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal import gathered

every_penalty = pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
FORMS = [np.asarray, sparse.csr_array, aslinearoperator]


def by_values_alone(H, y, penalty, lambda1, lambda2):
    """Coordinate descent by searches on a shrinking grid. It never calls the proximal map."""
    x, offsets = np.zeros(H.shape[1]), np.linspace(-1, 1, 41)
    for width in np.geomspace(3, 1e-7, 120):
        for j, column in enumerate(H.T):
            steps = width * offsets
            misfits = np.sum((y - H @ x - steps[:, None] * column) ** 2, axis=1)
            values = lambda1 * penalty.value(x[j] + steps) + lambda2 * (x[j] + steps) ** 2 / 2
            x[j] += steps[np.argmin(misfits / 2 + values)]
    return x


@every_penalty
def test_every_route_agrees_with_a_search_over_values(penalty, monkeypatch):
    monkeypatch.setattr(gathered, "_MOST_COLUMNS", 0)
    H, y, _ = instance(np.random.default_rng(1), 24, 8, 5, noise_var=0.05)
    orthogonal = np.linalg.qr(H[:8])[0][:6]
    for matrix, target in [(H, 2 * y), (orthogonal, 5 * y[:6])]:
        expected = by_values_alone(matrix, target, penalty, 0.2, 0.3)
        for form in FORMS:
            x = sc.solve(form(matrix), target, 0.2, 0.3, penalty=penalty).x
            np.testing.assert_allclose(x, expected, atol=1e-5)


@every_penalty
@pytest.mark.parametrize("sigma2", [0, 1])
@pytest.mark.parametrize("unit", [1, 1e-9])
@pytest.mark.parametrize("form", [np.asarray, aslinearoperator])
def test_the_certificate_rejects_a_perturbed_answer(penalty, sigma2, unit, form):
    H, _, x0 = instance(np.random.default_rng(2), 12, 30, 14)
    y = unit * H @ np.minimum(np.abs(x0), 1)
    power = 2 if isinstance(penalty, sc.Huber) else getattr(penalty, "p", 1)  # of U near zero
    objective = Objective(0.05 * unit ** (2 - power), 0, sigma2, penalty)
    answer = sc.solve(H, y, objective.lambda1, 0, sigma2, penalty=penalty)
    data, size = Data(form(H), y), np.abs(answer.x).max()
    assert certify(data, objective, answer.x, answer.dual).passed
    unseen = 1e-3 * size * np.linalg.svd(H)[2][-1]  # keeps feasibility, so stationarity must notice
    for x in (answer.x + unseen, answer.x - unseen, answer.x * (1 + 1e-9), answer.x * np.nan):
        assert not certify(data, objective, x, answer.dual).passed
    assert not certify(data, objective, answer.x, answer.dual * 1.0001).stationary


def test_the_compiled_check_of_l1_is_its_subdifferential():
    rng = np.random.default_rng(3)
    for _ in range(200):
        lower, x = rng.choice([-np.inf, -1, 0, 1]), rng.choice([-2.0, -1, 0, 1, 2], 1)
        penalty = sc.L1(2, lower, max(lower, rng.choice([-1, 0, 1, np.inf])))
        objective, dual = Objective(0.5, 0.25, 1, penalty), rng.normal(0, 2, 1)
        check = certify(Data(as_design([[1.0]]), x + dual), objective, x, dual)
        assert check.residual == pytest.approx(objective.subdiff_distance(x, dual)[0])


@pytest.mark.parametrize("form", FORMS)
def test_a_piecewise_linear_penalty_under_the_constraint_agrees_with_highs(form):
    H, y, _ = instance(np.random.default_rng(4), 20, 50, 12)
    parts = optimize.linprog(np.repeat([1, 0.3], 50), A_eq=np.hstack([H, -H]), b_eq=y).x
    x = sc.solve(form(H), y, 1, sigma2=0, penalty=Hinge()).x
    np.testing.assert_allclose(x, parts[:50] - parts[50:], atol=1e-7)


@pytest.mark.parametrize("penalty", [*PENALTIES[3:], sc.Lp(1.02), sc.Huber(1e-6)], ids=repr)
@pytest.mark.parametrize("rows", [20, 569])
@pytest.mark.parametrize("depth", [1e-3, 1e-7])
def test_an_ill_conditioned_real_table(penalty, rows, depth):
    H, y = (part[:rows].astype(float) for part in load_breast_cancer(return_X_y=True))
    assert np.linalg.cond(H) > 1e5
    lambda1 = depth * np.abs(y @ H).max()
    x = sc.solve(H, y, lambda1, penalty=penalty).x
    moves = np.random.default_rng(0).standard_normal((300, 30)) / np.linalg.norm(H, axis=0)
    moves *= np.geomspace(1e-6, 1, 300)[:, None] * (
        np.random.default_rng(1).random((300, 30)) < 0.2
    )
    rivals = np.vstack([x, x + moves])
    costs = np.sum((y - rivals @ H.T) ** 2, axis=1) / 2 + lambda1 * penalty.value(rivals).sum(
        axis=1
    )
    assert costs[0] <= costs.min() * (1 + 1e-9)


def test_weights_of_the_wrong_length_are_refused():
    for call in (sc.solve, sc.solve_path):
        with pytest.raises(ValueError, match="for 2 variables, but there are 3"):
            call(np.eye(3), np.ones(3), 0.1 if call is sc.solve else [0.1], penalty=sc.L1([1, 1]))
