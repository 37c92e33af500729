"""The reduction to slopes, on made-up results whose laws are known."""

import numpy as np
import pandas as pd
import pytest

import sparse_cavity as sc
from sparse_cavity.studies.study import Common
from sparse_cavity.studies.sweep import Axis, Sweep
from sparse_cavity.targets.exponents.claims import collapse, elastic_net
from sparse_cavity.targets.exponents.study import Exponents
from sparse_cavity.targets.exponents.windows import Step
from sparse_cavity.targets.table5_2.plot import documents
from sparse_cavity.targets.table5_2.study import CriticalExponents
from sparse_cavity.verdicts.claim import Evidence

STUDY = Exponents(dense_trials=100)


def evidence_from(large, dense):
    results, rng = {}, np.random.default_rng(0)
    for name, (experiment, trials) in STUDY.runs(Common()).items():
        law = large if experiment.first.ensemble.fast else dense
        mse = np.outer(1 + 1e-4 * rng.standard_normal(trials), list(map(law, experiment.problems)))
        results[name] = {"mse": mse, "rho_hat": mse, "certificate": 0 * mse}
    tables = STUDY.tables(STUDY.theory(), results)
    frames = {part: pd.DataFrame(table) for part, table in tables.items()}
    return Evidence(STUDY.model_dump(mode="json"), frames)


@pytest.fixture(scope="module")
def ours():
    return evidence_from(
        lambda p: sc.predict(p.alpha, p.rho, p.lambda1, p.lambda2, noise_var=p.noise_var).mse,
        lambda p: p.lambda1**2 * p.size**0.5,
    )


def test_the_theory_and_the_simulation_are_reduced_alike(ours):
    rows = ours["main"]
    assert len(rows) == 8
    assert list(rows.simulated) == pytest.approx(list(rows.theory), abs=2e-3)
    (fit,) = ours["collapse_fit"].itertuples()
    assert fit.power == pytest.approx(fit.theory_power, abs=2e-3)


def test_small_lambdas_and_parabolas_stand_for_the_limits(ours):
    rows = ours["main"]
    assert list(rows.theory) == pytest.approx(list(rows.ideal), rel=0.03)
    assert list(rows.ideal) == pytest.approx(list(rows.derived), rel=0.11)


def test_a_parabola_gives_the_limit_and_the_minimum():
    lambdas = np.array([1.0, 2.0, 4.0])
    step, mse = Step(0.01, Sweep({}, Axis("lambda1", lambdas))), 3 + (lambdas - 1.5) ** 2
    assert step.place("noise", mse) == pytest.approx((0.01, 5.25))
    assert step.place("lambda_opt", mse) == pytest.approx((1.5, 3))
    assert np.isnan(step.place("lambda_opt", (lambdas + 1) ** 2)).all()


def test_our_laws_correct_the_thesis(ours):
    assert list(ours["scaling"].collapse[:2]) == pytest.approx([4 / 3] * 2, abs=1e-3)
    assert list(ours["scaling"].slope) == pytest.approx([0.5] * 4, abs=1e-3)
    assert elastic_net.rows(ours).verdict == collapse.rows(ours).verdict == "corrected"


def test_the_printed_law_would_be_found_if_it_held():
    critical = sc.boundary(0.15, 0.4).alpha
    printed = evidence_from(
        lambda p: p.lambda1**2 / (p.lambda1 + 100 * (p.alpha - critical) ** 2) + p.lambda1**2 / 100,
        lambda p: p.lambda1**2 * p.size,
    )
    assert elastic_net.rows(printed).verdict == collapse.rows(printed).verdict == "reproduced"


def test_a_correction_needs_five_standard_errors(ours):
    rough = ours["windows"].assign(simulated_se=0.045)
    claim = elastic_net.rows(Evidence(ours.settings, ours.tables | {"windows": rough}))
    assert claim.verdict == "inconclusive"


@pytest.mark.parametrize(
    ("settings", "shown"),
    [({}, True), ({"rho": 0.2}, False), ({"ratio": 0.8}, False), ({"prior": "laplace"}, False)],
)
def test_the_table_takes_only_a_simulation_of_its_own_problem(ours, settings, shown):
    study, others = CriticalExponents(**settings), {"exponents": (ours.settings, ours.tables)}
    table = pd.DataFrame(study.extend(study.theory(), others)["main"])
    if shown:
        assert list(table.simulated) == list(ours["main"].simulated)
    assert table.simulated.notna().any() == shown
    assert ("are empty" in documents({"main": table})["md"]) != shown


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"lambdas": [0.1, 0.1]}, "two different values"), ({"distances": [0.1, 0.5]}, "below α_c")],
)
def test_settings_without_a_slope_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        Exponents(**settings)
