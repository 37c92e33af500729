"""Every description of a prior is of the same law."""

import pickle

import numpy as np
import pytest
from scipy import stats
from support import PRIORS, assert_mean_near

import sparse_cavity as sc
from sparse_cavity.model.named_priors import prior_named
from sparse_cavity.model.priors import as_prior

SIGNED = [
    sc.Positive(sc.Laplace()),
    sc.Empirical([-2, 0, 1, 3], 2, weights=[1, 5, 2, 0.5]),
    as_prior(stats.skewnorm(3, -0.5)),
    as_prior(stats.poisson(2)),
    sc.Positive(stats.t(9)),
]


@pytest.mark.parametrize("prior", PRIORS + SIGNED, ids=repr)
def test_samples_atoms_and_moments_agree(prior):
    rng, (values, masses) = np.random.default_rng(3), prior.atoms()
    for order in (0, 1, 2):
        assert masses @ np.abs(values) ** order == pytest.approx(prior.moment(order), rel=1e-10)
    for draws in (prior.sample(rng, 50_000), prior.stratified(rng, 5000)):
        for measure in (np.positive, np.abs, np.square):
            assert_mean_near(measure(draws), masses @ measure(values), bias=1e-12)


def test_signs_and_weights_are_kept():
    values, masses = pickle.loads(pickle.dumps(SIGNED[1])).atoms()
    np.testing.assert_allclose([values, 3.5 * masses], [[-4, 2, 6], [1, 2, 0.5]])
    named = prior_named("Empirical", 1, None, [-2, 1], positive=True, weights=[3, 1])
    np.testing.assert_allclose(named.atoms(), [[1, 2], [0.25, 0.75]])


@pytest.mark.parametrize(
    ("frozen", "own"), [(stats.norm(0, 2), sc.Gaussian(2)), (stats.expon(), sc.Laplace())]
)
def test_a_scipy_distribution_predicts_as_our_own(frozen, own):
    problem = [0.2, 0.427, 0.7], 0.15, [0.1, 1e-6, 1e-9], [0.1, 0, 0], 1, [0.01, 0, 0]
    np.testing.assert_allclose(sc.predict(*problem, frozen).mse, sc.predict(*problem, own).mse)


def test_a_large_sample_with_a_gap_keeps_its_tail():
    many = sc.Empirical(np.repeat([1.0, 2.0], 500) + 1e-13 * np.arange(1000))
    found, exact = (
        sc.predict_critical(-1e-40, 0.15, 1, 0, 0, 0, p) for p in (many, sc.Empirical([1, 2]))
    )
    assert found.mse == pytest.approx(exact.mse, rel=1e-7)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sc.PowerLaw(-1), "above -1"),
        (lambda: sc.Gaussian(0), "positive"),
        (lambda: sc.Empirical([0, 0]), "nonzero"),
        (lambda: sc.Empirical([1, 2], weights=[1]), "one entry for each"),
        (lambda: as_prior(stats.cauchy()), "finite variance"),
        (lambda: as_prior(stats.t(2.05)), "too heavy"),
        (lambda: as_prior(stats.t), "frozen"),
        (lambda: sc.critical_exponent("noise", 0.1, prior=stats.norm()), "PowerLaw"),
    ],
)
def test_bad_priors(make, message):
    with pytest.raises(ValueError, match=message):
        make()
