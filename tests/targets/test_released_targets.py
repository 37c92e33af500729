from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

import sparse_cavity as sc
from sparse_cavity.simulation.instances import Family
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.solvers.stock import uncertified_qp
from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.targets.crossing.study import Crossing, ElasticNetCrossing
from sparse_cavity.targets.fig5_5.study import ErrorAgainstAlpha
from sparse_cavity.targets.grid import alphas_around
from sparse_cavity.targets.printed import printed_shrinkage
from sparse_cavity.targets.susceptibility.study import identity_of

CONFIG = yaml.safe_load((Path(__file__).parents[2] / "config.yaml").read_text(encoding="utf-8"))


def test_the_default_grid_of_figure_5_5_is_the_released_one():
    grid = alphas_around(sc.boundary(0.15, [0, 0.4, 0.8]).alpha, 200)
    fine = np.arange(375, 601, 25) / 1000
    assert grid == (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, *fine, 0.65, 0.7)


@pytest.mark.parametrize("nonzeros", [1, 5, 80, 120])
def test_figure_5_5_keeps_its_transitions(nonzeros):
    (sweep,) = ErrorAgainstAlpha(nonzeros=nonzeros).comparisons()["main"]
    alphas = np.array([point.problem.alpha for point in sweep.points])
    for critical in sc.boundary(nonzeros / 200, [0, 0.4, 0.8]).alpha:
        assert alphas.min() < critical / 2 < critical < alphas.max()
        assert np.abs(alphas - critical).min() < 0.06 * critical
    assert np.unique(alphas).size < 40


@pytest.mark.parametrize("rho", [1e-6, 0.001, 0.15, 0.95])
@pytest.mark.parametrize("study", [Crossing, ElasticNetCrossing])
def test_the_crossing_is_in_the_middle_of_its_figure(study, rho):
    tables = study(rho=rho).theory()
    assert 0.25 < tables["crossings"][0]["tau"] / tables["main"][-1]["tau"] < 0.65


def test_the_second_route_to_b2_does_not_share_the_closed_form(monkeypatch):
    monkeypatch.setattr("sparse_cavity.targets.crossing.study.mean_shrinkage", printed_shrinkage)
    crossing = ElasticNetCrossing().theory()["crossings"][0]
    assert abs(crossing["slope"]) < 1e-9
    assert crossing["channel_slope"] > 0.05


def test_eq_5_18_tells_the_minimiser_from_an_arbitrary_support():
    problem = Problem.of(size=400, nonzeros=60, alpha=0.5, lambda1=0.1)
    family, rng = Family.of(problem, seed=0), np.random.default_rng(0)
    outcomes = {"minimiser": [], "arbitrary": []}
    for trial in range(10):
        instance = family.instance(trial)
        (H, y), signal = instance.measure(200), instance.signal
        support = (signal != 0) | (rng.random(400) < 0.1)
        fitted = np.zeros(400)
        fitted[support] = np.linalg.lstsq(H[:, support], y)[0] + 1e-3
        for name, x in zip(outcomes, (sc.solve(H, y, 0.1).x, fitted), strict=True):
            outcomes[name].append(
                {
                    "chi": sc.susceptibility(H, x, 0.1),
                    "rho_hat": np.mean(x != 0),
                    "false_positive_rate": np.mean(x[signal == 0] != 0),
                    "mse": np.mean((x - signal) ** 2),
                }
            )
    good, bad = (identity_of(problem, pd.DataFrame(rows)) for rows in outcomes.values())
    assert good["from_threshold"] == pytest.approx(1, abs=0.1)
    assert bad["identity"] == pytest.approx(1, abs=0.03)  # why θ must not come from χ̄
    assert bad["from_threshold"] < 0.5


def test_the_plain_program_is_the_right_one_but_stops_short_at_small_lambda():
    H, y = Family(seed=0, size=60, nonzeros=9, rows=30).instance(0).measure(30)
    x, _ = uncertified_qp(H, y, 0.1, 0.05)
    np.testing.assert_allclose(x, sc.solve(H, y, 0.1, 0.05).x, atol=2e-3)
    x, status = uncertified_qp(H, y, 1e-6, 0)
    assert status == "optimal"
    assert np.abs(x - sc.solve(H, y, 1e-6).x).max() > 0.05


@pytest.mark.parametrize("name", built_in())
def test_the_config_lists_each_target_with_its_defaults(name):
    kind, section = built_in()[name].study, CONFIG[name]
    assert kind(**{key: value for key, value in section.items() if value is not None}) == kind()
