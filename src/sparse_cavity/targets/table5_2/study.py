from sparse_cavity.model.settings import Density, Positive
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.targets.printed import printed_exponent
from sparse_cavity.theory.exponents import REGIMES, critical_exponent
from sparse_cavity.verdicts.rule import judge

TOLERANCE = 0.005


class CriticalExponents(Study):
    """Table 5.2. The exponent of the MSE in each regime: as printed, as derived by expansion, and
    as measured from the fixed point. The error is the drift of the measured slope between two
    windows many decades apart."""

    name = "table5_2"
    documents = ("tex", "md")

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
