"""Which iterative method runs, when it is checked, and when the exact finish takes over."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from sparse_cavity.model.arguments import Array
from sparse_cavity.model.errors import ConvergenceError
from sparse_cavity.model.objective import Objective
from sparse_cavity.model.penalties import L1
from sparse_cavity.solvers.certificate import Certificate, certify
from sparse_cavity.solvers.constraint import require_consistent
from sparse_cavity.solvers.linear import LARGEST_GRAM
from sparse_cavity.solvers.problem import Data
from sparse_cavity.solvers.proximal.coordinates import descend, is_sparse
from sparse_cavity.solvers.proximal.gathered import DenseSolve, Gathered
from sparse_cavity.solvers.proximal.gradient import accelerate
from sparse_cavity.solvers.proximal.iterate import Iterate
from sparse_cavity.solvers.proximal.messages import pass_messages
from sparse_cavity.solvers.proximal.newton import newton
from sparse_cavity.solvers.solution import Route, Solution

Iteration = Callable[[Data, Objective, Iterate], Iterator[Iterate]]

_NEGLIGIBLE = 1e8  # a few milliseconds, in the unit of Design.cost
_OVERRUN = 4  # once started, the exact finish may take this many times its budget
_FIRST_FINISH = 10  # steps; before that the support means little
_MOST_PRODUCTS = 60_000  # in one method: more means that the rate is no longer linear
_NEWTON_STEPS = 40  # about what a whole solve takes
_INCONSISTENT = 1e-9  # of ‖y‖: well above what an iterative least-squares fit leaves


class ProximalSolver:
    """Solves a run of problems on any design and with any penalty, each from the last answer.

    Parameters
    ----------
    solve_dense
        The exact solver for the L1 family, used on gathered columns.
    progress
        Whether to show the iterations and the KKT residual.
    """

    def __init__(self, solve_dense: DenseSolve, progress: bool = False) -> None:
        self._solve_dense, self._progress = solve_dense, progress
        self._gathered: Gathered | None = None
        self._previous: tuple[Objective, Solution, float] | None = None
        self._spent = 0.0  # by the last run of iterations

    def solve(self, data: Data, objective: Objective) -> Solution:
        """The certified minimiser. Raises ConvergenceError if every method stalls."""
        if self._gathered is None or self._gathered.data is not data:
            self._gathered, self._previous = Gathered(data, self._solve_dense), None
        gathered = self._gathered if type(objective.penalty) is L1 else None
        previous, self._previous = self._previous, None
        solution, start = None, Iterate(np.zeros(data.size), np.zeros(data.rows))
        if previous is not None and previous[0].sigma2 == objective.sigma2:
            last, answer, step = previous
            ratio = objective.lambda1 / last.lambda1 if last.lambda1 * objective.lambda1 else 1.0
            start = Iterate(answer.x, ratio * answer.dual, step=step / ratio)
            if gathered and answer.route == "gathered":
                budget = _OVERRUN * (self._spent + _NEGLIGIBLE)
                solution = gathered.finish(objective, start.x, start.dual, budget, warm=True)
        if solution is None:
            with tqdm(desc="solving", unit=" steps") if self._progress else nullcontext() as bar:
                run = _Run(data, objective, start, gathered, bar)
                solution, start, self._spent = run.solve(), run.last, run.spent
        self._previous = objective, solution, start.step
        return solution


class _Run:
    """One solve: each method starts where the one before it stalled."""

    def __init__(
        self,
        data: Data,
        objective: Objective,
        start: Iterate,
        gathered: Gathered | None,
        bar: tqdm | None,
    ) -> None:
        self._data, self._objective, self._gathered, self._bar = data, objective, gathered, bar
        self.last, self.spent = start, 0.0

    def solve(self) -> Solution:
        """The first answer that passes the certificate."""
        data, objective = self._data, self._objective
        constrained = objective.sigma2 == 0
        if constrained and data.rows > data.size:
            self._require_consistent()
        for route, method in _methods(data, objective):
            if solution := self._follow(route, method) or self._finish(np.inf):
                return solution
        if constrained and data.rows <= data.size:
            self._require_consistent()
        raise ConvergenceError(
            f"no certified minimiser was found ({self._check(self.last)[1].fault}): the iteration "
            "stalled, as it can when the free columns of H are nearly dependent. A larger lambda1 "
            "or sigma2, or some lambda2, makes the problem easier"
        )

    def _follow(self, route: Route, method: Iteration) -> Solution | None:
        """Run `method` until an iterate is certified, or it stalls or has had its share."""
        data, start = self._data, self.last
        next_check, next_finish = np.inf, _FIRST_FINISH
        most = self.spent + min(_newton_cost(data), _MOST_PRODUCTS * data.design.cost)
        for count, iterate in enumerate(method(data, self._objective, start), 1):
            if not iterate.change < np.inf:  # diverged
                self.last = start
                break
            self.last, self.spent = iterate, self.spent + iterate.cost
            if self._bar is not None:
                self._bar.update()
            if iterate.change <= next_check:
                dual, check = self._check(iterate)
                if self._bar is not None:
                    self._bar.set_postfix_str(f"{route}, KKT residual {check.residual:.0e}", False)
                if check.passed:
                    return self._finish(0) or Solution(iterate.x, check.residual, dual, route)
                # The excess falls with the change, but the two are in proportion only near the end.
                excess = max(check.imbalance, check.infeasibility)
                next_check = iterate.change * min(max(1 / excess, 1e-3), 0.8)
            # A direct method starts once iterating has cost as much: at worst the time doubles.
            if count >= next_finish:
                next_finish = 3 * count // 2
                if solution := self._finish(self.spent):
                    return solution
            if self.spent > most and count >= _FIRST_FINISH:
                break
        return None

    def _check(self, iterate: Iterate) -> tuple[Array, Certificate]:
        """The certificate of x, with whichever dual suits it better."""
        data, objective, x, dual = self._data, self._objective, iterate.x, iterate.dual
        check = iterate.check or certify(data, objective, x, dual)
        if objective.sigma2 and not check.feasible:
            dual = dual + check.misfit / objective.sigma2
        elif not objective.sigma2 and check.feasible and not check.stationary:
            dual = np.zeros(data.rows)  # where the penalty is flat, nothing less will do
        else:
            return dual, check
        other = certify(data, objective, x, dual)
        better = other.imbalance < max(check.imbalance, check.infeasibility)
        return (dual, other) if better else (iterate.dual, check)

    def _finish(self, budget: float) -> Solution | None:
        """The exact finish from the last iterate, if it applies and is within `budget`."""
        budget += _NEGLIGIBLE
        if self._gathered is None or not self._gathered.cost(self.last.x) < budget:
            return None
        return self._gathered.finish(
            self._objective, self.last.x, self.last.dual, _OVERRUN * budget
        )

    def _require_consistent(self) -> None:
        data, nearest = self._data, replace(self._objective, lambda1=0.0, lambda2=0.0, sigma2=1.0)
        start = Iterate(np.zeros(data.size), np.zeros(data.rows))
        x = _Run(data, nearest, start, None, self._bar).solve().x
        require_consistent(data, data.design @ x, _INCONSISTENT)


def _methods(data: Data, objective: Objective) -> Iterator[tuple[Route, Iteration]]:
    """The quickest method for this design, and then the one that always converges."""
    sweepable = type(objective.penalty) is L1 and is_sparse(data.design)
    if sweepable and objective.lambda1 * objective.sigma2:
        yield "coordinates", descend
    elif objective.lambda1 or objective.lambda2:
        if data.design.row_spectrum is not None:
            yield "vector_messages", pass_messages
        else:
            yield "gradient", accelerate
    yield "newton", newton


def _newton_cost(data: Data) -> float:
    """The time of Newton's method with a Gram matrix at each step, if there is room for one."""
    order = min(data.rows, data.size)
    if data.design.dense is not None:
        return _NEWTON_STEPS * 0.5 * data.rows * data.size * order
    if order > LARGEST_GRAM:
        return np.inf
    return _NEWTON_STEPS * order * (0.5 * data.design.cost + order**2 / 3)
