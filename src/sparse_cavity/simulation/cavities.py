"""The experiments of chapter 4, which take one instance apart. Each holds a single problem."""

from sparse_cavity.simulation.costs import Cost, solving_cost
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.problem import Problem


class Removals(Experiment):
    """Remove each variable and solve again. For a few, then remove each measurement too."""

    procedure = "sparse_cavity.simulation.procedures.removals"

    variables: int
    """How many variables go through the second step, which takes M solves each."""

    def problem_cost(self, problem: Problem) -> Cost:
        solves = 2 * problem.size + self.variables * problem.measurements
        seconds, megabytes = solving_cost(problem, self.solver)
        return Cost(solves * seconds, megabytes)

    def outcome_megabytes(self) -> float:
        return 8e-6 * (5 * self.first.size + 2 * self.variables * self.first.measurements)


class Responses(Experiment):
    """Form the whole susceptibility matrix of Eq. 4.8 at the minimiser."""

    procedure = "sparse_cavity.simulation.procedures.responses"

    def problem_cost(self, problem: Problem) -> Cost:
        seconds, megabytes = solving_cost(problem, self.solver)
        return Cost(seconds + 3e-10 * problem.size**3, megabytes + 4 * 8e-6 * problem.size**2)

    def outcome_megabytes(self) -> float:
        return 3 * 8e-6 * self.first.size
