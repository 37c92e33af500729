"""The claims that Figures 2.2 and 2.3 illustrate."""

import numpy as np

from sparse_cavity.theory.recovery import measurements_needed
from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.rule import holds

# Among the trials of one run, the chance of any failure that we allow a true claim.
_RISK = 1e-4


@check("fig2_2")
def least_l2_norm(ridge: Evidence) -> Claim:
    """Count the nonzeros."""
    rows, settings = ridge["main"], ridge.settings
    found, real = np.count_nonzero(rows.estimate), np.count_nonzero(rows.signal)
    return Claim(
        "Fig. 2.2",
        "The least ℓ2 norm gives many small coefficients.",
        f"{found} of {len(rows)} are nonzero, against {real} in the signal.",
        "more nonzeros than the signal",
        holds(found > real),
        ("fig2_2.png",),
        kind="simulation",
        needs={
            "K and M below N": max(settings["nonzeros"], settings["measurements"])
            < settings["size"]
        },
        illustration=True,
    )


@check("fig2_3")
def least_l1_norm(sparse: Evidence) -> Claim:
    """The claim is for enough measurements, so it needs M well above the transition."""
    rows, settings = sparse["main"], sparse.settings
    miss = (rows.estimate - rows.signal).abs().max() / rows.signal.abs().max()
    chance = 1 - _RISK / settings["trials"]
    enough = measurements_needed(settings["size"], settings["nonzeros"], chance)
    return Claim(
        "Fig. 2.3",
        "The least ℓ1 norm recovers the signal exactly.",
        f"The largest error is {miss:.0e} of the largest entry.",
        "1e-9",
        holds(miss < 1e-9),
        ("fig2_3.png",),
        kind="simulation",
        needs={f"M ≥ {enough}, well above the transition": settings["measurements"] >= enough},
        illustration=True,
    )
