"""The pictures of a model: its scores, its weights' intervals and its diagram."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import same_color
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logit, softmax

from helpers import plot_intervals, plot_model, plot_scores
from helpers.plots.style import GREY

pytestmark = pytest.mark.filterwarnings("error")


def scores_with_an_outlier(seed, columns):
    """Row 0 is a million times too large. Rows come in order of class."""
    rng, K = np.random.default_rng(seed), max(2, columns)
    classes = np.arange(8 * K) // 8
    Z = rng.normal(size=(len(classes), columns))
    Z[0] *= 1e6
    return Z, classes, classes if columns == 1 else np.eye(K)[classes]


def drawn_points(ax):
    """Every point in the order of its row, given that only row 0 is hollow."""
    groups = [line for line in ax.lines if line.get_linestyle() == "None"]
    hollow = [line.get_xydata() for line in groups if str(line.get_mfc()) == "none"]
    filled = [line.get_xydata() for line in groups if str(line.get_mfc()) != "none"]
    assert sum(map(len, hollow)) == 1
    return np.concatenate(hollow + filled)


def region_under(ax, point):
    """The number of the one tinted region that holds this point."""
    spot = ax.transData.transform(point)
    (region,) = [k for k, patch in enumerate(ax.patches) if patch.contains_point(spot, radius=0)]
    return region


@pytest.mark.parametrize("columns", [1, 2, 3, 7])
@settings(max_examples=5)
@given(seed=st.integers(0, 1000), threshold=st.floats(0.3, 0.7))
def test_each_row_is_drawn_on_the_side_that_is_predicted(columns, seed, threshold):
    Z, classes, Y = scores_with_an_outlier(seed, columns)
    ax = plot_scores(Z, Y, threshold=threshold if columns < 3 else 0.5)
    plt.close(ax.figure)
    if columns < 3:
        expected = (expit(Z) if columns == 1 else softmax(Z, axis=1))[:, -1] > threshold
        assert ax.lines[0].get_xdata()[0] == pytest.approx(logit(threshold))
    else:
        expected = Z.argmax(axis=1) if columns == 3 else Z.argmax(axis=1) == classes
    points = drawn_points(ax)
    assert_array_equal([region_under(ax, point) for point in points], expected)
    assert all(ax.viewLim.contains(*point) for point in points)
    assert np.ptp(points[1:, 0]) > 0.3 * np.ptp(ax.get_xlim()), "the outlier squashes the rest"
    if columns != 3:
        assert_array_equal(points[:, 1].round(), classes)


@pytest.mark.parametrize(
    "Z, places",
    [
        ([[-2], [3]], [[-2], [3]]),
        ([[5, 3], [1, 4]], [[-2], [3]]),
        ([[1, 0, -1], [1, 3, 2], [0, 1, 2]], [[-1, -2], [2, 1], [1, 2]]),
        ([[3, 1, 0, 0], [4, 1, 0, 0], [0, 0, 2, 1], [0, 0, 0, 2]], [[2], [-3], [1], [2]]),
        ([[0], [0]], [[0], [0]]),
    ],
)
def test_scores_are_drawn_at_their_true_values(Z, places):
    ax = plot_scores(Z, np.eye(len(Z)))
    points = np.concatenate([line.get_xydata() for line in ax.lines if line.get_ls() == "None"])
    assert_allclose(points[:, : len(places[0])], places)


def test_a_rare_class_far_from_the_rest_is_not_taken_for_outliers():
    ax = plot_scores([-1.0] * 5000 + [40, 50, 60], [0] * 5000 + [1] * 3)
    assert ax.get_xlim()[1] > 60 and "of 5,003 points" in ax.get_title()


def test_intervals_that_include_zero_are_hollow_and_grey():
    low, high = [1, -1, -np.inf, 0, -np.inf], [3, 4, -2, 1, np.inf]
    ax = plot_intervals(list("edcba"), [2, 1, -3, 0.5, 0], low, high, label="weight")
    dots = [line for line in ax.lines if line.get_marker() == "o"]
    assert [dot.get_xdata()[0] for dot in dots] == [2, 1, -3, 0.5, 0] and ax.yaxis_inverted()
    assert [label.get_text() for label in ax.get_yticklabels()] == list("edcba")
    marked = [same_color(dot.get_mfc(), "white") and dot.get_color() == GREY for dot in dots]
    assert marked == [False, True, False, True, True]
    assert "includes 0" in ax.get_legend().get_texts()[0].get_text()
    left, right = ax.get_xlim()
    bars = [line.get_xdata().tolist() for line in ax.lines[1:] if line.get_marker() == "None"]
    assert bars == [[1, 3], [-1, 4], [left, -2], [0, 1], [left, right]]
    assert [line.get_marker() for line in ax.lines if line.get_marker() in "<>"] == list("<<>")


def test_intervals_say_when_rows_are_left_out():
    ax = plot_intervals(range(20), [2] * 20, [1] * 20, [3] * 20, label="weight")
    assert ax.get_title() == "The first 15 of 20" and ax.get_legend() is None
    assert ax.get_xlim()[0] < 0


def wires(ax):
    """How many lines join each layer to the next."""
    return [len(lines.get_segments()) for lines in ax.collections if lines.get_zorder() == 0]


def test_the_diagram_keeps_its_stages_as_the_model_grows():
    plain = plot_model(["a", "b", "c"], ["z"], outputs=["final"])
    deep = plot_model(["a", "b"], ["y", "z"], activation="softmax", decision="largest", hidden=8)
    assert wires(plain) == [3] and wires(deep) == [16, 16] and len(deep.lines[0].get_xdata()) == 8
    for ax, expected in [
        (plain, ["a", "z", "none", "final", "none"]),
        (deep, ["a", "y", "softmax", "y", "largest"]),
    ]:
        columns = {}
        for text in sorted(
            ax.texts, key=lambda text: (text.get_position()[0], -text.get_position()[1])
        ):
            columns.setdefault(text.get_position()[0], []).append(text.get_text())
        stages = {heading: rest[0] for heading, *rest in columns.values() if rest}
        stages.pop("hidden layer", None)
        assert list(stages) == ["inputs", "scores", "activation", "outputs", "decision"]
        assert list(stages.values()) == expected
