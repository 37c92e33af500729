"""The Newton step at the end of gradient steps saves products, and is never taken uphill."""

import numpy as np
from scipy import fft
from scipy.sparse.linalg import LinearOperator

import sparse_cavity as sc
from sparse_cavity.model.objective import Objective
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal import gradient
from sparse_cavity.solvers.proximal.polish import polish


def test_it_saves_products_on_a_blur(monkeypatch):
    rng, size, products = np.random.default_rng(0), 2**14, []
    gains = np.exp(-2 * (np.pi * fft.rfftfreq(size)) ** 2)

    def blur(x):
        products.append(1)
        return fft.irfft(gains * fft.rfft(x), size)

    H = LinearOperator((size, size), blur, blur, dtype=float)
    y = H @ (rng.standard_normal(size) * (rng.random(size) < 0.05)) + 0.005 * rng.standard_normal(
        size
    )
    polished, fewer = sc.solve(H, y, 0.003), len(products)
    monkeypatch.setattr(gradient, "_SETTLING", 10**9)
    plain = sc.solve(H, y, 0.003)
    assert polished.route == plain.route == "gradient"
    assert fewer < 0.85 * (len(products) - fewer)
    np.testing.assert_allclose(polished.x, plain.x, atol=1e-5)


def test_a_step_across_a_kink_is_not_taken():
    # From x = 1, with the sign held, the step goes to y − λ1 = −4, where the objective is higher.
    data, objective, one = Data([[1.0]], [1.0]), Objective(5.0), np.ones(1)
    new = objective.prox(one, 0.1)
    assert polish(data, objective, one, new, one, 0.1 * one, most=5)[0] is None
    gentle = Objective(0.25)
    x, _ = polish(data, gentle, one, gentle.prox(one, 0.1), one, 0.1 * one, most=5)
    np.testing.assert_allclose(x, 0.75)
