"""Whether figures can be read: whatever the labels, the style, the fonts and the screen."""

import base64
import io
import json
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from boxes import assert_legible, drawn_text
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from PIL import Image

import helpers
from helpers.plots.figure import sharp_png
from helpers.plots.text import HANGUL_FILE, extent, wrapped
from helpers.printing import compact, readable

pytestmark = pytest.mark.filterwarnings("error")  # a missing glyph warns
# Long, in two scripts, and not valid as mathematics.
NAMES = [rf"$\oops$ 지난달에 해지한 고객 who cancelled in {k:02}" for k in range(40)]
RNG = np.random.default_rng(0)
PRICES, Z = RNG.uniform(288_000, 930_000, (40, 5)), RNG.normal(size=(40, 40))


def scores(K):
    Y = np.eye(K)[np.arange(40) % K]
    return lambda ax: helpers.plot_scores(Z[:, :K], Y, class_names=NAMES[:K], ax=ax)


def boundary(K):
    names = {"feature_names": NAMES[:5], "class_names": NAMES[:K]}
    return lambda ax: helpers.plot_decision_boundary(
        lambda P: P[:, 0] > 6e5, PRICES, np.arange(40) % K, **names, ax=ax
    )


PLOTS = {
    "boundary": boundary(2),
    "many regions": boundary(22),
    "two scores": scores(2),
    "three scores": scores(3),
    "many scores": scores(8),
    "confusion": lambda ax: helpers.plot_confusion_matrix(1_420_600 * np.eye(4), NAMES[:4], ax=ax),
    "weights": lambda ax: helpers.plot_weights(
        1e6 * Z[:, :12], NAMES, NAMES[:12], label=2 * NAMES[0], ax=ax
    ),
    "intervals": lambda ax: helpers.plot_intervals(
        NAMES, Z[0], Z[0] - 1, Z[0] + 1, label=2 * NAMES[0], ax=ax
    ),
    "costs": lambda ax: helpers.plot_cost_curve({n: [1e6, 1, np.inf] for n in NAMES[:3]}, ax=ax),
    "surface": lambda ax: helpers.plot_cost_surface(
        np.hypot, (288e3, 930e3), (-1e6, 1e6), path=[(3e5, 0)], title=2 * NAMES[0], ax=ax
    ),
    "residuals": lambda ax: helpers.plot_residuals(*PRICES.T[:2], target=NAMES[0], ax=ax),
    "images": lambda ax: helpers.plot_images(Z[:4, :4].reshape(4, 2, 2), NAMES[:4], ax=ax),
    "model": lambda ax: helpers.plot_model(NAMES[:3], ["z₀"], decision=NAMES[3], hidden=8, ax=ax),
    "product": lambda ax: helpers.plot_matrix_product(PRICES[:2], Z[:5, :2], ax=ax),
}


@pytest.mark.parametrize("name", ["many regions", "confusion", "weights", "images", "model"])
def test_a_plot_grows_to_fit_its_labels(name):
    assert r"$\oops$" in " ".join(assert_legible(PLOTS[name](None).figure))


@pytest.mark.parametrize(
    "names",
    [
        ("boundary", "confusion"),
        ("intervals", "two scores"),
        ("surface", "residuals"),
        ("three scores", "costs"),
        ("many scores", "product"),
    ],
)
def test_so_do_panels_with_titles_added_later(names):
    for name, ax in zip(names, helpers.panels(2), strict=True):
        PLOTS[name](ax).set(title="나중에 붙인 제목, which is much too long for one of two panels")
    assert r"$\oops$" in " ".join(assert_legible(ax.figure))


@pytest.mark.parametrize("x, message", [(0.5, "overlaps"), (0.98, "cut off")])
def test_the_box_check_notices(x, message):
    figure = plt.figure()
    figure.text(0.5, 0.5, "one")
    figure.text(x, 0.5, "another")
    with pytest.raises(AssertionError, match=message):
        assert_legible(figure)


def test_ticks_are_written_out_and_years_have_no_comma():
    ax = helpers.plot_curves([2000, 2020], {"a": [1_420_000, 1_421_000]}, xlabel="x", ylabel="y")
    assert {"2010", "1,420,600"} <= set(assert_legible(ax.figure))


def test_numbers_for_a_reader():
    assert [compact(x) for x in (0.8, 58.0, 1420600.0, 1 / 3)] == [
        "0.8",
        "58",
        "1,420,600",
        "0.3333",
    ]
    assert [readable(x) for x in (0.8, 93970.2, 3.5e12)] == ["0.8000", "93,970", "3.500e+12"]


@given(st.text("aW한 -", max_size=60), st.floats(0.3, 3))
def test_wrapped_text_fits_and_loses_no_letter(text, inches):
    shown = wrapped(text, inches)
    assert extent([shown])[0] <= inches and "".join(shown.split()) == "".join(text.split())


@pytest.mark.parametrize("style", ["dark_background", "seaborn-v0_8"])
def test_text_and_lines_stand_out_under_another_style(style):
    with plt.style.context(style):
        left, right = helpers.panels(2)
        helpers.plot_fit(lambda x: x, [-1, 2], [2, 1], xlabel="공부 시간", ax=left)
        helpers.plot_confusion_matrix([[9, 1], [4, 4]], ["불합격", "합격"], ax=right)
        pixels = np.asarray(Image.open(io.BytesIO(sharp_png(left.figure))).convert("L"))[::-1]
        for text, box in drawn_text(left.figure):
            (x0, y0), (x1, y1) = (2 * box.get_points()).astype(int)
            assert np.ptp(pixels[y0:y1, x0:x1]) > 120, text
    assert abs(np.mean(to_rgb(left.lines[1].get_color())) - np.mean(left.get_facecolor()[:3])) > 0.5


def test_somebody_elses_figure_keeps_its_size_and_draws_korean():
    figure, (left, right) = plt.subplots(1, 2, figsize=(8, 3), layout="constrained")
    helpers.plot_weights([[1, -1]], ["공부"], ["불합격", "합격"], label="가중치", ax=left)
    helpers.plot_model(["공부"], ["z"], ax=right)
    left.set_title("제목")
    assert "제목" in assert_legible(figure) and figure.get_size_inches().tolist() == [8, 3]


def test_the_font_has_an_outline_for_every_hangul_syllable():
    with TTFont(HANGUL_FILE, lazy=True) as font:
        names, sizes = font.getBestCmap(), np.diff(font["loca"].locations)
        assert all(sizes[font.getGlyphID(names[code])] for code in range(0xAC00, 0xD7A4))


IN_A_NOTEBOOK = """
import json, sys, warnings
import matplotlib as mpl, matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib.font_manager import fontManager

fontManager.ttflist = [f for f in fontManager.ttflist if f.fname.startswith(mpl.get_data_path())]
shell = InteractiveShell.instance()
shell.enable_gui = lambda gui: None
shell.enable_matplotlib("inline")
from matplotlib_inline.config import InlineBackend

def settings():
    return repr([dict(mpl.rcParams), InlineBackend.instance().trait_values()])

before = settings()
import helpers
plot = helpers.plot_curves
warnings.filterwarnings("error", "Glyph")
with capture_output() as shown:
    ax = plot([-1, 1], {"곡선": [-1, 1]}, xlabel="x₁", ylabel="똠양꿍")
    ax.set_title("제목 −1", weight="bold")
    ax.text(0, 0, "메모")
    plt.show()
assert settings() == before and "tensorflow" not in sys.modules and not shown.stderr, shown.stderr
print(json.dumps([(output.data, output.metadata) for output in shown.outputs]))
"""


def test_a_notebook_with_no_system_fonts_shows_one_sharp_picture_and_keeps_its_settings(tmp_path):
    script = tmp_path / "notebook.py"
    script.write_text(IN_A_NOTEBOOK, encoding="utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    ((data, metadata),) = json.loads(done.stdout)
    picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    size = [metadata["image/png"][side] for side in ("width", "height")]
    assert 600 < size[0] < 700 and np.allclose(picture.size, 2 * np.array(size), atol=1)
