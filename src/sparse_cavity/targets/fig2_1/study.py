"""The ℓp penalties on a grid."""

import numpy as np

from sparse_cavity.files.tables import rows
from sparse_cavity.model.settings import NonNegative, Several
from sparse_cavity.studies.study import Study, Tables


class Norms(Study):
    """Figure 2.1. The penalty J_p(x) = ∣x∣^p of Eq. 2.8, which is convex only for p ≥ 1."""

    name = "fig2_1"
    extended = True

    powers: Several[NonNegative] = (0, 0.5, 1, 2)

    def theory(self) -> Tables:
        x, power = np.arange(-300, 301) / 200, np.array(self.powers)[:, None]
        return {"main": rows(power=power, x=x, penalty=np.where(x == 0, 0, np.abs(x) ** power))}
