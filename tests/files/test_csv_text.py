import csv

import pytest

from sparse_cavity.files.tables import to_csv


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t1"])
def test_a_formula_stays_text(name):
    lines = to_csv([{name: name, "x": -1.5}]).splitlines()
    assert list(csv.reader(lines)) == [[f"'{name}", "x"], [f"'{name}", "-1.5"]]


def test_other_values_are_unchanged():
    assert to_csv([{"a": "x=1", "b": "-0.5"}, {"b": None, "c": 2}]) == "a,b,c\nx=1,-0.5,\n,,2\n"
