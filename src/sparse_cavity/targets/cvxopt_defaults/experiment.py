"""The experiment, described apart from its procedure so that planning loads no solver."""

from sparse_cavity.simulation.costs import Cost
from sparse_cavity.simulation.experiment import Experiment
from sparse_cavity.simulation.problem import Problem


class StockSolves(Experiment):
    """Solve each problem twice: with a certificate, and by CVXOPT at its defaults."""

    procedure = "sparse_cavity.targets.cvxopt_defaults.procedure"

    def problem_cost(self, problem: Problem) -> Cost:
        """About ten dense factorisations, of a matrix of order 2N that is held four times."""
        order = 2 * problem.size
        return Cost(0.01 + 5e-10 * order**3, 4 * 8e-6 * order**2)
