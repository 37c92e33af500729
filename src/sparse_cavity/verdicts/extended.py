"""Claims that the extended studies test. Each function needs the one study that it is named for."""

from collections.abc import Iterator

import numpy as np

from sparse_cavity.verdicts.claim import (
    Claim,
    Evidence,
    follows,
    listed,
    threshold_error,
    together,
    within,
)
from sparse_cavity.verdicts.rule import judge


def phase_diagram(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["phase_diagram"]["centres"]
    miss = (rows.alpha_c - rows.theory_alpha_c).abs().max()
    yield Claim(
        "Section 1.1.1, Fig. 1.1",
        "The chance of recovery jumps from 0 to 1 at a boundary in (ρ, α).",
        f"At N = {rows['size'][0]} the jump is centred within {miss:.3f} of α_c in all {len(rows)} "
        f"columns, and its standard deviation is at most {rows.width.max():.3f}.",
        within("0.01"),
        judge(rows.alpha_c, rows.theory_alpha_c, 0.01, error=threshold_error(rows)),
        ("phase_diagram.png",),
    )


def finite_size(evidence: Evidence) -> Iterator[Claim]:
    fits, excess = evidence["finite_size"]["fits"], evidence["finite_size"]["excess"]
    last = excess.iloc[-1]
    yield Claim(
        "Sections 1.1.1, 5.2, 5.6",
        "The transition becomes sharp as N → ∞, where the theory is exact.",
        f"α_c extrapolates to {listed(fits.alpha_c)} ± {listed(fits.alpha_c_se)}, against "
        f"{listed(fits.theory_alpha_c)}. The width goes as N to the "
        f"{listed(fits.width_slope, '.2f')}. The excess MSE falls from {excess.excess[0]:.4f} at "
        f"N = {excess['size'][0]} to {last.excess:.4f} ± {last.mse_se:.4f} at N = "
        f"{last['size']:g}.",
        within("0.005 on α_c, 0.05 on the power, 0.001 on the MSE"),
        together(
            judge(fits.alpha_c, fits.theory_alpha_c, 0.005, error=fits.alpha_c_se),
            judge(fits.width_slope, -0.5, 0.05, error=fits.width_slope_se),
            judge(last.excess, 0, 0.001, error=last.mse_se),
        ),
        ("finite_size.png",),
    )


def susceptibility(evidence: Evidence) -> Iterator[Claim]:
    tables, files = evidence["susceptibility"], ("susceptibility.png",)
    rows, identity, (field,) = tables["main"], tables["identity"], tables["field_fit"].itertuples()
    slack = 0.05 * rows.groupby("ratio").theory_chi.transform("max")
    yield Claim(
        "Eqs. 4.12, 4.13, 5.65",
        "The cavity equations give χ̄, which vanishes in the recovered phase.",
        f"λ1·χ̄ is within {((rows.chi - rows.theory_chi) * rows.lambda1).abs().max():.3f} of the "
        f"theory at {len(rows)} points, over a range up to {(rows.chi * rows.lambda1).max():.2f}.",
        within("5% of its range"),
        judge(rows.chi, rows.theory_chi, slack, error=rows.chi_se),
        files,
    )
    yield Claim(
        "Eq. 5.18, Remark 3",
        "θ(1 − ρ̂/α) = ϑ.",
        f"The ratio of the two sides is from {identity.identity.min():.3f} to "
        f"{identity.identity.max():.3f}.",
        within("0.05"),
        judge(identity.identity, 1, 0.05, error=identity.identity_se),
        files,
    )
    yield Claim(
        "Eqs. 4.39, 4.40",
        "The cavity field is Gaussian, with variance q/α.",
        f"σ_ξ = {field.sigma_xi:.4f} ± {field.sigma_xi_se:.4f}, against "
        f"{field.theory_sigma_xi:.4f}. The Kolmogorov distance from a Gaussian is "
        f"{field.kolmogorov_distance:.4f}.",
        within("5% on σ_ξ, 0.01 on the distance"),
        together(
            follows(tables["field_fit"], "sigma_xi", 0.05)[0],
            judge(field.kolmogorov_distance, 0, 0.01, error=0.5 / np.sqrt(field.values)),
        ),
        files,
    )


def ridge(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["ridge"]["main"]
    verdict, found = follows(rows, "mse", 0.03)
    miss = (rows.spectrum_mse / rows.theory_mse - 1).abs().max()
    yield Claim(
        "Section 5.1",
        "For ridge, the cavity method agrees with the singular-value calculation.",
        f"They agree to {miss:.0e}. The simulation is {found}.",
        within("1e-8; for the simulation 3%"),
        together(judge(miss, 0, 1e-8), verdict),
        ("ridge.png",),
    )


def temperature(evidence: Evidence) -> Iterator[Claim]:
    rows, curves = evidence["temperature"]["main"], evidence["temperature"]["curves"]
    (q, q_found), (response, response_found) = (
        follows(rows, name, 0.05) for name in ("q", "response")
    )
    yield Claim(
        "Eqs. 3.23 to 3.26",
        "The single-site problem gives the thermal averages q and ΔQ.",
        f"For ridge and ℓ1, q is {q_found}, and ΔQ is {response_found}.",
        within("5%"),
        together(q, response),
        ("temperature.png",),
    )
    cold = curves[curves.beta == curves.beta.max()]
    yield Claim(
        "Chapter 4",
        "βΔQ tends to χ̄ as β → ∞.",
        f"At β = {cold.beta.max():g} their ratio is "
        f"{listed(cold.theory_response / cold.theory_chi)} for ridge and ℓ1.",
        "1%",
        judge(cold.theory_response / cold.theory_chi, 1, 0.01),
        ("temperature.png",),
    )


def correlated(evidence: Evidence) -> Iterator[Claim]:
    rows, limits = evidence["correlated"]["main"], evidence["correlated"]["boundary"]
    verdict, found = follows(rows, "mse", 0.05, np.hypot(rows.mse_se, rows.monte_carlo_se))
    yield Claim(
        "Proposition 2, Appendix A",
        "An effective problem gives the error for row and column covariances C and D.",
        f"With Tr[…]² read as the trace of the squared matrix, the simulation is {found}.",
        within("5%"),
        verdict,
        ("correlated.png",),
        "correlated-matrices",
    )
    yield Claim(
        "Eqs. 5.38 to 5.42",
        "For very sparse signals, correlated columns multiply α_c by (Tr D/N)(Tr D⁻¹/N). At "
        f"ρ = {limits.rho[0]:g} that gives {listed(limits.printed_alpha_c, '.3f')}.",
        f"α_c hardly moves. For correlations {listed(limits.column_correlation, 'g')}: (1) "
        f"simulation gives {listed(limits.alpha_c, '.3f')}; (2) Proposition 2 gives "
        f"{listed(limits.theory_alpha_c, '.3f')}.",
        within("0.01"),
        judge(
            limits.alpha_c,
            limits.printed_alpha_c,
            0.01,
            limits.theory_alpha_c,
            threshold_error(limits),
        ),
        ("correlated.png",),
        "correlated-matrices",
    )


def ensembles(evidence: Evidence) -> Iterator[Claim]:
    rows = evidence["ensembles"]["main"]
    yield Claim(
        "Sections 1.1.1, 2.1.6",
        "Many kinds of matrix have the same boundary.",
        f"For {', '.join(rows.ensemble.unique())}, the centre is within "
        f"{rows.difference.abs().max():.4f} of the prediction for Gaussian matrices.",
        within("0.005"),
        judge(rows.difference, 0, 0.005, error=rows.alpha_c_se),
        ("ensembles.png",),
    )
