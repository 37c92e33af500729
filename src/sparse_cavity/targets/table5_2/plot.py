from fractions import Fraction

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS
from sparse_cavity.plotting.style import Frames, Options

_HEADER = ["Method", "Regime", "MSE as a power of", "Thesis", "Derived", "Measured", "Verdict"]
_REGIMES = {
    "alpha": (r"$\lambda \to 0,\ \sigma_\zeta^2 = 0$", r"$\alpha_c - \alpha$"),
    "noise": (r"$\lambda \to 0,\ \sigma_\zeta^2 \neq 0$", r"$\sigma_\zeta^2$"),
    "lambda": (r"$\lambda \neq 0,\ \sigma_\zeta^2 = 0$", r"$\lambda$"),
    "lambda_opt": (r"$\lambda \neq 0,\ \sigma_\zeta^2 \neq 0$", r"$\lambda_\mathrm{opt}$"),
}


def _exponent(value: float) -> str:
    simple = Fraction(value).limit_denominator(20)
    if not value:
        return "0 (log)"
    return str(simple) if abs(simple - value) < 1e-12 else f"{value:.4f}"


def _cells(tables: Frames) -> list[list[str]]:
    return [
        [
            LABELS[row.method],
            *_REGIMES[row.regime],
            _exponent(row.thesis),
            _exponent(row.derived),
            rf"${row.measured:.4f} \pm {max(row.error, 1e-4):.4f}$",
            row.verdict,
        ]
        for row in tables["main"].itertuples()
    ]


def draw(tables: Frames, settings: Options) -> Figure:
    drawing = Figure(figsize=(7.8, 2.7))
    ax = drawing.add_axes((0.02, 0.03, 0.96, 0.94))
    ax.set_axis_off()
    cells = [_HEADER, *_cells(tables)]
    widths = [0.14, 0.17, 0.19, 0.09, 0.09, 0.18, 0.14]
    table = ax.table(cells, cellLoc="left", colWidths=widths, bbox=[0, 0, 1, 1])  # type: ignore[arg-type]
    table.auto_set_font_size(False)
    table.set_fontsize(8.5)
    for (row, column), cell in table.get_celld().items():
        last = row + 1 == len(cells) or cells[row + 1][0] != cells[row][0]
        cell.visible_edges = "T" * (row == 0) + "B" * last
        cell.PAD = 0.005 / widths[column]
        if row == 0 or (column == len(widths) - 1 and cells[row][-1] != "reproduced"):
            cell.set_text_props(weight="bold")
    return drawing


def documents(tables: Frames) -> dict[str, str]:
    cells = _cells(tables)
    markdown = [f"| {' | '.join(row)} |" for row in (_HEADER, ["---"] * len(_HEADER), *cells)]
    header, *body = (" & ".join(row) + r" \\" for row in (_HEADER, *cells))
    latex = [r"\begin{tabular}{lllllll}", r"\hline", header, r"\hline", *body, r"\hline"]
    return {"md": "\n".join([*markdown, ""]), "tex": "\n".join([*latex, r"\end{tabular}", ""])}
