"""Values computed elsewhere."""

import numpy as np
import pytest

import sparse_cavity as sc

# Proposition 1, by bisection at 45 digits in a separate implementation:
# prior, alpha, rho, lambda1, lambda2, sigma2, noise_var, then mse, rho_hat and tau.
FIXED_POINTS = [
    (sc.Gaussian(), 0.2, 0.15, 1, 0, 0, 0, 0.1012761134796, 0.2, 1.399442804996),
    (sc.Gaussian(), 0.3, 0.15, 1, 0, 0, 0, 0.04358478198517, 0.3, 1.189175516285),
    (sc.Gaussian(), 0.4, 0.15, 1, 0, 0, 0, 0.00304764907492, 0.4, 1.022343068451),
    (sc.Gaussian(), 0.2, 0.15, 1, 0.4, 0, 0, 0.09858948344858, 0.2676303830477, 1.20406951924),
    (sc.Gaussian(), 0.3, 0.15, 1, 0.4, 0, 0, 0.05561274954141, 0.353942812219, 1.04406077913),
    (sc.Gaussian(), 0.4, 0.15, 1, 0.4, 0, 0, 0.01959757267113, 0.4324220998611, 0.9154824228566),
    (sc.Gaussian(), 0.2, 0.15, 1, 0.8, 0, 0, 0.1001987043312, 0.3214266918891, 1.072205734685),
    (sc.Gaussian(), 0.3, 0.15, 1, 0.8, 0, 0, 0.06383032440442, 0.403157544214, 0.9318303566052),
    (sc.Gaussian(), 0.4, 0.15, 1, 0.8, 0, 0, 0.03195709050978, 0.4741296269784, 0.8195740816626),
    (sc.Gaussian(), 0.5, 0.15, 0.05, 0, 1, 0.01, 0.01356314891804, 0.3763440787346, 1.049262783585),
    (
        sc.Gaussian(),
        0.5,
        0.15,
        0.05,
        0.02,
        1,
        0.01,
        0.01983588023543,
        0.4147997096144,
        0.9531468423586,
    ),
    (
        sc.Gaussian(),
        0.45,
        0.15,
        1e-06,
        4e-07,
        1,
        0,
        0.007214960029244,
        0.4695437290427,
        0.85767013502,
    ),
    (sc.Gaussian(), 0.7, 0.15, 1e-06, 0, 1, 0, 3.83242369629e-13, 0.1997954066835, 1.891309596361),
    (
        sc.Gaussian(),
        0.7,
        0.15,
        1e-06,
        8e-07,
        1,
        0,
        5.01078548468e-12,
        0.4310526779369,
        0.9728042987186,
    ),
    (sc.Gaussian(), 0.4279, 0.15, 1, 0, 0, 0, 6.464577117738e-10, 0.4279, 0.9802828023666),
    (sc.Gaussian(), 1.5, 0.3, 0.2, 0.1, 1, 0.25, 0.1580326433314, 0.6497568896799, 0.5355594266294),
    (sc.Gaussian(), 0.6, 0.15, 1, 0, 0, 0.0001, 0.0002518629911482, 0.6, 0.6258395572837),
    (
        sc.Gaussian(),
        0.02,
        0.001,
        0.01,
        0,
        2,
        0.001,
        1.793331940728e-5,
        0.0162123752123,
        2.424921114849,
    ),
    (sc.Rademacher(), 0.3, 0.15, 1, 0, 0, 0, 0.1173293003671, 0.3, 1.185264496636),
    (sc.Rademacher(), 0.5, 0.15, 1, 0.4, 0, 0, 0.005688458018784, 0.5167805132589, 0.7866163482987),
    (
        sc.Rademacher(),
        0.5,
        0.15,
        0.1,
        0,
        1,
        0.04,
        0.07195967449077,
        0.3881025827963,
        1.041924455074,
    ),
]
# The same source, at 60 digits: prior, rho, ratio, then alpha and tau.
BOUNDARIES = [
    (sc.Gaussian(), 1e-6, 0, 2.094901340609e-5, 4.265460470519),
    (sc.Gaussian(), 1e-6, 0.4, 3.502819307397e-5, 4.144684242348),
    (sc.Gaussian(), 1e-6, 0.8, 5.373630062321e-5, 4.043156684348),
    (sc.Gaussian(), 0.01, 0, 0.06124395943639, 1.945111374654),
    (sc.Gaussian(), 0.01, 0.4, 0.08834494324747, 1.755719553877),
    (sc.Gaussian(), 0.01, 0.8, 0.1195343639088, 1.595319659016),
    (sc.Gaussian(), 0.15, 0, 0.4279120416304, 0.980264966598),
    (sc.Gaussian(), 0.15, 0.4, 0.5191029148768, 0.7819589080133),
    (sc.Gaussian(), 0.15, 0.8, 0.6010270419141, 0.6270597811408),
    (sc.Gaussian(), 0.5, 0, 0.8312999057065, 0.4363265637937),
    (sc.Gaussian(), 0.5, 0.4, 0.8829770970503, 0.2976711115219),
    (sc.Gaussian(), 0.5, 0.8, 0.9175701077556, 0.2081136677093),
    (sc.Gaussian(), 0.9, 0, 0.9936202322359, 0.08004392319763),
    (sc.Gaussian(), 0.9, 0.4, 0.9962927757224, 0.04647989626387),
    (sc.Gaussian(), 0.9, 0.8, 0.9976630729442, 0.0292932260152),
    (sc.Rademacher(), 0.15, 0.4, 0.5333945884477, 0.7536615805936),
]
# (rho, alpha_c) from H. Monajemi's CompressedSensing, PTtools/MATLAB/PredPT.mat (BSD-3-Clause).
MONAJEMI = [
    (0.001, 0.0094579614939123),
    (0.025, 0.12312398323862478),
    (0.1, 0.32879350545364533),
    (0.2, 0.5111296103731866),
    (0.3, 0.6455722919969797),
    (0.4, 0.7497391119273537),
    (0.5, 0.8312999057064853),
    (0.7, 0.9415636645894877),
    (0.9, 0.9936202322359371),
]


@pytest.mark.parametrize("row", FIXED_POINTS)
def test_fixed_point(row):
    point = sc.predict(*row[1:7], prior=row[0])
    np.testing.assert_allclose([point.mse, point.rho_hat, point.tau], row[7:], rtol=1e-10)


@pytest.mark.parametrize(("prior", "rho", "ratio", "alpha", "tau"), BOUNDARIES)
def test_boundary(prior, rho, ratio, alpha, tau):
    critical = sc.boundary(rho, ratio, prior)
    np.testing.assert_allclose([critical.alpha, critical.tau], [alpha, tau], rtol=1e-11)


def test_published_boundary():
    rho, alpha = np.transpose(MONAJEMI)
    np.testing.assert_allclose(sc.boundary(rho).alpha, alpha, rtol=1e-10)


def test_best_lambda():
    best = sc.tune(sc.boundary(0.15).alpha, 0.15, [1e-2, 1e-4, 1e-6])
    np.testing.assert_allclose(best.lambda1, [0.056070, 0.0022205, 9.9620e-5], rtol=3e-5)
