import numpy as np
import pytest

from sparse_cavity.verdicts.rule import holds, judge, positive, together


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("errors", "verdict"), [(2.99, "reproduced"), (3.01, "not reproduced")])
def test_a_claim_is_allowed_the_tolerance_and_three_standard_errors(side, errors, verdict):
    assert judge(1 + side * (0.05 + errors * 0.01), 1, 0.05, error=0.01) == verdict


@pytest.mark.parametrize(("errors", "verdict"), [(2.99, "corrected"), (3.01, "not reproduced")])
def test_a_correction_is_allowed_no_more(errors, verdict):
    assert judge(2.05 + errors * 0.01, 1, 0.05, corrected=2, error=0.01) == verdict


def test_one_point_rules_a_claim_out():
    assert judge([1, 1, 1.2], 1, 0.05, error=[0.01, 0.01, 0.04]) == "not reproduced"
    assert judge([1, 1, 1.2], 1, 0.05, error=[0.01, 0.01, 0.06]) == "reproduced"


@pytest.mark.parametrize("error", [0.051, np.nan, np.inf])
def test_a_noisy_measurement_shows_nothing(error):
    assert judge(1, 1, 0.05, error=error) == "inconclusive"


@pytest.mark.parametrize(("measured", "claimed"), [([], 1), ([1, np.nan], 1), (1, np.nan)])
def test_missing_numbers_show_nothing(measured, claimed):
    assert judge(measured, claimed, 0.05) == "inconclusive"


def test_a_claim_and_its_rival_cannot_both_survive():
    assert judge(1.05, 1, 0.05, corrected=1.1, error=0.01) == "inconclusive"
    assert judge(1, 1, 0.05, corrected=1.01, error=0.01) == "reproduced"  # they are the same


@pytest.mark.parametrize(
    ("measured", "error", "verdict"),
    [
        ([3.01, 9], 1, "reproduced"),
        ([2.99, 9], 1, "inconclusive"),
        ([-2.99, 9], 1, "inconclusive"),
        ([-3.01, 9], 1, "not reproduced"),
        (0, 0, "not reproduced"),
        (1, np.nan, "inconclusive"),
        ([], 1, "inconclusive"),
    ],
)
def test_a_sign_needs_three_standard_errors(measured, error, verdict):
    assert positive(measured, error) == verdict


def test_lines_of_evidence_must_agree():
    assert together("corrected", "corrected") == "corrected"
    assert together("corrected", holds(True)) == "not reproduced"
    assert together("corrected", "inconclusive") == "inconclusive"
    assert together(holds(False), "inconclusive") == "not reproduced"
