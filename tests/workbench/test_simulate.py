import runpy

import numpy as np
import pandas as pd
import pytest
from support import ROOT

import sparse_cavity as sc
from sparse_cavity.studies.study import Common
from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.workbench.result import Result
from sparse_cavity.workbench.simulate import run_all

STUDY = {
    "size": 60,
    "rho": 0.1,
    "alpha": 0.5,
    "noise_var": 0.01,
    "sweep": {"parameter": "lambda1", "values": [0.3, 0.01, 0.1]},  # solved in yet another order
    "group": {"parameter": "prior", "values": ["laplace", "gaussian"]},
    "trials": 4,
}


@pytest.fixture(scope="module")
def result():
    return sc.simulate(**STUDY)


def test_the_trials_add_up_to_the_summary(result):
    assert list(result.trials)[:4] == ["prior", "lambda1", "trial", "mse"]
    means = (
        result.trials.groupby(["prior", "lambda1", "point"], sort=False).mse.mean().reset_index()
    )
    pd.testing.assert_frame_equal(
        means.drop(columns="point"), result.summary[["prior", "lambda1", "mse"]]
    )
    assert list(means.point) == list(result.summary.index)


def test_every_row_gives_its_instance_again(result):
    for index, row in result.trials.iterrows():
        H, y, x0, x = result.instance(row if index % 2 else index)
        assert np.mean((x - x0) ** 2) == pytest.approx(row.mse, rel=1e-12)
        np.testing.assert_allclose(x, sc.solve(H, y, row.lambda1).x, atol=1e-9)


def test_the_numbers_depend_on_the_seed_and_not_on_the_cores(result):
    pd.testing.assert_frame_equal(sc.simulate(**STUDY, cores=2).trials, result.trials)
    assert (sc.simulate(**STUDY, seed=1).trials.mse != result.trials.mse).all()


def test_the_released_numbers_stay(result):
    # From release 0.1.0, by `snakemake`. A change of seeds or of instances would move them.
    laplace = [0.011572352875222246, 0.01086788336211052, 0.022844298425441827]
    gaussian = [0.008217529223560189, 0.005122880650570884, 0.009157628580658043]
    np.testing.assert_allclose(result.summary.mse, laplace + gaussian, rtol=1e-8)


def test_a_run_of_hours_says_so_before_it_starts(monkeypatch, capsys):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sparse_cavity.workbench.simulate.run_trial", stop)
    with pytest.raises(KeyboardInterrupt):
        sc.simulate(**STUDY | {"size": 4000, "trials": 10_000})
    assert "hours" in capsys.readouterr().out


def test_the_worked_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(ROOT / "examples/workbench.py")
    signed, nonnegative = names["result"].summary.mse.to_numpy().reshape(2, -1)
    assert (nonnegative < signed).all()
    assert (tmp_path / "nonnegative.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("objects", "config"),
    [
        (
            (sc.PowerLaw(1, 2), sc.Huber(0.1)),
            ({"name": "power_law", "gamma": 1, "scale": 2}, {"name": "huber", "width": 0.1}),
        ),
        (
            (sc.Positive(sc.Uniform()), sc.L1(lower=0)),
            ({"name": "uniform", "positive": True}, {"lower": 0}),
        ),
    ],
)
def test_priors_and_penalties_may_be_objects(objects, config):
    study = STUDY | {"group": None, "trials": 0}
    one, other = (sc.simulate(**study, prior=p, penalty=u).study for p, u in (objects, config))
    assert one == other
    with pytest.raises(ValueError, match=r"prior: give Empirical.*as a config would"):
        sc.simulate(**study, prior=sc.Empirical([1, 2]))


@pytest.mark.parametrize("name", ["image", "spectra"])
def test_a_fixed_picture_or_matrix_comes_back_too(name):
    target = built_in()[name]
    study = target.study(**target.study.smoke)
    results = run_all(study.runs(Common()))
    result = Result(target, study, Common(), {}, lambda: results)
    for _, row in result.trials.query("trial == 1").iterrows():
        _, _, x0, x = result.instance(row)
        assert np.mean((x - x0) ** 2) == pytest.approx(row.mse, rel=1e-9)
