import pytest

from sparse_cavity.pipeline.fingerprint import Sources

FILES = {
    "__init__.py": "",
    "__init__.pyi": "from .deep.leaf import solve as solve\nfrom .other import tune as tune\n",
    "other.py": "import scipy.special\n",
    "deep/__init__.py": "from . import eager\n",
    "deep/eager.py": "",
    "deep/leaf.py": "from numpy import sqrt\n",
}
DEEP = {"deep", "deep.eager", "deep.leaf"}


@pytest.fixture
def sources_with(tmp_path):
    def build(text, known=None, file="job.py"):
        for name, content in (FILES | {file: text}).items():
            (path := tmp_path / "pack" / name).parent.mkdir(exist_ok=True)
            path.write_text(content)
        return Sources(known, tmp_path / "pack")

    return build


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        ("from pack.deep.leaf import solve", DEEP),
        ("from pack.deep import (\n    leaf,\n)", DEEP),
        ("from .deep.leaf import solve as s", DEEP),
        ("from . import other as o, deep", {"other", "deep", "deep.eager"}),
        ("import pack.deep.leaf", DEEP),
        ("import os, pack.deep.leaf as n", DEEP),
        ("import pack as sc\nsc.solve(1).x", DEEP),
        ("import pack.other\npack.solve", DEEP | {"other"}),
        ("import pack as sc\ngetattr(sc, name)", DEEP | {"other"}),
        ("from pack import tune", {"other"}),
        ("from pack import *", DEEP | {"other"}),
        ("def f():\n    try: import pack.other\n    finally: pass", {"other"}),
        ("import_module('pack.other')", {"other"}),
        ("PLOT = 'pack.other'", set()),
        ("if TYPE_CHECKING:\n    import pack.deep\nelse:\n    import pack.other", {"other"}),
        ("if not TYPE_CHECKING:\n    import pack.other", {"other"}),
        ('"""from pack.other import tune"""\n# import pack.deep', set()),
    ],
)
def test_every_way_to_import_is_followed(sources_with, text, reached):
    expected = {"pack", "pack.job", *(f"pack.{name}" for name in reached)}
    assert set(sources_with(text).closure(["pack.job"])) == expected


def test_a_relative_import_climbs(sources_with):
    sources = sources_with("from ..other import tune", file="deep/job.py")
    assert "pack.other" in sources.closure(["pack.deep.job"])
    assert sources.libraries(["pack.deep.job"]) == ["scipy"]


def test_only_what_runs_changes_the_digest(sources_with):
    def digest(text):
        return sources_with(text).digest(["pack.job"])

    plain = digest("def f(x):\n    return g(x, 1), 'a'\n")
    assert digest('"Top."\ndef f(x):  # why\n  "Doc."\n  return (g(x,\n 1,), "a")\n') == plain
    others = ["g(x, 2), 'a'", "g(x, 1.0), 'a'", "g(x), 1, 'a'", "g(x, 1), 'b'", "g(x, True), 'a'"]
    others += ["{**x, 1: 2}", "{1: x, **2}", "x[1:]", "x[:1]"]
    assert len({plain, *(digest(f"def f(x):\n    return {each}\n") for each in others)}) == 10


def test_the_digest_is_the_same_under_every_python(sources_with):
    text = "def f(a, /, *, b=None):\n    return f'{a!r:>{b}} é'\n"
    assert sources_with(text).digest(["pack.job"])[:16] == "7787f4c965bacf02"


def test_remembered_outlines_never_hide_an_edit(sources_with):
    first = sources_with("import pack.other\nx = 1")
    digest = first.digest(["pack.job"])
    assert sources_with("import pack.other\nx = 1", first.outlines).digest(["pack.job"]) == digest
    assert sources_with("import pack.other\nx = 2", first.outlines).digest(["pack.job"]) != digest
