"""Chapter 4's argument, step by step."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sparse_cavity.files.tables import Row, Table, rows
from sparse_cavity.model.arguments import Array
from sparse_cavity.model.settings import Count, Density, NonNegative, Positive
from sparse_cavity.simulation.bootstrap import bootstrapped
from sparse_cavity.simulation.cavities import Removals, Responses
from sparse_cavity.simulation.experiment import Minimisers, Run
from sparse_cavity.simulation.problem import Problem
from sparse_cavity.simulation.statistics import log_slope, summary
from sparse_cavity.studies.study import Common, Results, Simulated, Tables
from sparse_cavity.targets.cavity import equations
from sparse_cavity.targets.controls import Ascending
from sparse_cavity.theory.recovery import transition

_SHOWN = 400  # points of each scatter plot
_VANISHING = 1e-6  # λ1 of Figure 5.5, which stands for the constraint


class Cavity(Simulated):
    """Chapter 4, carried out. Each variable is removed and the rest solved again, and for a few
    variables each measurement too. Top: what that measures, against each equation at the largest N.
    Bottom: the local susceptibility of each variable; the misses, which fall as 1/√N; and χ̄ of
    instances at the centre of the transition, which is computed without x0."""

    name = "cavity"
    extended = True
    smoke: ClassVar = {
        "sizes": [20, 40],
        "variables": 1,
        "trials": 3,
        "diagnosis_size": 40,
        "diagnosis_trials": 12,
    }
    parts = ("points", "local", "off_diagonal", "decay", "diagnosis", "instances")

    sizes: Ascending[Annotated[Count, Field(ge=10)]] = (50, 100, 200, 400)
    rho: Density = 0.15
    alpha: Annotated[Positive, Field(ge=0.2)] = 0.5
    lambda1: Positive = 0.1
    ratio: NonNegative = 0.4
    noise_var: NonNegative = 0.01
    power: Annotated[Positive, Field(gt=1, le=2)] = 1.5
    variables: Count = 4
    trials: Count = 40
    diagnosis_size: Count = 400
    diagnosis_trials: Count = 400

    def _problem(self, size: int, **changes: Any) -> Problem:
        shared = self.values_of("rho", "alpha", "prior", "lambda1", "ratio", "noise_var")
        return Problem.of(size=size, **shared | changes)

    def _systems(self) -> Iterator[tuple[str, str, Problem]]:
        """The name of each run of `Removals` or `Responses`, its penalty, and its problem."""
        smooth = {"penalty": {"name": "lp", "p": self.power}, "ratio": 0.0}
        for size in self.sizes:
            yield f"removals/{size}", "l1", self._problem(size)
            yield f"responses/l1/{size}", "l1", self._problem(size)
            yield f"responses/lp/{size}", "lp", self._problem(size, **smooth)

    def _undecided(self) -> dict[float, Problem]:
        """For each ratio, the problem at which half of the instances are recovered."""
        size, problems = self.diagnosis_size, {}
        for ratio in (0.0, self.ratio):
            problem = self._problem(size, ratio=ratio, lambda1=_VANISHING, noise_var=0.0)
            centre, _ = transition(size, problem.nonzeros, ratio, self.prior.distribution)
            problems[ratio] = problem.model_copy(update={"measurements": round(centre)})
        return problems

    def runs(self, common: Common) -> dict[str, Run]:
        own, runs = self.own(common)._asdict(), {}
        for name, _, problem in self._systems():
            if name.startswith("removals"):
                runs[name] = Run(
                    Removals.of([problem], variables=self.variables, **own), self.trials
                )
            else:
                runs[name] = Run(Responses.of([problem], seed=common.seed), self.trials)
        for ratio, problem in self._undecided().items():
            experiment = Minimisers.of([problem], susceptibility=True, **own)
            runs[f"diagnosis/{ratio}"] = Run(experiment, self.diagnosis_trials)
        return runs

    def tables(self, theory: Tables, results: Results) -> Tables:
        found = {run: {name: v[:, 0] for name, v in each.items()} for run, each in results.items()}
        return self._equations(found) | self._off_diagonal(found) | self._diagnosis(found)

    def _equations(self, found: Results) -> Tables:
        main, points, local = [], [], []
        for name, penalty, problem in self._systems():
            each, largest = found[name], problem.size == self.sizes[-1]
            removed = name.startswith("removals")
            sides = (equations.of_removals if removed else equations.of_responses)(problem, each)
            chi = each["chi"] if removed else each["local_chi"].mean(axis=1)
            # M less the degrees of freedom. For ℓ1, the corrections for finite N go as its inverse.
            spare = np.mean(
                problem.measurements * problem.sigma2 / equations.effective_variance(problem, chi)
            )
            sample = {"spare": spare, "trials": chi.size, "certificate": each["certificate"].max()}
            for equation, pair in sides.items():
                labels = {"equation": equation, "penalty": penalty, "size": problem.size}
                main.append(labels | _agreement(pair) | sample)
                if largest and removed:
                    points += rows(equation=equation, **_some(**pair._asdict()))
            if largest and not removed:
                local += _local(penalty, problem, each, sides["Eq. 4.12"])
        return {"main": main, "points": points, "local": local}

    def _off_diagonal(self, found: Results) -> Tables:
        spreads, decay = [], []
        for penalty in ("l1", "lp"):
            runs = [found[f"responses/{penalty}/{size}"] for size in self.sizes]
            samples = [each["off_diagonal"] for each in runs]
            for size, each in zip(self.sizes, runs, strict=True):
                free = np.isfinite(each["curvature"]).sum(axis=1).mean()
                labels = {"penalty": penalty, "size": size, "free_variables": free}
                spreads.append(labels | summary("off_diagonal", each["off_diagonal"]))
            decay.append({"penalty": penalty} | bootstrapped("slope", self._decay, *samples))
        return {"off_diagonal": spreads, "decay": decay}

    def _decay(self, *samples: Array) -> float:
        means = np.mean(samples, axis=1)
        return float(log_slope(np.array(self.sizes), means)) if means.all() else np.nan

    def _diagnosis(self, found: Results) -> Tables:
        instances, diagnosis = [], []
        for ratio, problem in self._undecided().items():
            each = found[f"diagnosis/{ratio}"]
            labels = problem.values_of("ratio", "alpha", "lambda1")
            chi, failed = problem.lambda1 * each["chi"], each["recovery"] == 0
            instances += rows(**labels, lambda_chi=chi, mse=each["mse"], failed=failed)
            diagnosis.append(
                labels
                | {"trials": failed.size, "failed": int(failed.sum())}
                | bootstrapped("ordered", ordered_pairs, chi, failed)
                | bootstrapped("ordered_by_support", ordered_pairs, each["rho_hat"], failed)
            )
        return {"instances": instances, "diagnosis": diagnosis}


def ordered_pairs(score: Array, failed: NDArray[np.bool_]) -> float:
    """The chance that a failed instance scores above a recovered one, with ties as half.

    It is the area under the ROC curve: 1 if some threshold never errs, and 1/2 for a blind guess.
    """
    signs = np.sign(np.subtract.outer(score[failed], score[~failed]))
    return float(signs.mean() + 1) / 2 if signs.size else np.nan


def _agreement(pair: equations.Sides) -> Row:
    """The slope of measured on predicted, and the miss of one value relative to a typical one."""
    moments = pair.moments()
    with np.errstate(invalid="ignore", divide="ignore"):  # x̂ = 0 leaves nothing to compare
        slope = bootstrapped("slope", lambda m: m[:, 0].sum() / m[:, 1].sum(), moments)
        return slope | bootstrapped(
            "miss", lambda m: (m[:, 2].sum() / m[:, 1].sum()) ** 0.5, moments
        )


def _some(**columns: Array) -> dict[str, Array]:
    """Evenly spaced entries from all trials."""
    size = next(iter(columns.values())).size
    chosen = np.linspace(0, size - 1, min(size, _SHOWN)).astype(int)
    return {name: np.ravel(values)[chosen] for name, values in columns.items()}


def _local(
    penalty: str, problem: Problem, found: dict[str, Array], sides: equations.Sides
) -> Table:
    """χ^aa against W_aa off the kinks, in units of σ_eff², with Eq. 4.12."""
    variance = equations.effective_variance(problem, found["local_chi"].mean(axis=1))
    free = np.isfinite(found["curvature"])
    scaled = {
        "curvature": found["curvature"] * variance,
        "local_chi": found["local_chi"] / variance,
        "theory_local_chi": sides.predicted / variance,
    }
    return rows(penalty=penalty, **_some(**{name: v[free] for name, v in scaled.items()}))
