"""The theory, start-up times and memory. Arguments name the parts to run: by default all."""

import subprocess
import sys
import warnings
from pathlib import Path

from harness import np, show, show_header, thesis_problem, timed
from scipy import integrate, optimize, special

import sparse_cavity as sc
from sparse_cavity.model.spectra import marchenko_pastur_quantiles


def points(count):
    rng = np.random.default_rng(1000)
    lambda1 = 10 ** rng.uniform(-6, 0, count)
    alpha, rho = rng.uniform(0.1, 1.2, count), rng.uniform(0.02, 0.5, count)
    lambda2, noise = lambda1 * rng.choice([0, 0.4, 0.8], count), rng.choice([0, 0.01], count)
    return alpha, rho, lambda1, lambda2, np.ones(count), noise


def by_fsolve(alpha, rho, lambda1, lambda2, sigma2, noise_var):
    """The obvious way: `fsolve` over `quad` integrals, with the average over ξ in closed form."""

    def channel(x0, s, theta, shrink, part):
        edges = (theta - x0) / s, (theta + x0) / s
        tails = [special.ndtr(-edge) for edge in edges]
        if part:
            return sum(tails)
        bells = [np.exp(-(edge**2) / 2) / np.sqrt(2 * np.pi) for edge in edges]
        square = sum((1 + e**2) * t - e * b for e, t, b in zip(edges, tails, bells, strict=True))
        mean = bells[0] - edges[0] * tails[0] - bells[1] + edges[1] * tails[1]
        return (shrink * s) ** 2 * square - 2 * shrink * x0 * s * mean + x0**2

    def average(*at):
        nonzeros = integrate.quad(lambda x: np.exp(-x * x / 2) * channel(x, *at), 0, 10)[0]
        return (1 - rho) * channel(0, *at) + rho * np.sqrt(2 / np.pi) * nonzeros

    def residuals(logs):
        s, theta = np.exp(logs)
        v = theta / lambda1
        q, rho_hat = (average(s, theta, 1 / (1 + lambda2 * v), part) for part in (0, 1))
        return (noise_var + q / alpha) / s**2 - 1, sigma2 / v + rho_hat / (
            alpha + alpha * lambda2 * v
        ) - 1

    return optimize.fsolve(residuals, [-1, -1])


def theory():
    show_header("`sc.predict`", "Seconds for 10,000 points", "For 100,000")
    samples = np.random.default_rng(0).standard_normal(100_000)
    priors = sc.Gaussian(), sc.Rademacher(), sc.Laplace(), sc.Uniform(), sc.PowerLaw(-0.5)
    for prior in (*priors, sc.Empirical(samples)):
        times = [timed(lambda n=n, p=prior: sc.predict(*points(n), p))[0] for n in (10**4, 10**5)]
        show(f"`{prior}`", *(f"{seconds:.2f}" for seconds in times))
    with warnings.catch_warnings(action="ignore"):
        seconds, _ = timed(lambda: [by_fsolve(*point) for point in zip(*points(200), strict=True)])
    show("`fsolve` over `quad`, scaled up from 200 points", f"{50 * seconds:.0f}", "")


class OwnL1(sc.Penalty):
    def value(self, x):
        return np.abs(x)

    def prox(self, w, step):
        return w - np.clip(w, -step, step)


def spectra():
    show_header("`singular_values`", "Seconds for 10,000 points", "Limit")
    for name, values, limit in (
        ("Flat", [1], 2),
        ("Condition number 30, 10⁴ values", np.geomspace(1, 30, 10**4), ""),
        ("Marchenko–Pastur, 10⁶ values", marchenko_pastur_quantiles(10**6, 2 * 10**6), ""),
    ):
        seconds, _ = timed(lambda v=values: sc.predict(*points(10**4), singular_values=v))
        show(name, f"{seconds:.2f}", limit)


def penalties():
    show_header("`penalty`", "Seconds for 1,000 points, Gaussian", "Laplace", "Limit")
    for penalty in (sc.L1(lower=0), sc.Huber(0.1), sc.Lp(1.5), OwnL1()):
        times = [
            timed(lambda p=prior, u=penalty: sc.predict(*points(1000), p, penalty=u))[0]
            for prior in (sc.Gaussian(), sc.Laplace())
        ]
        limit = 3 if isinstance(penalty, OwnL1) else ""
        show(f"`{penalty}`", *(f"{seconds:.2f}" for seconds in times), limit)


def start_up():
    show_header("A new process", "Seconds")
    command = str(Path(sys.executable).with_name("sparse-cavity"))
    first_answer = "import sparse_cavity as sc; sc.solve([[1, 2], [3, 1]], [1, 2], 1e-3)"
    lines = {"First answer of `sc.solve`": [sys.executable, "-c", first_answer]}
    for line in (
        "--help",
        "plan --size 10000 --nonzeros 200",
        "predict --alpha 0.5 --rho 0.15 --lambda1 0.05",
        "tune --alpha 0.5 --rho 0.3 --noise-var 0.1 --elastic-net",
        "plan --size 10000 --nonzeros 200 --mse 0.002 --noise-var 0.01",
    ):
        lines[f"`sparse-cavity {line}`"] = [command, *line.split()]
    for name, line in lines.items():
        show(name, f"{timed(lambda line=line: subprocess.check_output(line), budget=20)[0]:.2f}")


def _kilobytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0])


def memory():
    show_header("N = 10,000, α = 0.45", "Seconds", "Peak memory over that of H, H included")
    H, y = thesis_problem(10_000, 0.45, 1000)
    for ratio in (0, 0.8):
        Path("/proc/self/clear_refs").write_text("5")  # resets this process's peak, on Linux
        before = _kilobytes("VmRSS")
        seconds, _ = timed(lambda ratio=ratio: sc.solve(H, y, 1e-6, ratio * 1e-6))
        share = 1 + 1024 * (_kilobytes("VmHWM") - before) / H.nbytes
        show(f"λ2/λ1 = {ratio}", f"{seconds:.1f}", f"{share:.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (theory, spectra, penalties, start_up, memory)}
    for name in sys.argv[1:] or parts:
        if name in ("start_up", "memory"):  # compile first
            for weight in (1e-6, 0.5):
                sc.solve(*thesis_problem(200, 0.45, 0), weight)
        parts[name]()
