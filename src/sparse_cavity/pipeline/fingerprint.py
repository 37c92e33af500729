"""A hash of the code that a job runs: our modules that it imports, and its libraries' versions.

A module is hashed by its syntax tree, so comments, docstrings and layout do not count. Imports
inside functions are followed, and so is `import_module` of a literal name.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parents[1]
# The libraries whose release can change a number or a drawing.
LIBRARIES = {"cvxopt", "matplotlib", "mpmath", "numba", "numpy", "pandas", "scipy", "seaborn"}


class Outline(NamedTuple):
    """What a key needs to know of one module."""

    digest: str
    references: list[str]
    """The dotted names that it imports or reaches through an import. `a.*` is all of `a`."""


class Sources:
    """The modules of a package, each read once.

    Parameters
    ----------
    known : dict, optional
        The `outlines` of an earlier instance, which save parsing the unchanged files again.
    package : Path
        The package's folder.
    """

    def __init__(self, known: dict[str, Any] | None = None, package: Path = PACKAGE) -> None:
        self.outlines: dict[str, Outline] = {}
        self._known, self._package = known or {}, package
        self._parser = Path(__file__).read_bytes()
        self._file = cache(self._find_file)
        self._outline = cache(self._read_outline)
        self._imports = cache(self._find_imports)
        self._exports = cache(self._read_exports)

    def closure(self, modules: Iterable[str]) -> list[str]:
        """`modules`, and all of ours that they import at any depth."""
        seen: set[str] = set()
        pending = [m for name in modules for m in self._resolve(name)]
        while pending:
            if (module := pending.pop()) not in seen:
                seen.add(module)
                pending += self._imports(module)
        return sorted(seen)

    def digest(self, modules: Iterable[str]) -> str:
        """A hash of the closure of `modules`, which is the same under every version of Python."""
        lines = (f"{module} {self._outline(module).digest}\n" for module in self.closure(modules))
        return sha256("".join(lines).encode()).hexdigest()

    def libraries(self, modules: Iterable[str]) -> list[str]:
        """Those of `LIBRARIES` that the closure of `modules` imports."""
        names = (name for m in self.closure(modules) for name in self._outline(m).references)
        return sorted(LIBRARIES.intersection(name.partition(".")[0] for name in names))

    def _find_file(self, module: str) -> Path | None:
        root, *parts = module.split(".")
        if root != self._package.name or not all(map(str.isidentifier, parts)):
            return None
        stem = self._package.joinpath(*parts)
        return next(filter(Path.is_file, [stem / "__init__.py", stem.with_suffix(".py")]), None)

    def _read_outline(self, module: str) -> Outline:
        file = self._file(module)
        assert file
        source = file.read_bytes()
        home = module if file.name == "__init__.py" else module.rpartition(".")[0]
        identity = sha256(b"\0".join([self._parser, home.encode(), source])).hexdigest()
        if identity in self._known:
            self.outlines[identity] = Outline(*self._known[identity])
        else:
            self.outlines[identity] = _outline(ast.parse(source, file), home)
        return self.outlines[identity]

    def _find_imports(self, module: str) -> set[str]:
        return {found for name in self._outline(module).references for found in self._resolve(name)}

    def _read_exports(self, package: str) -> dict[str, str]:
        """The names that a package loads on first use, as its `__init__.pyi` lists them."""
        stub = self._package.joinpath(*package.split(".")[1:], "__init__.pyi")
        nodes = ast.parse(stub.read_bytes()).body if stub.exists() else []
        return {name: dotted for node in nodes for name, dotted, _ in _bindings(node, package)}

    def _resolve(self, dotted: str) -> Iterator[str]:
        """The modules that run when `dotted` is reached: each on its way, and lazy exports."""
        module, *rest = dotted.split(".")
        while self._file(module):
            yield module
            if not rest:
                return
            name, exports = rest.pop(0), self._exports(module)
            for export in exports if name == "*" else exports.keys() & {name}:
                if exports[export] != f"{module}.{name}":
                    yield from self._resolve(exports[export])
            module = f"{module}.{name}"


@cache
def installed_version(library: str) -> str:
    """The version of `library` in this interpreter."""
    return version(library)


def _bindings(node: ast.AST, home: str) -> Iterator[tuple[str, str, str]]:
    """For each name in an import statement: the name, what it stands for, and what is imported."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            root = alias.name.partition(".")[0]
            yield alias.asname or root, alias.name if alias.asname else root, alias.name
    elif isinstance(node, ast.ImportFrom):
        parent = resolve_name("." * node.level + (node.module or ""), home)
        for alias in node.names:
            yield alias.asname or alias.name, f"{parent}.{alias.name}", f"{parent}.{alias.name}"


def _outline(tree: ast.Module, home: str) -> Outline:
    """Hash what runs in a module of the package `home`, and list what it refers to."""
    root = home.partition(".")[0]
    words: list[str] = []
    bound: list[tuple[str, str]] = []
    references: set[str] = set()
    chains: set[tuple[str, ...]] = set()

    def visit(node: Any, attributes: tuple[str, ...] = ()) -> None:
        if isinstance(node, list):
            for item in node:
                if not _is_inert(item):
                    visit(item)
        elif isinstance(node, ast.AST):
            for name, dotted, imported in _bindings(node, home):
                bound.append((name, dotted))
                references.add(imported)
            if isinstance(node, ast.Name):
                chains.add((node.id, *attributes))
            elif isinstance(node, ast.Call) and _last_name(node.func) == "import_module":
                references.update(str(a.value) for a in node.args if isinstance(a, ast.Constant))
            elif isinstance(node, ast.JoinedStr):  # Python 3.12 pads these with empty strings
                node.values = [part for part in node.values if getattr(part, "value", 0) != ""]
            elif isinstance(node, ast.If) and _last_name(node.test) == "TYPE_CHECKING":
                node.body = []
            words.append(type(node).__name__)
            for field, value in ast.iter_fields(node):
                # Later versions of Python add fields, which are empty in code that all can run.
                if value is not None and value != []:
                    words.append(field)
                    visit(value, (node.attr, *attributes) if type(node) is ast.Attribute else ())
            words.append(")")
        else:
            words.append(ascii(node))

    visit(tree.body)
    for name, dotted in bound:
        if dotted.partition(".")[0] == root:
            uses = (attributes for first, *attributes in chains if first == name)
            references.update(".".join([dotted, *attributes, "*"]) for attributes in uses)
    return Outline(sha256(" ".join(words).encode()).hexdigest(), sorted(references))


def _last_name(node: ast.expr) -> str:
    """The `b` of `b` or of `a.b`."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _is_inert(node: Any) -> bool:
    """Whether a statement does nothing, as a docstring does."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
