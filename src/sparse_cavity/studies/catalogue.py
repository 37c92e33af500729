"""The built-in targets. Each name is a config section, and `figures/NAME.pdf`."""

from sparse_cavity.studies import illustrations
from sparse_cavity.studies.base import Study
from sparse_cavity.studies.correlated import Correlated
from sparse_cavity.studies.crossing import Crossing, ElasticNetCrossing
from sparse_cavity.studies.elastic_net_boundary import ElasticNetBoundary
from sparse_cavity.studies.ensembles import Ensembles
from sparse_cavity.studies.fig5_2 import BasisPursuitBoundary
from sparse_cavity.studies.fig5_5 import ErrorAgainstAlpha
from sparse_cavity.studies.fig5_6 import ErrorAgainstLambda
from sparse_cavity.studies.fig5_7 import NoiseTradeOff
from sparse_cavity.studies.finite_size import FiniteSize
from sparse_cavity.studies.phase_diagram import PhaseDiagram
from sparse_cavity.studies.ridge import Ridge
from sparse_cavity.studies.susceptibility import Susceptibility
from sparse_cavity.studies.table5_2 import CriticalExponents
from sparse_cavity.studies.temperature import Temperature
from sparse_cavity.studies.universality import Universality

REPLICATION: dict[str, type[Study]] = {
    "fig5_2": BasisPursuitBoundary,
    "fig5_3": Crossing,
    "fig5_4": ElasticNetCrossing,
    "fig5_5": ErrorAgainstAlpha,
    "fig5_6": ErrorAgainstLambda,
    "fig5_7": NoiseTradeOff,
    "table5_2": CriticalExponents,
    "universality": Universality,
    "elastic_net_boundary": ElasticNetBoundary,
}
EXTENDED: dict[str, type[Study]] = {
    "phase_diagram": PhaseDiagram,
    "finite_size": FiniteSize,
    "susceptibility": Susceptibility,
    "ridge": Ridge,
    "temperature": Temperature,
    "correlated": Correlated,
    "ensembles": Ensembles,
    "fig2_1": illustrations.Norms,
    "fig2_2": illustrations.RidgeReconstruction,
    "fig2_3": illustrations.SparseReconstruction,
    "fig2_4": illustrations.Geometry,
    "fig5_1": illustrations.SoftThreshold,
}
BUILT_IN = REPLICATION | EXTENDED
