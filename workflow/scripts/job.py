"""Usage: job.py PACKAGE SPEC [OUTPUT]

The package is loaded from the folder that was hashed, so a conda environment need not hold it.
"""

import sys
from importlib import import_module, util
from pathlib import Path

package, *arguments = sys.argv[1:]
location = util.spec_from_file_location("sparse_cavity", Path(package, "__init__.py"))
sys.modules["sparse_cavity"] = util.module_from_spec(location)
location.loader.exec_module(sys.modules["sparse_cavity"])
import_module("sparse_cavity.pipeline.launch").main(*arguments)
