"""Reading YAML strictly, and laying one config over another."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sparse_cavity.pipeline.layers import ConfigError, merge, read_argument, read_file


def aliases(form):
    lines = ["a0: &a0 1"]
    lines += [f"a{n}: &a{n} " + form.format(f"*a{n - 1}") for n in range(1, 19)]
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"studies:\n  a: 1\nseed: 1\nstudies:\n", "studies: is given twice, again on line 4"),
        (b"fig5_5: {trials: 1, 'trials': 2}", "fig5_5.trials: is given twice"),
        (b"fig5_5: {size: 0200}", "fig5_5.size: 0200 starts with a zero"),
        (b"sizes: [1,000]", r"sizes\[1\]: 000 starts with a zero"),
        (b"fig5_5: &a {prior: *a}", "fig5_5.prior: this alias refers to what contains it"),
        (aliases("[{0}, {0}, {0}, {0}]"), "holds over 2,000,000 values"),
        (aliases("{{a: {0}, b: {0}, c: {0}}}"), "holds over 2,000,000 values"),
        (b"a: " + b"[" * 5000, "nested too deeply"),
        ("seed: 1\n# Größe".encode("latin-1"), "line 2 is not UTF-8"),
        (b"a:\n\tb: 1", "line 2 is not valid YAML"),
        (b"a: 1\n---\nb: 2", "line 2 is not valid YAML"),
        (b"a: \x00", "not valid YAML"),
        (b"[a]: 1", "is not a word"),
        (b"- seed", "must hold settings"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_each_fault_names_the_file_and_the_cause(tmp_path, content, message):
    (path := tmp_path / "mine.yaml").write_bytes(content)
    with pytest.raises(ConfigError, match=f"mine.yaml: .*{message}"):
        read_file(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "# λ\r\na: &a {x: 1_000, y: 1e-6}\r\nb: {<<: *a, y: .5}\r\n",
        json.dumps({"a": {"x": 1000, "y": 1e-6}, "b": {"x": 1000, "y": 0.5}}, indent="\t"),
    ],
)
def test_files_as_editors_save_them(tmp_path, text, encoding):
    (path := tmp_path / "mine").write_bytes(text.encode(encoding))
    assert read_file(path).settings == {"a": {"x": 1000, "y": 1e-6}, "b": {"x": 1000, "y": 0.5}}


LEAVES = st.none() | st.booleans() | st.integers() | st.floats(-0.99, 0.99) | st.text("aé0 :#-")
TREES = st.recursive(LEAVES, lambda of: st.lists(of) | st.dictionaries(st.text("ab"), of))


@given(TREES)
def test_we_read_what_pyyaml_writes(value):
    text = yaml.safe_dump([value], default_flow_style=True)
    assert read_argument(f"key={text}").settings == {"key": [value]}


def test_a_target_after_config_is_explained():
    with pytest.raises(ConfigError, match="Put targets before --config"):
        read_argument("figures/fig5_5.pdf")


@pytest.mark.parametrize(
    ("key", "old", "new", "merged"),
    [
        ("prior", "{name: laplace, scale: 5}", "{name: uniform}", "{name: uniform}"),
        ("prior", "{name: laplace, scale: 5}", "uniform", "uniform"),
        ("prior", "{name: laplace, scale: 5}", "{name: Laplace}", "{name: Laplace, scale: 5}"),
        ("prior", "laplace", "{scale: 2}", "{name: laplace, scale: 2}"),
        ("ensemble", "{row_correlation: 0.5}", "{name: orthonormal}", "{name: orthonormal}"),
        ("penalty", "{name: lp, p: 1.5}", "{name: huber}", "{name: huber}"),
        ("penalty", "{name: lp, p: 1.5}", "{path: mine.py}", "{path: mine.py}"),
        ("sweep", "{parameter: rho, values: [1]}", "{parameter: size}", "{parameter: size}"),
        ("sweep", "{parameter: a, values: [1]}", "{values: [2]}", "{parameter: a, values: [2]}"),
        ("values", "{from: 1, to: 9, scale: log}", "{from: 0, to: 1}", "{from: 0, to: 1}"),
        ("values", "{from: 1, to: 9}", "{to: 5}", "{from: 1, to: 5}"),
        ("rho", "0.1", "null", "null"),
    ],
)
def test_what_is_replaced_drops_its_keys(key, old, new, merged):
    def layer(text):
        return read_argument(f"study={{size: 1, {key}: {text}}}").settings

    assert merge([layer(old), layer(new)]) == layer(merged)
