import numpy as np
import pytest
from scipy import stats

from sparse_cavity.simulation.statistics import interval, log_slope, resample, summary

SAMPLE = np.random.default_rng(0).gamma(3, size=400)


def test_the_mean_and_its_standard_error():
    assert summary("x", SAMPLE[:5]) == pytest.approx(
        {"x": SAMPLE[:5].mean(), "x_se": stats.sem(SAMPLE[:5])}
    )
    assert np.isnan(summary("x", SAMPLE[:1])["x_se"])
    assert np.isnan(summary("x", np.array([1, np.nan]))["x"])  # no trial is dropped


def test_the_bootstrap_follows_the_central_limit():
    means, deviations = resample([SAMPLE])
    found, error = interval("x", SAMPLE.mean(), means[0]), stats.sem(SAMPLE)
    assert found["x_se"] == pytest.approx(error, rel=0.06)
    assert found["x_high"] - found["x_low"] == pytest.approx(2 * 1.96 * error, rel=0.08)
    assert deviations.mean() == pytest.approx(SAMPLE.std(), rel=0.01)


def test_the_slope_of_a_power_law():
    x = np.geomspace(1, 100, 7)
    assert log_slope(x, 3 * x[:, None] ** [-0.5, 2]) == pytest.approx([-0.5, 2])
