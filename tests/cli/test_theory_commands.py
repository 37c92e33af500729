import numpy as np
import pytest
from scipy import fft, sparse
from support import assert_mean_near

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


def test_bounds_and_weights_reach_the_theory(run):
    model = {"prior": sc.Positive(sc.Gaussian()), "penalty": sc.L1(lower=0)}
    assert run("boundary --rho 0.15 --positive --json")["alpha_c"] == pytest.approx(
        0.34339, abs=1e-5
    )
    found = run("plan --size 1000 --nonzeros 100 --lower 0 --json")
    assert found["measurements"] == sc.measurements_needed(1000, 100, **model)
    np.save("w.npy", np.repeat([0.2, 1], [40, 160]))
    np.save("x.npy", np.repeat([1, 0, -1, 0], [30, 10, 8, 152]))
    blocks = {"prior": sc.Rademacher(), "penalty": sc.L1([0.2, 1])}
    known = sc.Blocks([0.2, 0.8], [0.75, 0.05])
    found = run("predict --alpha 0.4 --lambda1 0.1 --samples x.npy --weights w.npy --json")
    assert found["mse"] == pytest.approx(sc.predict(0.4, known, 0.1, **blocks).mse)
    found = run("plan --samples x.npy --weights w.npy --json")
    assert found["measurements"] == sc.measurements_needed(200, known, **blocks)


@pytest.mark.parametrize("name", ["H.npy", "H.npz"])
def test_a_matrix_of_any_scale_agrees_with_its_planted_solves(run, name):
    H = 7 * np.random.default_rng(0).standard_normal((200, 400))
    np.save("H.npy", H)
    sparse.save_npz("H.npz", sparse.csr_array(H))
    found = run(f"tune --matrix {name} --rho 0.1 --noise-var 100 --trials 20 --json")
    assert found["planted_mse"] == pytest.approx(found["mse"], abs=4 * found["planted_mse_se"])
    assert found["caution"] is None
    unit = sc.tune(0.5, 0.1, 100 / (49 * 200))
    assert found["lambda1"] == pytest.approx(49 * 200 * unit.lambda1, rel=0.03)


def test_a_matrix_aligned_with_the_signal_is_found_out(run):
    rng, haar, t = np.random.default_rng(0), np.ones((1, 1)), np.arange(512) / 512
    while len(haar) < 512:
        haar = np.vstack([np.kron(haar, [1, 1]), np.kron(np.eye(len(haar)), [1, -1])]) / np.sqrt(2)
    np.save("x.npy", haar @ (np.sin(4 * t) + (t > 0.3) + np.exp(-(((t - 0.8) / 0.01) ** 2))))
    waves = fft.dct(np.eye(512), norm="ortho", axis=0)[rng.permutation(512)[:200]]
    np.save("plain.npy", waves @ haar.T)
    line = "predict --samples x.npy --lambda1 1e-3 --json --matrix "
    plain, signed = run(line + "plain.npy"), []
    assert plain["planted_mse"] > 10 * plain["mse"]
    assert "trust planted_mse" in plain["caution"]
    for _ in range(12):  # random signs undo the alignment, and leave the spectrum as it is
        np.save("signed.npy", waves * rng.choice([-1, 1], 512) @ haar.T)
        signed.append(run(line + "signed.npy")["planted_mse"])
    assert_mean_near(signed, plain["mse"], bias=0)


def test_a_compressible_signal_is_planned_by_its_error(run):
    np.save("x.npy", 1 / np.arange(1, 501))
    assert "--mse" in run("plan --samples x.npy")
    found = run("plan --samples x.npy --mse 1e-4 --noise-var 1e-5 --json")
    plan = sc.measurements_for_error(500, 500, 1e-4, 1e-5, prior=sc.Empirical(np.load("x.npy")))
    assert found["measurements"] == plan.measurements < 250


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("boundary --rho 2", "rho"),
        ("boundary --rho 0.1 --prior cauchy", "choose from"),
        ("plan --size 10 --nonzeros 20", "nonzeros"),
        ("plan --size 100 --nonzeros 20 --noise-var 0.1", "--mse"),
        ("predict --rho 0.1 --lambda1 1", "--alpha or --matrix"),
        ("predict --alpha 0.5 --lambda1 1", "--rho"),
        ("predict --matrix absent.npy --rho 0.1 --lambda1 1", "absent.npy"),
        ("boundary --rho 0.1 --lower 2 --upper 1", "infeasible"),
    ],
)
def test_a_failure_is_one_line(run, line, message):
    assert message in run(line, fails=True)
