"""How the solvers' inner loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import numpy as np
from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable)

# A loop over unsigned indices spares Numba's test for negative ones, and so can vectorise.
unsigned = np.uint64

# Sums may be reordered and fused. NaN and infinity keep their meaning.
FAST_MATH = ("reassoc", "contract", "nsz")
# Without inlining, a caller links to another copy of its callee when loaded from the cache, and
# the first run would round differently from the rest.
_OPTIONS = {"forceinline": True, "error_model": "numpy", "fastmath": set(FAST_MATH)}

_PACKAGE = Path(__file__).parents[1]
_FILES = [*_PACKAGE.glob("solvers/**/*.py"), *_PACKAGE.glob("designs/**/*.py")]
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(_FILES)))


def compiled(function: Function) -> Function:
    """Compile on first use, and cache on disk if there is a folder to write to.

    Call it with one set of types only. Processes that compile together then write the same cache
    entry, and Numba writes each by an atomic rename.
    """
    # Numba's cache misses a change in a callee's file, so its entries are named after all of ours.
    function.__qualname__ += f"_{_SOURCES:08x}"
    dispatcher = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no cache folder is writable: each process compiles for itself
        dispatcher.enable_caching()
    return dispatcher


def inlined(function: Function) -> Function:
    """A helper of compiled functions. It takes any types, and has no cache entry of its own."""
    return register_jitable(**_OPTIONS)(function)


def borrowing(function: Function) -> Function:
    """An `inlined` helper that neither makes nor returns an array, so counts no references."""
    return register_jitable(**_OPTIONS, _nrt=False)(function)
