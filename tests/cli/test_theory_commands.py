import pytest

import sparse_cavity as sc


def test_theory_commands_print_the_library_values(run, tmp_path):
    plan = run("plan --size 10000 --nonzeros 200 --probability 0.99 --json")
    assert plan["measurements"] == sc.measurements_needed(10_000, 200, 0.99)
    assert "rough" in run("plan --size 500 --nonzeros 2")
    found = run("boundary --rho 0.15 --ratio 0.4 --prior power-law --gamma 1 --json")
    assert found["alpha_c"] == sc.boundary(0.15, 0.4, sc.PowerLaw(1)).alpha
    found = run(
        "predict --alpha 0.5 --rho 0.15 --lambda1 0.05 --noise-var 0.01 --plot a.pdf --json"
    )
    assert found["mse"] == sc.predict(0.5, 0.15, 0.05, noise_var=0.01).mse
    found = run("tune --alpha 0.5 --rho 0.6 --noise-var 0.1 --elastic-net --plot b.png --json")
    assert found["lambda2"] == sc.tune(0.5, 0.6, 0.1, None).lambda2 > 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("boundary --rho 2", "rho"),
        ("boundary --rho 0.1 --prior cauchy", "choose from"),
        ("plan --size 10 --nonzeros 20", "nonzeros"),
    ],
)
def test_a_failure_is_one_line(run, line, message):
    assert message in run(line, fails=True)
