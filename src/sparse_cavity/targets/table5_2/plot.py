"""Table 5.2, as a figure, as Markdown and as LaTeX."""

from fractions import Fraction
from math import isnan
from textwrap import fill
from typing import Any

from matplotlib.figure import Figure

from sparse_cavity.plotting.labels import LABELS, REGIME_VARIABLES, described, named
from sparse_cavity.plotting.style import Frames, Options

_WIDTHS = {
    "Method": 11,
    "Regime": 12,
    "Power of": 8,
    "Thesis": 6,
    "Derived": 7,
    "Equations": 9,
    "Verdict": 11,
    "Simulated": 13,
    "Theory there": 11,
    "Window": 15,
}
_REGIMES = {
    "alpha": r"$\lambda \to 0,\ \sigma_\zeta^2 = 0$",
    "noise": r"$\lambda \to 0,\ \sigma_\zeta^2 \neq 0$",
    "lambda": r"$\lambda \neq 0,\ \sigma_\zeta^2 = 0$",
    "lambda_opt": r"$\lambda \neq 0,\ \sigma_\zeta^2 \neq 0$",
}
_NOTE_CHARACTERS = 165  # in a line under the drawn table


def _exponent(value: float) -> str:
    simple = Fraction(value).limit_denominator(20)
    if not value:
        return "0 (log)"
    return str(simple) if abs(simple - value) < 1e-12 else f"{value:.4f}"


def _simulation(row: Any) -> list[str]:
    if isnan(row.simulated):
        return [""] * 3
    error = "" if isnan(row.simulated_se) else rf" \pm {row.simulated_se:.3f}"
    window = f"{row.window_low:.2g} to {row.window_high:.2g}"
    return [f"${row.simulated:.3f}{error}$", f"{row.window_theory:.3f}", window]


def _cells(tables: Frames) -> list[list[str]]:
    return [
        [
            LABELS[row.method],
            _REGIMES[row.regime],
            REGIME_VARIABLES[row.regime],
            _exponent(row.thesis),
            _exponent(row.derived),
            f"{row.measured:.4f}",
            row.verdict,
            *_simulation(row),
        ]
        for row in tables["main"].itertuples()
    ]


def _note(tables: Frames) -> str:
    size = tables["main"].simulated_size.max()
    simulated = (
        "The last three columns are empty until the target exponents is built for the same "
        "problem, as snakemake extended does."
        if isnan(size)
        else f"Simulated is the local slope on instances with N = {size:,.0f}, with one standard "
        "error, between the two ends of Window. It is not a limit, and is to be compared with the "
        "theory's slope there."
    )
    return (
        "Each number is an exponent of the MSE. Thesis is as printed, and Derived is from our "
        "expansion. Equations is the slope of the theory's own equations, solved deep in the "
        f"critical region. Verdict rests on these, and on no simulation. {simulated}"
    )


def draw(tables: Frames, settings: Options) -> Figure:
    """The table, with the meaning of its columns beneath."""
    drawing = Figure(figsize=(10.4, 3.7))
    ax = drawing.add_axes((0.02, 0.18, 0.96, 0.72))
    ax.set_axis_off()
    cells, widths = [list(_WIDTHS), *_cells(tables)], list(_WIDTHS.values())
    table = ax.table(cells, cellLoc="left", colWidths=widths, bbox=[0, 0, 1, 1])  # type: ignore[arg-type]
    table.auto_set_font_size(False)
    for (row, column), cell in table.get_celld().items():
        last = row + 1 == len(cells) or cells[row + 1][0] != cells[row][0]
        cell.visible_edges = "T" * (row == 0) + "B" * last
        cell.PAD = 0.5 / widths[column]
        stands_out = cells[0][column] == "Verdict" and cells[row][column] != "reproduced"
        cell.set_text_props(fontsize="small", weight="bold" if stands_out or not row else "normal")
    problem = named("rho", settings["rho"]), described("prior", settings["prior"])
    title = f"{', '.join(problem)}, Elastic Net at {named('ratio', settings['ratio'])}"
    ax.set_title(title, loc="left")
    drawing.text(0.025, 0.15, fill(_note(tables), _NOTE_CHARACTERS), fontsize="small", va="top")
    return drawing


def documents(tables: Frames) -> dict[str, str]:
    """The table and its note, by suffix."""
    lines, note = [list(_WIDTHS), *_cells(tables)], _note(tables)
    markdown = [f"| {' | '.join(row)} |" for row in lines]
    markdown.insert(1, "| --- " * len(_WIDTHS) + "|")
    header, *body = (" & ".join(row) + r" \\" for row in lines)
    tabular = [rf"\begin{{tabular}}{{{'l' * len(_WIDTHS)}}}", r"\hline", header, r"\hline", *body]
    return {
        "md": "\n".join([*markdown, "", note, ""]),
        "tex": "\n".join([f"% {note}", *tabular, r"\hline", r"\end{tabular}", ""]),
    }
