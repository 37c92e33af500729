"""The exponents of Table 5.2, from the theory and, where it is built, from `exponents`."""

from collections.abc import Mapping
from math import nan
from typing import Any

from sparse_cavity.model.settings import Density, Positive
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.targets.printed import printed_exponent
from sparse_cavity.theory.exponents import REGIMES, critical_exponent
from sparse_cavity.verdicts.rule import judge

TOLERANCE = 0.005
# The columns of exponents.csv that the table takes, and their names here.
_SIMULATED = {
    "simulated": "simulated",
    "simulated_se": "simulated_se",
    "theory": "window_theory",
    "window_low": "window_low",
    "window_high": "window_high",
    "size": "simulated_size",
}


class CriticalExponents(Study):
    """Table 5.2. The exponent of the MSE in each regime: as printed, as derived by expansion, and
    as the slope of the theory's own equations deep in the critical region. Beside them is the local
    slope of a simulation, with the theory's in the same window."""

    name = "table5_2"
    documents = ("tex", "md")
    uses = ("exponents",)

    prior: PriorSettings = PriorSettings()
    rho: Density = 0.15
    ratio: Positive = 0.4

    def theory(self) -> Tables:
        prior, table = self.prior.distribution, []
        for method, ratio in (("basis_pursuit", 0.0), ("elastic_net", self.ratio)):
            for regime in REGIMES:
                exponent = critical_exponent(regime, self.rho, ratio, prior)
                printed = printed_exponent(method, regime, prior.gamma)
                # Where the thesis is silent there is nothing to confirm or to correct.
                stated = method == "basis_pursuit" or prior.gamma >= 0
                verdict = judge(
                    exponent.measured, printed, TOLERANCE, exponent.derived, exponent.error
                )
                table.append(
                    {
                        "method": method,
                        "regime": regime,
                        "thesis": printed,
                        "derived": exponent.derived,
                        "measured": exponent.measured,
                        "verdict": verdict if stated else "inconclusive",
                        "error": exponent.error,
                        "tolerance": TOLERANCE,
                        "gamma": prior.gamma,
                    }
                )
        return {"main": table}

    def extend(self, tables: Tables, others: Mapping[str, Any]) -> Tables:
        """Add the simulated slopes. They stay empty unless `exponents` has the same problem."""
        found = {}
        if "exponents" in others and self._same_problem(others["exponents"][0]):
            simulated = others["exponents"][1]["main"].to_dict("records")
            found = {(row["method"], row["regime"]): row for row in simulated}
        table = []
        for row in tables["main"]:
            slope = found.get((row["method"], row["regime"]), {})
            table.append(row | {here: slope.get(there, nan) for there, here in _SIMULATED.items()})
        return {"main": table}

    def _same_problem(self, settings: Mapping[str, Any]) -> bool:
        """Whether the nonzeros are stratified changes nothing as N → ∞."""
        prior = PriorSettings(**settings["prior"] | {"stratified": self.prior.stratified})
        return (settings["rho"], settings["ratio"], prior) == (self.rho, self.ratio, self.prior)
