import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
from numba.extending import is_jitted
from scipy import sparse
from support import instance

import sparse_cavity as sc

PACKAGE = Path(sc.__file__).parent


def run_on_a_copy(folder, code, **environment):
    environment |= {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    inherited = {key: value for key, value in os.environ.items() if "CACHE" not in key}
    return subprocess.check_output(
        [sys.executable, "-c", code], env=inherited | environment, text=True
    )


def copy_package(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(PACKAGE, folder / "sparse_cavity", ignore=ignore)


def test_compiling_needs_no_writable_cache(tmp_path):
    # A file where each cache folder would go blocks it for every user, root included.
    (copy_package(tmp_path) / "solvers" / "__pycache__").touch()
    (tmp_path / "home").touch()
    code = "from sparse_cavity.solvers.problem import Data; print(Data([[3.0]], [2.0]).peak)"
    assert run_on_a_copy(tmp_path, code, HOME=str(tmp_path / "home")) == "6.0\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_an_edit_in_a_subfolder_renames_every_cache_entry(tmp_path):
    code = (
        "from sparse_cavity.solvers.compiler import compiled as c; print(c(lambda: 0).__qualname__)"
    )
    edited = copy_package(tmp_path) / "solvers" / "active_set" / "factor.py"
    before = run_on_a_copy(tmp_path, code)
    edited.write_text(edited.read_text("utf-8") + "EDITED = True\n", "utf-8")
    assert run_on_a_copy(tmp_path, code) != before


def test_every_compiled_function_has_one_signature():
    rng = np.random.default_rng(0)
    H, y, _ = instance(rng, 30, 50, 5)
    y.flags.writeable = False
    for matrix in H, np.asfortranarray(H, np.float32), sparse.csr_array(H):
        for penalty in None, sc.L1(np.arange(50) % 3, lower=-9, upper=9):
            for weights in (1e-3, 0, 1), (0.5, 1, 2), (1, 0, 0), (0, 1, 1):
                sc.solve(matrix, y, *weights, penalty=penalty)
            sc.solve_path(matrix, y, [2, 1], penalty=penalty)
            sc.solve_path(matrix, y, np.array([0.1, 0.2, 0.3])[::-1], [1, 2, 3], penalty=penalty)
    sc.solve(H, y, 1e-3, method="cvxopt")
    sc.solve(*instance(rng, 700, 300, 100)[:2], 0.02)

    counts = {}
    for file in (PACKAGE / "solvers").rglob("*.py"):
        module = import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
        for function in filter(is_jitted, vars(module).values()):
            # One that only compiled code calls is not loaded if its caller is, but it is on disk.
            name = f"{function.__module__.split('.')[-1]}.{function.__qualname__}"
            entries = Path(function.stats.cache_path).glob(f"{name}-*.nbc")
            version = f".py{sys.version_info.major}{sys.version_info.minor}."
            on_disk = sum(version in entry.name for entry in entries)
            counts[name] = max(len(function.signatures), on_disk)
    assert sum(counts.values()) >= 12
    assert {name: count for name, count in counts.items() if count > 1} == {}
