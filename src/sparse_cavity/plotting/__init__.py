"""The style, and the marks that figures share. Nothing here computes a result."""

import os
from contextlib import suppress

# A notebook exports its backend to every child process, whose environment may lack it, and then
# matplotlib refuses to load. Our figures need no backend, so it is set only where it is usable.
_backend = os.environ.pop("MPLBACKEND", None)
import matplotlib  # noqa: E402

if _backend:
    os.environ["MPLBACKEND"] = _backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend
