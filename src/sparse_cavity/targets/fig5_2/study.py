"""The boundary of Basis Pursuit, beside its parametric and asymptotic forms."""

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import Density
from sparse_cavity.simulation.settings import PriorSettings
from sparse_cavity.studies.study import Study, Tables
from sparse_cavity.theory.boundary import boundary
from sparse_cavity.theory.normal import density, tail


class BasisPursuitBoundary(Study):
    """Figure 5.2. The phase boundary of Basis Pursuit, and its asymptote 2ρ ln(1/ρ). Right: their
    ratio, which nears 1 only logarithmically."""

    name = "fig5_2"

    prior: PriorSettings = PriorSettings()
    smallest_rho: Density = 1e-12

    def theory(self) -> Tables:
        rho = np.union1d(np.geomspace(self.smallest_rho, 0.01, 120), np.linspace(0.01, 0.999, 150))
        critical = boundary(rho, prior=self.prior.distribution)
        tau, asymptote = critical.tau, -2 * rho * np.log(rho)
        alpha_5_27 = 2 * density(tau) / (tau + 2 * (density(tau) - tau * tail(tau)))
        table = rows(
            rho=rho,
            alpha_c=critical.alpha,
            tau_c=tau,
            asymptote=asymptote,
            share=critical.alpha / asymptote,
            alpha_5_27=alpha_5_27,
            rho_5_28=alpha_5_27 * (1 - tau * tail(tau) / density(tau)),
            # Eq. 5.29, with the square root over 2/π alone, as in Eq. 5.41.
            alpha_5_29=2 * density(tau) / tau,
            rho_5_29=2 * density(tau) / tau**3,
        )
        return {"main": table}
