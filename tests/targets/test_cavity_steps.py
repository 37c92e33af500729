import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sparse_cavity as sc
from sparse_cavity.simulation.cavities import Removals, Responses
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.trials import run_trial
from sparse_cavity.studies.study import Common
from sparse_cavity.targets.cavity.study import Cavity, ordered_pairs
from sparse_cavity.workbench.simulate import run_all


def one_trial(kind, options, **objective):
    problem = Problem.of(size=30, rho=0.2, alpha=0.6, noise_var=0.01, sigma2=0.7, **objective)
    experiment = kind.of([problem], seed=3, **options)
    H, y = experiment.family.instance(0).measure(problem.measurements, problem.noise_var)
    return H, y, {name: values[0] for name, values in run_trial(experiment, 0).items()}


def test_removals_give_what_linear_algebra_does_for_ridge():
    H, _, found = one_trial(Removals, {"variables": 2}, lambda1=0, lambda2=0.3)
    chi = np.linalg.inv(H.T @ H / 0.7 + 0.3 * np.eye(30))
    assert found["stiffness"] == pytest.approx(1 / chi.diagonal() - 0.3)
    assert found["stiffness_4_23"] == pytest.approx(found["stiffness"])
    error = chi.diagonal() * (found["force"] - 0.3 * found["signal"])
    assert found["estimate"] - found["signal"] == pytest.approx(error)
    rest = np.delete(H, 1, axis=1)
    leverages = np.diag(rest @ np.linalg.solve(rest.T @ rest + 0.21 * np.eye(29), rest.T))
    assert found["misfit"][1] == pytest.approx((1 - leverages) * found["misfit_left_out"][1])


@pytest.mark.parametrize(
    ("settings", "penalty"), [("l1", None), ({"name": "lp", "p": 1.5}, sc.Lp(1.5))]
)
def test_responses_agree_with_the_library_and_with_a_small_change_of_y(settings, penalty):
    H, y, found = one_trial(Responses, {}, lambda1=0.1, lambda2=0.05, penalty=settings)
    x = sc.solve(H, y, 0.1, 0.05, 0.7, penalty=penalty).x
    local = sc.susceptibility(H, x, 0.1, 0.05, 0.7, penalty=penalty, per_site=True)
    assert found["local_chi"] == pytest.approx(local, rel=1e-3)
    a = np.abs(x).argmax()
    moved = sc.solve(H, y + 1e-3 * H[:, a], 0.1, 0.05, 0.7, penalty=penalty).x
    assert found["coupled_chi"][a] == pytest.approx((moved - x)[a] / 1e-3, rel=0.02)


def test_each_equation_holds_away_from_the_default_settings():
    settings = {"alpha": 0.8, "rho": 0.3, "lambda1": 0.2, "noise_var": 0.05, "prior": "laplace"}
    study = Cavity(**Cavity.smoke | settings | {"sizes": [30, 120], "trials": 12, "variables": 3})
    tables = study.tables({}, run_all(study.runs(Common())))
    rows = pd.DataFrame(tables["main"]).query("size == 120")
    assert rows.equation.nunique() == 9
    assert ((rows.slope - 1).abs() < 0.03 + 3 * rows.slope_se).all()
    assert rows.slope_se.max() < 0.07
    assert [row["slope"] for row in tables["decay"]] == pytest.approx([-0.5, -0.5], abs=0.15)


def test_ordered_pairs_are_the_mann_whitney_statistic():
    rng = np.random.default_rng(0)
    failed = rng.random(50) < 0.3
    score = rng.integers(4, size=50) + failed
    wins = stats.mannwhitneyu(score[failed], score[~failed]).statistic
    assert ordered_pairs(score, failed) == pytest.approx(wins / failed.sum() / (~failed).sum())
    assert np.isnan(ordered_pairs(score, np.ones(50, bool)))
