"""The cavity method for compressed sensing: theory, certified solvers and inference.

Names load on first use, so the theory never imports a solver and the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_EXPORTS = {
    "model.priors": ["Gaussian", "Laplace", "PowerLaw", "Prior", "Rademacher", "Uniform"],
    "model.empirical": ["Empirical"],
    "model.conventions": ["from_donoho_tanner", "from_glmnet", "from_sklearn", "to_donoho_tanner"],
    "model.errors": ["ConvergenceError"],
    "theory.boundary": ["boundary"],
    "theory.prediction": ["predict", "predict_critical"],
    "theory.tuning": ["tune"],
    "theory.exponents": ["critical_exponent"],
    "theory.recovery": ["measurements_needed", "recovery_probability"],
    "theory.spectrum": ["ridge_from_spectrum"],
    "theory.temperature": ["predict_thermal"],
    "solvers.solve": ["solve", "solve_path"],
    "solvers.response": ["susceptibility"],
    "simulation.threshold": ["critical_measurements"],
    "correlated": ["boundary_correlated", "predict_correlated"],
    "inference.debiasing": ["debias"],
    "inference.selection": ["choose_lambda"],
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = list(_MODULES)

if TYPE_CHECKING:
    from sparse_cavity.correlated import boundary_correlated as boundary_correlated
    from sparse_cavity.correlated import predict_correlated as predict_correlated
    from sparse_cavity.inference.debiasing import debias as debias
    from sparse_cavity.inference.selection import choose_lambda as choose_lambda
    from sparse_cavity.model.conventions import from_donoho_tanner as from_donoho_tanner
    from sparse_cavity.model.conventions import from_glmnet as from_glmnet
    from sparse_cavity.model.conventions import from_sklearn as from_sklearn
    from sparse_cavity.model.conventions import to_donoho_tanner as to_donoho_tanner
    from sparse_cavity.model.empirical import Empirical as Empirical
    from sparse_cavity.model.errors import ConvergenceError as ConvergenceError
    from sparse_cavity.model.priors import Gaussian as Gaussian
    from sparse_cavity.model.priors import Laplace as Laplace
    from sparse_cavity.model.priors import PowerLaw as PowerLaw
    from sparse_cavity.model.priors import Prior as Prior
    from sparse_cavity.model.priors import Rademacher as Rademacher
    from sparse_cavity.model.priors import Uniform as Uniform
    from sparse_cavity.simulation.threshold import critical_measurements as critical_measurements
    from sparse_cavity.solvers.response import susceptibility as susceptibility
    from sparse_cavity.solvers.solve import solve as solve
    from sparse_cavity.solvers.solve import solve_path as solve_path
    from sparse_cavity.theory.boundary import boundary as boundary
    from sparse_cavity.theory.exponents import critical_exponent as critical_exponent
    from sparse_cavity.theory.prediction import predict as predict
    from sparse_cavity.theory.prediction import predict_critical as predict_critical
    from sparse_cavity.theory.recovery import measurements_needed as measurements_needed
    from sparse_cavity.theory.recovery import recovery_probability as recovery_probability
    from sparse_cavity.theory.spectrum import ridge_from_spectrum as ridge_from_spectrum
    from sparse_cavity.theory.temperature import predict_thermal as predict_thermal
    from sparse_cavity.theory.tuning import tune as tune


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
