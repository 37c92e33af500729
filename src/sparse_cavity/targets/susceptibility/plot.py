from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, named, sample
from sparse_cavity.plotting.marks import compare, groups, markers
from sparse_cavity.plotting.style import GREY, SERIES, Frames, Options, figure


def draw(tables: Frames, settings: Options) -> Figure:
    drawing, (response, identity, field) = figure(columns=3)
    curves = tables["curves"]
    for (lambda1, ratio), rows, series in groups(tables["main"], ["lambda1", "ratio"]):
        points = rows.assign(chi=rows.chi * lambda1, chi_se=rows.chi_se * lambda1)
        theory = curves[curves.ratio == ratio].assign(theory_chi=lambda f: f.theory_chi * f.lambda1)
        label = f"{named('lambda1', lambda1)}, {named('ratio', ratio)}"
        compare(response, points, theory, "alpha", "chi", series, label)
    response.set(ylabel=r"$\lambda_1\bar\chi$", title=sample(settings))
    response.set_ylim(top=1.25 * response.get_ylim()[1])
    response.legend()
    rows = tables["identity"]
    markers(identity, rows.alpha, rows.identity, rows.identity_se, SERIES[0])
    identity.axhline(1, color=GREY, lw=1)
    identity.set(xlabel=LABELS["alpha"], ylabel=r"$\theta\,(1 - \hat\rho/\alpha)\,/\,\vartheta$")
    identity.set(title="Eq. 5.18")
    bins = tables["field"]
    field.bar(bins.xi, bins.density, bins.xi.diff().mean(), color="0.75", label="measured")
    field.plot(bins.xi, bins.theory_density, color=SERIES[0].color, label="theory")
    field.set(xlabel=r"$\xi$ = cavity field − $x_0$", ylabel="density")
    field.set(title=rf"$\alpha$ = {tables['field_fit'].alpha[0]:g}")
    field.legend()
    return drawing
