"""Each kind of problem gets a theory that its simulation follows."""

import numpy as np
import pytest
from scipy import sparse
from support import ROOT

import sparse_cavity as sc

BASE = {"size": 400, "rho": 0.15, "alpha": 0.5, "noise_var": 0.01, "trials": 40}
SWEEP = {"parameter": "lambda1", "values": [0.1]}
STRATIFIED = {"name": "gaussian", "stratified": True}  # less scatter, and so a sharper test
OWN = {"path": ROOT / "examples/berhu.py", "options": {"knee": 0.3}}
MEASURES = ["mse", "rho_hat", "chi", "false_discovery_proportion", "true_positive_proportion"]


def compare(measures=MEASURES, **settings):
    """Require agreement, and return the theory's MSE."""
    study = BASE | {"prior": STRATIFIED, "sweep": SWEEP, "measure": measures} | settings
    (row,) = sc.simulate(**study).summary.to_dict("records")
    assert row["theory_applies"]
    for name in measures:
        theory = row[f"theory_{name}"]
        # Finite N is allowed 3%, and χ̄, which divides by M − |support|, twice that.
        bias = 0.06 if name == "chi" else 0.03
        assert abs(row[name] - theory) <= 4 * row[f"{name}_se"] + bias * theory, name
    return row["theory_mse"]


@pytest.mark.parametrize(
    "settings",
    [
        {"ensemble": "orthonormal"},
        {"ensemble": "partial_dct"},
        {"ensemble": {"name": "orthonormal", "row_correlation": 0.7}},
        {"ensemble": {"name": "gaussian", "row_correlation": 0.7}},
        {"ensemble": {"name": "rademacher", "column_correlation": 0.7}, "size": 200, "trials": 100},
        {"ensemble": "fast_orthonormal"},
        {"ensemble": {"name": "fast_conditioned", "condition_number": 10}},
        {"penalty": {"lower": 0}, "prior": STRATIFIED | {"positive": True}},
        {"penalty": {"lower": -1, "upper": 1}},
        {"penalty": {"known": 0.6, "known_weight": 0.1}},
        {"penalty": {"name": "lp", "p": 1.5}, "trials": 10},
        {"penalty": OWN, "trials": 10},
    ],
    ids=str,
)
def test_simulation_follows_a_theory_that_is_not_the_default_one(settings):
    default = sc.predict(0.5, 0.15, 0.1, noise_var=0.01).mse
    assert abs(compare(**settings) / default - 1) > 0.15


def test_fast_gaussian_has_the_default_theory():
    default = sc.predict(0.5, 0.15, 0.1, noise_var=0.01).mse
    assert compare(ensemble="fast_gaussian") == pytest.approx(default)


@pytest.mark.parametrize("kind", ["dense", "sparse"])
def test_a_users_matrix_is_studied_at_its_own_scale(kind, tmp_path):
    rng = np.random.default_rng(0)
    H = rng.standard_normal((200, 400)) * np.geomspace(0.3, 0.05, 200)[:, None]
    if kind == "dense":
        np.save(path := tmp_path / "H.npy", H)
    else:
        sparse.save_npz(
            path := tmp_path / "H.npz", sparse.csr_array(H * (rng.random(H.shape) < 0.5))
        )
    compare(
        ensemble={"name": "file", "path": path}, size=None, alpha=None, sigma2=4, noise_var=0.05
    )


def test_a_study_says_where_no_theory_applies():
    ensemble = {"name": "partial_dct", "column_correlation": 0.5}
    result = sc.simulate(**BASE | {"ensemble": ensemble, "sweep": SWEEP, "trials": 0})
    assert not result.summary.theory_applies.any()
    assert "No theory" in result.plot().get_suptitle()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def broken(:", "SyntaxError"),
        ("x = 1", "one subclass of Penalty, but has 0"),
        (OWN["path"].read_text().replace("- step, 0", "- 2 * step, 0"), "value"),
    ],
    ids=["syntax", "empty", "wrong prox"],
)
def test_a_faulty_penalty_file_is_refused_with_the_reason(code, message, tmp_path):
    (path := tmp_path / "mine.py").write_text(code)
    with pytest.raises(ValueError, match=f"mine.py: .*{message}"):
        sc.simulate(**BASE | {"sweep": SWEEP, "penalty": {"path": path}})
