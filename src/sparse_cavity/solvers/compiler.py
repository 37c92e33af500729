"""How the solvers' inner loops are compiled."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable)

# A loop over unsigned indices spares Numba's test for negative ones, and so can vectorise.
unsigned = np.uint64

_PACKAGE = Path(__file__).parents[1]
_FILES = [*_PACKAGE.glob("solvers/**/*.py"), *_PACKAGE.glob("designs/**/*.py")]
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(_FILES)))


def compiled(function: Function) -> Function:
    """Compile on first use and cache on disk. Sums may be reordered; NaN keeps its meaning.

    Every function is called with one set of types, so processes that compile together write the
    same cache entry, and Numba writes each by an atomic rename.
    """
    # Numba's cache misses a change in a callee's file, so its entries are named after all of ours.
    function.__qualname__ += f"_{_SOURCES:08x}"
    # Without inlining, a caller links to another copy of its callee when loaded from the cache,
    # and the first run would round differently from the rest.
    flags = {"reassoc", "contract", "nsz"}
    return njit(cache=True, forceinline=True, error_model="numpy", fastmath=flags)(function)
