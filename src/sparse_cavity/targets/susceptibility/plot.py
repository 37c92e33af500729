"""Draw the susceptibility, the cavity field, Eq. 5.18 and the two phases."""

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, groups, markers
from sparse_cavity.plotting.panels import histogram, legend_above
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    """A panel for each."""
    drawing, (response, field, identity, phases) = figure(columns=2, rows=2, height=3.3)
    curves = tables["curves"]
    for (lambda1, ratio), rows, series in groups(tables["main"], ["lambda1", "ratio"]):
        points = rows.assign(chi=rows.chi * lambda1, chi_se=rows.chi_se * lambda1)
        theory = curves[curves.ratio == ratio].assign(theory_chi=lambda f: f.theory_chi * f.lambda1)
        label = f"{named('lambda1', lambda1)}, {named('ratio', ratio)}"
        compare(response, points, theory, "alpha", "chi", series, label)
    response.set(ylabel=r"$\lambda_1\bar\chi$", title="The mean susceptibility")

    lasso = named("lambda1", settings["lasso_lambda1"])
    histogram(field, tables["field"], "xi")
    field.set(xlabel=r"$\xi$ = cavity field − $x_0$")
    field.set(title=f"The cavity field, {lasso}, {named('alpha', tables['field_fit'].alpha[0])}")

    rows = tables["identity"]
    reach = 1 / rows.spare.clip(lower=1)
    label = "± one entry in the support"
    identity.fill_between(rows.alpha, 1 - reach, 1 + reach, color="0.88", lw=0, label=label)
    identity.axhline(1, color=GREY, lw=0.8)
    label = r"$\theta$ from the false positives"
    markers(
        identity, rows.alpha, rows.from_threshold, rows.from_threshold_se, SERIES[1], label=label
    )
    label = r"$\theta$ from $\bar\chi$"
    markers(identity, rows.alpha, rows.identity, rows.identity_se, SERIES[0], label=label)
    identity.set(xlabel=LABELS["alpha"], ylabel=r"$\theta\,(1 - \hat\rho/\alpha)\,/\,\vartheta$")
    identity.set(title=f"Eq. 5.18, {lasso}")

    rows, theory = tables["phases"], tables["phase_curves"]
    filled = rows.assign(filled=rows.rho_hat / rows.alpha, filled_se=rows.rho_hat_se / rows.alpha)
    theory = theory.assign(theory_filled=theory.theory_rho_hat / theory.alpha)
    compare(phases, filled, theory, "alpha", "filled", SERIES[0], r"$\hat\rho/\alpha$")
    compare(phases, rows, theory, "alpha", "threshold", SERIES[1], r"$\theta$")
    weight = named("lambda1", settings["basis_pursuit_lambda1"])
    phases.set(ylabel=r"$\hat\rho/\alpha$ and $\theta$", title=f"The two phases, {weight}")
    for ax in drawing.axes:
        legend_above(ax)
    drawing.suptitle(sample(settings), fontsize="medium")
    return drawing
