"""A user's settings never blame the thesis, and never turn one finding into another."""

import io

import pandas as pd
import pytest
from published import evidence_for

from sparse_cavity.files.tables import to_csv
from sparse_cavity.simulation.trials import run_trial, stacked
from sparse_cavity.studies.study import Common
from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.targets.report import checks
from sparse_cavity.verdicts.claim import Evidence


def built(name, **settings):
    kind = built_in()[name].study
    study = kind(**dict(kind.smoke) | settings)
    results = {
        run: stacked([run_trial(experiment, trial) for trial in range(trials)])
        for run, (experiment, trials) in study.runs(Common(2015, "auto")).items()
    }
    tables = study.tables(study.theory(), results)
    frames = {part: pd.read_csv(io.StringIO(to_csv(table))) for part, table in tables.items()}
    return Evidence(study.model_dump(mode="json"), frames)


def changed_rows(name, evidence):
    """Each claim that reads `name`, from the published tables and from `evidence`."""
    for check in checks():
        if name in check.targets:
            usual = evidence_for(check)
            yield from zip(check.claims(usual), check.claims(usual | {name: evidence}), strict=True)


@pytest.mark.parametrize(
    ("name", "settings", "untestable"),
    [
        ("fig5_6", {"offsets": [0, 0.05]}, None),
        ("fig5_6", {"offsets": [0]}, "Fig. 5.6"),
        ("fig5_6", {"smallest_lambda": 0.05}, "Fig. 5.6"),
        ("fig5_7", {"smallest_noise_var": 1e-6}, "Fig. 5.7"),
        ("fig5_7", {"prior": "rademacher"}, "Fig. 5.7"),
        ("fig5_7", {"size": 400, "nonzeros": 60, "lambdas": [1e-4], "trials": 10}, "Eq. 5.44"),
        ("fig2_1", {"powers": [2]}, "Section 2.1.6, Fig. 2.1"),
        ("fig2_2", {"nonzeros": 100}, "Fig. 2.2"),
        ("fig2_3", {"measurements": 25}, "Fig. 2.3"),
        ("fig2_4", {"row": [0, 1]}, "Section 2.1.8, Fig. 2.4"),
        ("universality", {"gammas": [1, 2]}, "Abstract, section 5.5; the paper"),
        ("universality", {"gammas": [0], "rho": 1e-4, "gap": 30}, "Section 5.4.3"),
        ("fig5_2", {"smallest_rho": 1e-3}, "Eq. 5.29"),
        ("fig5_2", {"smallest_rho": 1e-8}, None),
        ("fig5_3", {"rho": 0.001}, None),
        ("fig5_4", {"ratio": 0}, "Remark 4, Fig. 5.4"),
        ("fig5_4", {"ratio": 50, "rho": 0.9, "prior": "laplace"}, None),
        ("fig5_5", {"prior": "rademacher", "trials": 10}, "Section 5.6"),
        ("fig5_5", {"noise_var": 0.1, "trials": 10}, "Section 5.6"),
        (
            "elastic_net_boundary",
            {"size": 200, "nonzeros": 30, "ratios": [0.01], "trials": 40},
            "Eqs. 5.68, 5.70, 5.72",
        ),
        ("ridge", {"size": 100, "nonzeros": 15, "scatter_alpha": 0.8, "trials": 100}, None),
        ("susceptibility", {}, "Remark 3"),
        ("ensembles", {"priors": ["gaussian"]}, "Remark 5"),
    ],
    ids=str,
)
def test_other_settings_keep_a_verdict_or_leave_it_open(name, settings, untestable):
    rows = list(changed_rows(name, built(name, **settings)))
    assert all(new.verdict in (old.verdict, "inconclusive") for old, new in rows)
    lacking = [new.where for _, new in rows if new.unmet]
    assert untestable in lacking if untestable else not lacking
