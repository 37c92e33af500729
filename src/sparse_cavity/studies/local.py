"""Run a study's simulations in this process, or in a few more, with no cache."""

from sparse_cavity.simulation.trials import run_trial, stacked
from sparse_cavity.studies.study import Common, Results, Study


def simulate_runs(study: Study, common: Common) -> Results:
    """The results that `study.tables` takes: the same numbers as the pipeline's."""
    return {
        name: stacked([run_trial(experiment, trial) for trial in range(trials)])
        for name, (experiment, trials) in study.runs(common).items()
    }
