"""The theory at finite N, and at N → ∞, over simulation: the table of docs/theory.md."""

from harness import np, show, show_header

import sparse_cavity as sc
from sparse_cavity.model.named_priors import PRIORS
from sparse_cavity.theory.recovery import transition

LAMBDA1 = 1e-6
WIDTHS = np.array([-4, -2, -1, 0])
SETTINGS = [
    (200, 30, "", {}),
    (200, 30, "g = 0.8", {"ratio": 0.8}),
    (160, 56, "", {}),
    (1000, 25, "", {"trials": 1000}),
    (100, 10, "", {}),
    (200, 30, "Rademacher", {"prior": "rademacher"}),
    (200, 30, "Laplace, g = 0.4", {"prior": "laplace", "ratio": 0.4}),
    (200, 30, "σ_ζ² = 1e-3", {"noise_var": 1e-3}),
    (200, 5, "Not valid", {}),
    (100, 60, "Not valid", {}),
]

if __name__ == "__main__":
    show_header("N, K", "Setting", "`predict`", "`predict_finite`", "Standard errors, %")
    for size, nonzeros, words, changes in SETTINGS:
        study = {"prior": "gaussian", "ratio": 0, "noise_var": 0, "trials": 3000} | changes
        prior, ratio = PRIORS[study["prior"]](), study["ratio"]
        centre, width = transition(size, nonzeros, ratio, prior)
        rows = np.round(centre + WIDTHS * width)
        sweep = {"parameter": "alpha", "values": rows / size}
        signal = {"size": size, "nonzeros": nonzeros, "lambda1": LAMBDA1}
        found = sc.simulate(**study | signal, sweep=sweep, progress=False).summary
        weights = LAMBDA1, ratio * LAMBDA1, 1, study["noise_var"]
        finite = sc.predict_finite(size, nonzeros, rows, *weights, prior=prior).mse
        shares = (
            ", ".join(f"{s:.2f}" for s in mse / found.mse) for mse in (found.theory_mse, finite)
        )
        errors = ", ".join(f"{100 * error:.0f}" for error in found.mse_se / found.mse)
        show(f"{size}, {nonzeros}", words, *shares, errors)
