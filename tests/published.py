"""The committed tables as evidence. FIGURES=DIR reads another build of the default config."""

import os
from functools import cache
from pathlib import Path

import pandas as pd

from sparse_cavity.targets.catalogue import built_in
from sparse_cavity.verdicts.claim import Evidence

FIGURES = Path(os.environ.get("FIGURES", Path(__file__).parents[1] / "figures"))


@cache
def published(name):
    study = built_in()[name].study
    files = {"main": name} | {part: f"{name}.{part}" for part in study.parts}
    tables = {part: pd.read_csv(FIGURES / f"{file}.csv") for part, file in files.items()}
    return Evidence(study().model_dump(mode="json"), tables)


def evidence_for(check):
    return {name: published(name) for name in (*check.targets, *check.optional)}
