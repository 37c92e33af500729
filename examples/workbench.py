"""A study from Python: python examples/workbench.py

How much does knowing that a signal is nonnegative help, and what does the worst trial look like?
"""

import numpy as np

import sparse_cavity as sc

result = sc.simulate(
    size=300,
    rho=0.1,
    noise_var=0.01,
    prior={"name": "gaussian", "positive": True},
    lambda1=0.1,
    sweep={"parameter": "alpha", "values": {"from": 0.2, "to": 0.6, "count": 5}},
    group={"parameter": "penalty", "values": ["l1", {"name": "l1", "lower": 0}]},
    trials=20,
)
print(result.summary[["penalty", "alpha", "theory_mse", "mse", "mse_se"]])

# Every trial is a row, so any statistic is a line of pandas.
print(result.trials.groupby(["penalty", "alpha"]).mse.median().unstack())

# A row is enough to have its problem and its answer again.
worst = result.trials.loc[result.trials.mse.idxmax()]
H, y, x0, x = result.instance(worst)
print(f"The worst trial has MSE {np.mean((x - x0) ** 2):.4f}, from {len(y)} measurements.")

result.plot(width=3.4, font_size=8).savefig("nonnegative.pdf")
