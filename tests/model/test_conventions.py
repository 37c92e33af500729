import pytest

import sparse_cavity as sc


def test_glmnet_scales_by_the_root_mean_square():
    assert sc.from_glmnet(1, 0, [1, 7])["lambda2"] == pytest.approx(1 / 5)
    assert sc.from_glmnet(1, 0.5, [2, 2, 2]) == {"lambda1": 0.5, "lambda2": 0.25, "sigma2": 3}
    assert sc.from_glmnet(1, 1, [0, 0])["lambda2"] == 0
