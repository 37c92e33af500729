"""Call each part of the installed library once, in the folder that check-wheel has built."""

from importlib.resources import files

import numpy as np
from scipy.sparse import csc_array
from scipy.sparse.linalg import aslinearoperator

import sparse_cavity as sc
from sparse_cavity.estimators import LassoCV

assert (files("sparse_cavity") / "py.typed").is_file()
for name in sc.__all__:
    getattr(sc, name)

axis = {"parameter": "alpha", "values": [0.6]}
result = sc.simulate(size=100, rho=0.1, lambda1=0.05, noise_var=0.01, trials=2, sweep=axis)
H, y, _, x = result.instance(0)
for design in (csc_array(H), aslinearoperator(H)):
    np.testing.assert_allclose(sc.solve(design, y, 0.05).x, x, atol=1e-5)
assert LassoCV().fit(H, y).score(H, y) > 0.5
assert sc.load("fig5_5").trials.certificate.max() <= 1e-6
np.save("H.npy", H)
np.save("y.npy", y)
