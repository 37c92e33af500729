"""The claim that there is a phase transition."""

from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import sampled, threshold_error, within
from sparse_cavity.verdicts.rule import judge


@check("phase_diagram")
def jump(diagram: Evidence) -> Claim:
    """The centre of each column's transition against α_c."""
    rows = diagram["centres"]
    miss = (rows.alpha_c - rows.theory_alpha_c).abs().max()
    return Claim(
        "Section 1.1.1, Fig. 1.1",
        "The chance of recovery jumps from 0 to 1 at a boundary in (ρ, α).",
        f"At N = {rows['size'][0]} the jump is centred within {miss:.3f} of α_c in all {len(rows)} "
        f"columns, and its standard deviation is at most {rows.width.max():.3f}.",
        within("0.01"),
        judge(rows.alpha_c, rows.theory_alpha_c, 0.01, error=threshold_error(rows)),
        ("phase_diagram.png",),
        kind="simulation",
        needs=sampled(diagram, 100),
    )
