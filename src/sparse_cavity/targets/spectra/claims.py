"""The conclusion's proposal of other matrices, and the ground for the fast ensembles."""

import pandas as pd

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import follows, listed, sampled, within
from sparse_cavity.verdicts.rule import judge, together

_TOLERANCE = 0.05
_CLEAR = 0.05  # of α_c. Nearer, the scatter of each instance's own α_c rules the MSE


@check("spectra")
def other_matrices(spectra: Evidence) -> Claim:
    """The theory for generic singular vectors, where they are random and where they are fixed."""
    settings, rows = spectra.settings, pd.concat([spectra["main"], spectra["conditioned"]])
    (random, first), (spread, second) = (
        follows(rows[rows.rows == kind], "mse", _TOLERANCE) for kind in ("random", "inverses")
    )
    lowest = rows[rows.rows == "lowest"]
    return Claim(
        "Chapter 6",
        "The cavity method may extend to matrices that are not random.",
        f"With the spectrum taken into account, the MSE is {first} for random matrices, and "
        f"{second} for cosine rows that a formula spreads. It does not hold for every matrix: the "
        f"lowest frequencies give up to {(lowest.mse / lowest.theory_mse).max():.1f} times the "
        "theory.",
        within(f"{_TOLERANCE:.0%}"),
        together(random, spread),
        ("spectra.png",),
        kind="simulation",
        needs=sampled(spectra, 2000)
        | {
            "50 nonzeros in the dense problems": settings["dense_size"] * settings["rho"] >= 50,
            "a noise variance of 0.001 or more": settings["noise_var"] >= 1e-3,
        },
    )


@check("spectra")
def fast_gaussian(spectra: Evidence) -> Claim:
    """The ensemble of the large simulations, against the thesis's own."""
    rows, settings = spectra["equivalence"], spectra.settings
    offsets = rows.alpha - rows.alpha_c
    return Claim(
        "Proposition 1",
        "H enters only through α, so a fast transform with a Gaussian matrix's singular values "
        "should give the same MSE. Our simulations at large N rest on that.",
        f"At N = {settings['equivalence_size']} and α = {listed(rows.alpha, 'g')}, their quotient "
        f"is {listed(rows.quotient, '.3f')}: at most "
        f"{((rows.quotient - 1).abs() / rows.quotient_se).max():.1f} standard errors from 1.",
        within(f"{_TOLERANCE:.0%}"),
        judge(rows.quotient, 1, _TOLERANCE, error=rows.quotient_se),
        ("spectra.png",),
        kind="simulation",
        needs={
            "N ≥ 1000": settings["equivalence_size"] >= 1000,
            "10 trials": settings["trials"] >= 10,
            "α in both phases": offsets.min() < 0 < offsets.max(),
            f"α at least {_CLEAR} from α_c": offsets.abs().min() >= _CLEAR,
        },
    )
