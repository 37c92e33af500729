"""A study's keys mean what the manual says."""

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from support import ROOT

import sparse_cavity as sc
from sparse_cavity.model.settings import Range

BASE = {"size": 100, "rho": 0.1, "alpha": 0.5, "lambda1": 0.1, "noise_var": 0.01, "trials": 0}


def along(parameter, values, **settings):
    return sc.simulate(**BASE | {"sweep": {"parameter": parameter, "values": values}} | settings)


@given(st.floats(1e-9, 1), st.floats(1.1, 1e3), st.integers(2, 50), st.booleans())
def test_a_range_has_both_ends_and_even_steps(start, factor, count, log):
    given = {
        "from": start,
        "to": start * factor,
        "count": count,
        "scale": "log" if log else "linear",
    }
    values = Range.model_validate(given).values()
    assert (len(values), values[0], values[-1]) == pytest.approx((count, start, start * factor))
    steps = np.diff(np.log(values) if log else values)
    np.testing.assert_allclose(steps, steps[0], rtol=1e-6)


def test_a_range_of_sizes_is_rounded():
    sizes = along("size", {"from": 100, "to": 1000, "count": 3, "scale": "log"}).summary["size"]
    assert list(sizes) == [100, 316, 1000]


def test_theory_alone_solves_nothing_and_needs_no_size():
    result = along("alpha", [0.333, 0.5], size=None)
    expected = sc.predict([0.333, 0.5], 0.1, 0.1, noise_var=0.01).mse
    np.testing.assert_allclose(result.summary.theory_mse, expected)
    assert result.trials.empty
    assert result.plot().axes


def test_the_theory_is_at_the_whole_numbers_that_are_simulated():
    table = along("alpha", [0.333, 0.334], rho=0.104).summary
    assert list(table.alpha) == [0.33]
    assert table.theory_mse[0] == pytest.approx(sc.predict(0.33, 0.1, 0.1, noise_var=0.01).mse)


def test_the_optimal_lambda_beats_its_neighbours():
    for row in along("alpha", [0.3, 0.7], lambda1="optimal", ratio=0.2).summary.itertuples():
        near = row.lambda1 * np.array([0.97, 1, 1.03])
        mse = sc.predict(row.alpha, 0.1, near, 0.2 * near, noise_var=0.01).mse
        assert mse.argmin() == 1
        assert row.theory_mse == pytest.approx(mse[1])


def test_critical_alpha_follows_the_method_and_takes_an_offset():
    group = {"parameter": "ratio", "values": [0, 0.4]}
    table = along("offset", [0, 0.1], size=10_000, rho=0.15, alpha="critical", group=group).summary
    np.testing.assert_allclose(table.alpha, [0.4279, 0.5279, 0.5191, 0.6191], atol=1e-4)


@pytest.mark.parametrize(
    ("parameter", "settings", "keywords"),
    [
        (
            "prior.gamma",
            {"prior": {"name": "power_law", "gamma": 0}},
            lambda v: {"prior": sc.PowerLaw(v)},
        ),
        ("prior.gamma", {"prior": "power_law"}, lambda v: {"prior": sc.PowerLaw(v)}),
        ("penalty.p", {"penalty": "lp"}, lambda v: {"penalty": sc.Lp(v)}),
        ("penalty.upper", {}, lambda v: {"penalty": sc.L1(upper=v)}),
    ],
)
def test_any_number_of_a_part_can_be_swept(parameter, settings, keywords):
    found = along(parameter, [1.2, 2], **settings).summary.theory_mse
    expected = [sc.predict(0.5, 0.1, 0.1, noise_var=0.01, **keywords(v)).mse for v in (1.2, 2)]
    np.testing.assert_allclose(found, expected)


def trade_off(power, alpha=1, rho=0.2):
    """q*(u) of Su, Bogdan and Candès, arXiv:1511.01957."""

    def balance(t):
        tail, bell = stats.norm.sf(t), stats.norm.pdf(t)
        risk = 2 * (1 - rho) * ((1 + t**2) * tail - t * bell) + rho * (1 + t**2) - alpha
        lost = rho * ((1 + t**2) * (1 - 2 * tail) + 2 * t * bell)
        return risk / lost - (1 - power) / (1 - 2 * tail)

    false = 2 * (1 - rho) * stats.norm.sf(optimize.brentq(balance, 1, 40))
    return false / (false + rho * power)


def test_the_example_runs_along_the_published_trade_off_curve():
    study = yaml.safe_load((ROOT / "examples/tradeoff.yaml").read_text())["studies"]["tradeoff"]
    table = sc.simulate(**study | {"trials": 0}).summary.query(
        "theory_true_positive_proportion > 0.05"
    )
    bound = table.theory_true_positive_proportion.map(trade_off)
    excess = (table.theory_false_discovery_proportion - bound).groupby(table.prior, sort=False)
    assert (excess.min() > -1e-9).all()
    spread, _, equal = excess.max()
    assert spread < 0.004
    assert equal > 0.03


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"sweep": {"parameter": "alpha", "values": [-1]}},
            r"^sweep.values\[0\]: .*greater than 0",
        ),
        ({"sweep": {"parameter": "alhpa", "values": [1]}}, "unknown parameter 'alhpa'"),
        ({"sweep": {"parameter": "prior.gama", "values": [1]}}, "prior has no number called gama"),
        ({"sweep": {"parameter": "prior", "values": ["laplace"]}}, "use group"),
        ({"sweep": {"parameter": "rho", "values": {"from": 0.1, "to": 1}}}, "from, to and count"),
        ({"group": {"parameter": "rho", "values": [0.1]}}, "both swept and grouped"),
        ({"size": None, "trials": 2}, "size is required"),
        ({"offset": 0.1}, "needs alpha: critical"),
        ({"lambda1": "optimal", "lambda2": 1}, "give ratio"),
        ({"penalty": "lp"}, "the lp penalty needs p"),
        ({"penalty": {"name": "huber", "width": 1, "lower": 0}}, "has no lower"),
        ({"penalty": {"lower": 1, "upper": 0}}, "infeasible"),
        ({"penalty": {"weights": [1, 2]}}, "for 2 variables"),
        ({"ensemble": {"name": "file", "path": "none.npy"}}, "none.npy: No such file"),
        ({"ensemble": "fast_gaussian", "alpha": 2}, "cannot exceed 1"),
        ({"ensemble": "fast_gaussian", "solver": "cvxopt", "trials": 2}, "would be ignored"),
        ({"trials": "1.000"}, "write 1000 or 1"),
        ({"size": 10**6, "trials": 2}, "memory"),
        ({"cores": 0}, "cores"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        along("rho", [0.1, 0.2], **settings)
