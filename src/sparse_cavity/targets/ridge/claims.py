"""Claims about ridge regression."""

import numpy as np

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, gaussian_shape, sampled, within
from sparse_cavity.verdicts.rule import judge, together


@check("ridge")
def singular_values(ridge: Evidence) -> Claim:
    """Two calculations and a simulation. A nearly square H with a weak penalty is left out.

    There the error comes from the few smallest singular values, for which N is never large.
    """
    rows, size = ridge["main"], ridge.settings["size"]
    miss = (rows.spectrum_mse / rows.theory_mse - 1).abs().max()
    regular = rows[size * np.hypot(rows.alpha - 1, 2 * rows.lambda2**0.5) >= 40]
    verdict, found = follows(regular, "mse", 0.03)
    return Claim(
        "Section 5.1",
        "For ridge, the cavity method agrees with the singular-value calculation.",
        f"They agree to {miss:.0e}. The simulation is {found}.",
        within("1e-8; for the simulation 3%"),
        together(judge(miss, 0, 1e-8), verdict),
        ("ridge.png",),
        kind="simulation",
        needs=sampled(ridge, 100, nonzeros=10) | {"a point away from α = 1, λ2 = 0": len(regular)},
    )


@check("ridge")
def gaussian_estimate(ridge: Evidence) -> Claim:
    """The mean, the variance and the shape."""
    table = ridge["scatter_fit"]
    fit = table.iloc[0]
    return Claim(
        "Remark 2, Eqs. 5.6, 5.7, 5.14",
        "The least ℓ2 norm gives a Gaussian estimate, of mean α·x0 and variance α(1 − α)·ρ·E x0².",
        f"At α = {fit.theory_mean:g} the two factors are {fit['mean']:.4f} ± {fit.mean_se:.4f} and "
        f"{fit.variance:.4f} ± {fit.variance_se:.4f}, against {fit.theory_mean:.4f} and "
        f"{fit.theory_variance:.4f}. The Kolmogorov distance from a Gaussian is "
        f"{fit.kolmogorov_distance:.4f}.",
        within("3%, and 0.01 on the distance"),
        together(
            follows(table, "mean", 0.03)[0],
            follows(table, "variance", 0.03)[0],
            gaussian_shape(fit),
        ),
        ("ridge.png",),
        kind="simulation",
        needs=sampled(ridge, 100, nonzeros=10),
    )
