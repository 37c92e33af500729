"""Claims that the boundary depends neither on the kind of matrix nor on the prior."""

from sparse_cavity.simulation.settings import EnsembleSettings
from sparse_cavity.verdicts.claim import Claim, Evidence, check
from sparse_cavity.verdicts.phrases import listed, sampled, within
from sparse_cavity.verdicts.rule import judge

_TOLERANCE = 0.005


@check("ensembles")
def any_matrix(kinds: Evidence) -> Claim:
    """The claim is not about correlated entries, so those ensembles are left out."""
    ensembles = (EnsembleSettings(**each) for each in kinds.settings["ensembles"])
    names = [
        str(each) for each in ensembles if not (each.row_correlation or each.column_correlation)
    ]
    rows = kinds["main"].query("ensemble in @names and rho * size >= 10")
    return Claim(
        "Sections 1.1.1, 2.1.6",
        "Many kinds of matrix have the same boundary.",
        f"For {', '.join(names).replace('_', ' ').replace('dct', 'DCT')}, the centre is within "
        f"{rows.difference.abs().max():.4f} of the prediction for Gaussian matrices.",
        within(f"{_TOLERANCE}"),
        judge(rows.difference, 0, _TOLERANCE, error=rows.alpha_c_se),
        ("ensembles.png",),
        kind="simulation",
        needs=sampled(kinds, 200)
        | {
            "a matrix that is neither Gaussian nor correlated, with K ≥ 10": (
                rows.ensemble != "gaussian"
            ).any()
        },
    )


@check("ensembles")
def any_prior(kinds: Evidence) -> Claim:
    """Each prior's α_c against their mean, with no theory. Elastic Net is the control."""
    pursuit, net = (kinds["priors"].query(query) for query in ("ratio == 0", "ratio > 0"))
    return Claim(
        "Remark 5",
        "The boundary of Basis Pursuit does not depend on the distribution of the nonzeros.",
        f"For {', '.join(pursuit.prior).replace('_', ' ')} nonzeros, the simulated α_c is "
        f"{listed(pursuit.alpha_c, '.3f')}, each ± {pursuit.alpha_c_se.max():.3f}. The same test "
        f"tells the priors apart for Elastic Net: {listed(net.alpha_c, '.3f')}.",
        within(f"{_TOLERANCE}"),
        judge(pursuit.alpha_c, pursuit.alpha_c.mean(), _TOLERANCE, error=pursuit.alpha_c_se),
        ("ensembles.png",),
        kind="simulation",
        needs=sampled(kinds, 100) | {"two priors": len(pursuit) > 1},
    )
