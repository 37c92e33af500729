import os

# The tests already run side by side, so more threads would only fight over the cores.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
# Each job of a workflow starts an interpreter, which would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
