"""The susceptibility against finite differences of the minimiser."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from support import PENALTIES, instance

import sparse_cavity as sc
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers import response


class Pushed(sc.Penalty):
    """U(x) − force·x."""

    def __init__(self, inner, force):
        self.inner, self.force = inner, force

    def parts(self, x):
        """The check of convexity passes arrays of another length."""
        return (self.inner, self.force) if x.shape == self.force.shape else (sc.L1(), 0)

    def value(self, x):
        inner, force = self.parts(x)
        return inner.value(x) - force * x

    def prox(self, w, step):
        inner, force = self.parts(w)
        return inner.prox(w + step * force, step)


@pytest.mark.parametrize("penalty", [*PENALTIES, sc.L1(np.arange(10) % 3)], ids=repr)
@pytest.mark.parametrize(("lambda2", "sigma2"), [(0, 2), (0.1, 0)])
def test_each_site_responds_to_a_force_as_predicted(penalty, lambda2, sigma2):
    H, _, _ = instance(np.random.default_rng(3), 6, 10, 3)
    y, weights, force = H @ np.linspace(0, 1, 10) ** 3, (0.05, lambda2, sigma2), 1e-3
    x = sc.solve(H, y, *weights, penalty=penalty).x
    moved = np.zeros(10)
    for site, push in enumerate(force * np.eye(10)):
        ends = [sc.solve(H, y, *weights, penalty=Pushed(penalty, s * push)).x for s in (1, -1)]
        moved[site] = (ends[0] - ends[1])[site] / (2 * 0.05 * force)
    sites = sc.susceptibility(H, x, *weights, penalty=penalty, per_site=True)
    np.testing.assert_allclose(sites, moved, rtol=0.01, atol=0.01)
    for form in (np.asarray, sparse.csr_array, aslinearoperator):
        chi = sc.susceptibility(form(H), x, *weights, penalty=penalty)
        assert chi == pytest.approx(sites.mean(), rel=1e-5, abs=1e-9)


def test_huber_tends_to_l1():
    H, y, _ = instance(np.random.default_rng(4), 60, 100, 10, noise_var=0.01)
    chis = [
        sc.susceptibility(H, sc.solve(H, y, 0.1, penalty=penalty).x, 0.1, penalty=penalty)
        for penalty in (sc.L1(), sc.Huber(0.3), sc.Huber(1e-6))
    ]
    assert chis[2] == pytest.approx(chis[0], rel=1e-3)
    assert chis[1] != pytest.approx(chis[0], rel=0.1)


def test_only_duplicate_columns_respond_without_bound_whatever_the_units():
    H = np.diag([1e8, 1.0, 1.0, 1.0])[:, [0, 1, 2, 2]]
    sites = sc.susceptibility(H, np.ones(4), 0.1, per_site=True)
    np.testing.assert_allclose(sites, [1e-16, 1, np.inf, np.inf])
    assert sc.susceptibility(H, [1, 1, 1, 0], 0.1) == pytest.approx(0.5)


@pytest.mark.parametrize(
    "objective",
    [
        Objective(0.1),
        Objective(1, 1, 0),
        Objective(0.1, 0, 2, sc.Lp(1.5)),
        Objective(0.1, 0, 2, sc.Huber(0.1)),
    ],
    ids=repr,
)
def test_probes_agree_with_the_exact_trace(objective, monkeypatch):
    H, y, _ = instance(np.random.default_rng(5), 200, 400, 90, noise_var=0.01)
    weights = objective.lambda1, objective.lambda2, objective.sigma2
    x = sc.solve(H, y, *weights, penalty=objective.penalty).x
    monkeypatch.setattr(response, "_LARGEST_EXACT", 10)
    exact, estimate = (response.respond(form, x, objective) for form in (H, aslinearoperator(H)))
    assert estimate.chi != exact.chi
    assert estimate == pytest.approx(exact, rel=0.06)  # three standard errors of 64 probes
