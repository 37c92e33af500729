import numpy as np
import pytest
from scipy import stats

from sparse_cavity.simulation.bootstrap import bootstrapped


def test_the_error_of_a_mean_is_right_for_few_trials():
    samples = np.random.default_rng(1).standard_normal((6, 4))
    errors = [bootstrapped("mean", np.mean, sample)["mean_se"] for sample in samples]
    assert np.mean(errors / stats.sem(samples, axis=1)) == pytest.approx(1, abs=0.06)


def test_what_was_measured_on_one_instance_stays_together():
    sample = np.random.default_rng(2).exponential(size=20)
    found = bootstrapped("quotient", lambda a, b: a.mean() / b.mean(), 3 * sample, sample)
    assert found == pytest.approx({"quotient": 3, "quotient_se": 0})


def test_one_trial_leaves_the_error_unknown():
    assert np.isnan(bootstrapped("mean", np.mean, np.ones(1))["mean_se"])
