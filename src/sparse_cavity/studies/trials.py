"""Every trial of a study, as one tidy table."""

from typing import Any

import numpy as np

from sparse_cavity.simulation.experiment import Run
from sparse_cavity.studies.study import Common, Place, Results, Study

_PARAMETERS = ("size", "nonzeros", "alpha", "lambda1", "lambda2", "sigma2", "noise_var")


def all_places(study: Study, runs: dict[str, Run]) -> list[Place]:
    """Each problem of each run: first the rows of the study's tables, in order, then the rest.

    The column `point` counts through these.
    """
    places = [place for place in study.places() if place.run in runs]
    named = {place[:2] for place in places}
    for name, (experiment, _) in runs.items():
        for column, problem in enumerate(experiment.problems):
            if (name, column) not in named:
                places.append(Place(name, column, problem.values_of(*_PARAMETERS)))
    return places


def trial_columns(study: Study, common: Common, results: Results) -> dict[str, np.ndarray]:
    """Columns with an entry for each point and trial: parameters, `trial`, measures and `point`.

    Where points differ in their columns, the gaps are None. Whole vectors, such as x̂, are left out.
    """
    runs, blocks = study.runs(common), []
    for point, (name, column, labels) in enumerate(all_places(study, runs)):
        experiment, trials = runs[name]
        inner = experiment.inner_axis()
        block: dict[str, Any] = labels | inner
        block["trial"] = np.arange(trials)[:, None] if inner else np.arange(trials)
        for measure, values in results[name].items():
            if values.ndim == 2 + len(inner):
                block[measure] = values[:, column]
        block["point"] = point
        spread = np.broadcast_arrays(*block.values())
        blocks.append({key: array.ravel() for key, array in zip(block, spread, strict=True)})
    names = dict.fromkeys(name for block in blocks for name in block)
    return {
        name: np.concatenate([block.get(name, [None] * block["trial"].size) for block in blocks])
        for name in names
    }
