import pandas as pd
import pytest

from sparse_cavity.model.labels import align

H = pd.DataFrame({"a": [1, 2, 3]}, index=list("uvw"))


def test_y_takes_the_order_of_the_rows():
    assert list(align(H, pd.Series([3, 1, 2], list("wuv")))) == [1, 2, 3]


def test_plain_row_numbers_pair_by_position():
    assert list(align(H, pd.Series([3, 1, 2]))) == [3, 1, 2]


@pytest.mark.parametrize(
    ("rows", "values", "cause"), [("uvw", "uvx", "has 'w'"), ("uuv", "uvu", "some repeat")]
)
def test_labels_that_do_not_pair_are_refused(rows, values, cause):
    with pytest.raises(ValueError, match=f"{cause}.*to_numpy"):
        align(H.set_axis(list(rows)), pd.Series([1, 2, 3], list(values)))
