"""A figure depends on its tables and its style alone, and its text stays clear of the data."""

import os
import subprocess
import sys

import matplotlib
import numpy as np
import pytest

import sparse_cavity as sc
from sparse_cavity.plotting.style import render

ALPHAS = {"parameter": "alpha", "values": [0.3, 0.5, 0.7]}
STUDY = {"size": 100, "lambda1": 0.1, "noise_var": 0.01, "sweep": ALPHAS, "trials": 0}


@pytest.fixture(scope="module")
def ten_groups():
    group = {"parameter": "rho", "values": {"from": 0.02, "to": 0.2, "count": 10}}
    return sc.simulate(**STUDY, group=group)


@pytest.mark.parametrize("style", [{}, {"width": 3.4}, {"width": 3.4, "font_size": 12}], ids=str)
def test_ten_groups_leave_the_data_uncovered(ten_groups, style):
    drawing = ten_groups.plot(**style)
    drawing.draw_without_rendering()
    (legend,), (title,), (ax,) = drawing.legends, drawing.texts, drawing.axes
    assert len(legend.get_texts()) == 10
    assert ax.bbox.height > 0.3 * ax.bbox.width
    for box in (legend.get_window_extent(), title.get_window_extent()):
        assert not box.overlaps(ax.bbox)
        assert 0 <= box.x0 < box.x1 <= drawing.bbox.width


def test_the_style_is_applied(ten_groups):
    drawing = ten_groups.plot(width=7, font_size=14, xscale="log", palette=["#ff0000", "#00ff00"])
    (ax,) = drawing.axes
    assert (drawing.get_figwidth(), ax.xaxis.label.get_size(), ax.get_xscale()) == (7, 14, "log")
    assert {line.get_color() for line in ax.lines} == {"#ff0000", "#00ff00"}
    with pytest.raises(ValueError, match=r"style\.palette"):
        ten_groups.plot(palette="rainbow")


def test_the_fixed_parameters_are_stated(ten_groups):
    title = ten_groups.plot().get_suptitle()
    assert all(part in title for part in ("$N$ = 100", r"$\lambda_1$ = 0.1", "= 0.01", "Gaussian"))
    assert r"\rho" not in title


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg"])
def test_a_users_settings_neither_change_a_figure_nor_are_changed(ten_groups, suffix):
    plain = render(ten_groups.plot(), suffix)
    theirs = {
        "text.usetex": True,
        "savefig.bbox": "tight",
        "axes.unicode_minus": False,
        "font.size": 30,
    }
    with matplotlib.rc_context(theirs):
        assert render(ten_groups.plot(), suffix) == plain
        assert matplotlib.rcParams["font.size"] == 30


def test_a_notebooks_backend_does_no_harm():
    environment = os.environ | {"MPLBACKEND": "a_notebook"}
    subprocess.run(
        [sys.executable, "-c", "import sparse_cavity.plotting"], env=environment, check=True
    )


def test_a_heat_map_shows_the_simulation_under_the_theorys_contours():
    axes = [ALPHAS, {"parameter": "rho", "values": [0.1, 0.2]}]
    result = sc.simulate(**STUDY | {"sweep": axes, "trials": 2})
    *meshes, contours = result.plot().axes[0].collections
    shown = np.concatenate([mesh.get_array().ravel() for mesh in meshes])
    np.testing.assert_allclose(shown, result.summary.mse)
    level, (alpha, rho) = contours.levels[2], contours.get_paths()[2].vertices.T
    np.testing.assert_allclose(sc.predict(alpha, rho, 0.1, noise_var=0.01).mse, level, rtol=0.02)


def test_a_files_name_stays_text(tmp_path):
    np.save(path := tmp_path / r"_$\nothing$.npy", np.random.default_rng(0).normal(size=(80, 100)))
    group = {"parameter": "ensemble", "values": ["gaussian", {"path": path}]}
    drawing = sc.simulate(**STUDY, rho=0.1, group=group).plot()
    assert render(drawing, "png")
    assert len(drawing.legends[0].get_texts()) == 2
