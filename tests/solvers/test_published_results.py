"""Results of R's lars and glmnet, and of scikit-learn and HiGHS."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import ElasticNet
from support import instance

import sparse_cavity as sc
from sparse_cavity.model.methods import METHODS

# From scikit-learn's test_least_angle.py (BSD-3-Clause). Columns: y, then H.
LARS_DATA = [
    (-6.45006793, 0.47299829, 0.08239882, 0.30114139, -0.01460346, -0.69363927),
    (-3.51251449, 0.0, 0.85784863, -0.07501577, -0.1015233, 0.06754067),
    (-8.52445396, 0.0, 0.0, 0.80895216, 0.0407278, 0.18064514),
    (6.12277822, 0.0, 0.0, 0.0, 0.80338378, -0.0803561),
    (-19.42109366, 0.0, 0.0, 0.0, 0.0, 0.40427291),
]
# The knots of R's lars, at which variables leave and come back. Columns: λ, then x.
LARS_PATH = [
    (8.5747638867, 0, 0, 0, 0, 0),
    (5.8891507201, 0, 0, -3.5773970883, 0, 0),
    (5.1269245588, 0, 0, -4.7027953559, 0, -1.2184225999),
    (3.6223670272, 0, 0, -7.0167486214, 2.2315584366, -3.457726183),
    (3.2481734541, 0, -0.47662425678, -7.6148984719, 2.7232675145, -4.0213045221),
    (0.16323424108, -79.810362809, 0, -0.33693839136, 2.8115497864, -45.827461592),
    (0.018794615113, -83.528788733, 0, 0, 2.8137669761, -47.776608869),
    (0.0073678427696, -83.777653739, 0, 0, 2.8174624689, -47.911561611),
    (0.0071639338432, -83.784156933, 0, 0.0012133706009, 2.8173681787, -47.914845923),
    (3.7809618636e-15, -84.033390592, 0.02521975101, 0.048162321585, 2.8162210906, -48.039562334),
]
# From statsmodels' regression test results (BSD-3-Clause). The standardised data enter only through
# their correlations: y, then five predictors, over 100 samples.
GLMNET_CORRELATIONS = [
    (1.0000000000, -0.0115842319, -0.5777392033, 0.4079816374, -0.0565088749, 0.4638821784),
    (-0.0115842319, 1.0000000000, 0.0167325153, 0.0406708761, -0.1100197000, -0.0042426076),
    (-0.5777392033, 0.0167325153, 1.0000000000, 0.0447507042, 0.0583275146, -0.0785860205),
    (0.4079816374, 0.0406708761, 0.0447507042, 1.0000000000, -0.0312965142, -0.1197143443),
    (-0.0565088749, -0.1100197000, 0.0583275146, -0.0312965142, 1.0000000000, -0.0691949219),
    (0.4638821784, -0.0042426076, -0.0785860205, -0.1197143443, -0.0691949219, 1.0000000000),
]
# Columns: glmnet's alpha, its lambda, then x for the first three or all five predictors.
GLMNET_RESULTS = [
    (0, 38.51677, -0.0002931891, -0.01441805, 0.01019003),
    (0, 5.991962, -0.00177573, -0.08193033, 0.05812813),
    (0, 0.9321552, -0.007886374, -0.3017527, 0.2167204),
    (0.5, 0.2143504, 0, -0.4350311, 0.2878706),
    (0.5, 0.07019009, 0, -0.540186, 0.3830582),
    (0.5, 0.02298409, -0.007207869, -0.5779581, 0.417658),
    (1, 0.1176247, 0, -0.4728138, 0.3103276),
    (1, 0.03851677, 0, -0.5564642, 0.393978),
    (1, 0.01384221, -0.004948496, -0.5824816, 0.4202673),
    (0, 38.51677, -0.0002957436, -0.01439344, 0.01022347, -0.001361073, 0.01156754),
    (0, 5.991962, -0.001844459, -0.08115691, 0.05920275, -0.006436703, 0.06552873),
    (0, 0.9321552, -0.008226096, -0.2921193, 0.2311589, -0.008479325, 0.2404427),
    (0.5, 0.2143504, 0, -0.4132961, 0.3222149, 0, 0.3262246),
    (0.5, 0.0639546, 0, -0.5145012, 0.4359585, 0, 0.4294001),
    (0.5, 0.02094225, -0.00787628, -0.5466386, 0.4728884, 0.0106367, 0.4627422),
    (1, 0.1176247, 0, -0.4469856, 0.3513112, 0, 0.3519996),
    (1, 0.03851677, 0, -0.5243974, 0.4448608, 0, 0.4370223),
    (1, 0.01261251, -0.00600524, -0.5501652, 0.4761259, 0.009292623, 0.4655236),
]


@pytest.mark.parametrize("method", METHODS)
def test_lars_path(method):
    data, path = np.array(LARS_DATA), np.array(LARS_PATH)
    H, y, lambdas = data[:, 1:], data[:, 0], np.append(path[:, 0], 0)
    expected = np.vstack([path[:, 1:], path[-1, 1:]])
    one_by_one = [sc.solve(H, y, weight, method=method).x for weight in lambdas]
    np.testing.assert_allclose(one_by_one, expected, atol=1e-5)
    np.testing.assert_allclose(sc.solve_path(H, y, lambdas, method=method).x, one_by_one, atol=1e-9)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("row", GLMNET_RESULTS)
def test_glmnet_conversion(row, method):
    alpha, weight, *expected = row
    noise = np.random.default_rng(0).standard_normal((100, 6))
    centred_basis, _ = np.linalg.qr(noise - noise.mean(axis=0))
    data = np.sqrt(99) * centred_basis @ np.linalg.cholesky(GLMNET_CORRELATIONS).T
    H, y = data[:, 1 : 1 + len(expected)], data[:, 0]
    x = sc.solve(H, y, **sc.from_glmnet(weight, alpha, y), method=method).x
    np.testing.assert_allclose(x, expected, atol=5e-6)  # glmnet's own accuracy


@pytest.mark.parametrize("l1_ratio", [1.0, 0.6])
@pytest.mark.parametrize("rows", [40, 150])
def test_sklearn_conversion(rows, l1_ratio):
    H, y, _ = instance(np.random.default_rng(rows), rows, 80, 10, noise_var=0.01)
    theirs = ElasticNet(1e-3, l1_ratio=l1_ratio, fit_intercept=False, tol=1e-13, max_iter=10**6)
    ours = sc.solve(H, y, **sc.from_sklearn(1e-3, l1_ratio, rows))
    np.testing.assert_allclose(ours.x, theirs.fit(H, y).coef_, atol=1e-9)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rows", [30, 45, 70])
def test_constraint_against_highs(rows, method):
    H, y, _ = instance(np.random.default_rng(rows), rows, 100, 15)
    parts = linprog(np.ones(200), A_eq=np.hstack([H, -H]), b_eq=y).x
    x = sc.solve(H, y, 1, sigma2=0, method=method).x
    np.testing.assert_allclose(x, parts[:100] - parts[100:], atol=1e-8)
