"""What the theory says about a minimiser."""

from dataclasses import dataclass, fields

import numpy as np

from sparse_cavity.model.arguments import Array, Values


@dataclass(frozen=True)
class Prediction:
    """The minimiser's statistics as N → ∞: floats, or arrays of the arguments' broadcast shape.

    Attributes
    ----------
    mse
        q = E (x̂ − x0)² over all N entries.
    rho_hat
        The fraction of x̂ that is nonzero.
    tau
        λ1σ_eff²/σ_ξ: for ℓ1, the threshold in units of σ_ξ.
    chi
        The mean local susceptibility χ̄.
    sigma_xi
        The standard deviation of the cavity field around x0.
    sigma_eff2
        The σ² that one variable feels.
    false_positive_rate
        P(x̂ ≠ 0 | x0 = 0).
    false_negative_rate
        P(x̂ = 0 | x0 ≠ 0).
    """

    mse: Values
    rho_hat: Values
    tau: Values
    chi: Values
    sigma_xi: Values
    sigma_eff2: Values
    false_positive_rate: Values
    false_negative_rate: Values

    def as_rows(self) -> Array:
        """One row for each of `FIELDS`."""
        return np.stack(np.broadcast_arrays(*(getattr(self, name) for name in FIELDS)))


FIELDS = [field.name for field in fields(Prediction)]
