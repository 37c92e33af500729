"""The cavity method for compressed sensing: theory, certified solvers and inference.

The public names are in `__init__.pyi`. They load on first use, so the theory never imports a
solver and the command starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
