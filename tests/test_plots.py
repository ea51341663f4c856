"""What the plots draw. nbval compares no images, so nothing else would notice a wrong one."""

from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

import helpers
from helpers import plot_cost_curve, plot_cost_surface, plot_decision_boundary

pytestmark = pytest.mark.filterwarnings("error")
SQUARE = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])


def texts(ax):
    return [text.get_text() for text in ax.figure.findobj(Text)]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def tick_names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def point_groups(ax):
    return [line for line in ax.lines if line.get_linestyle() == "None"]


def shade_at(ax, x, y):
    """The region's colour under a point, as its distance from white."""
    image, (left, right, bottom, top) = ax.images[0].get_array(), ax.images[0].get_extent()
    row, column = (y - bottom) / (top - bottom), (x - left) / (right - left)
    return 1 - np.asarray(image[int(row * image.shape[0]), int(column * image.shape[1])]) / 255


def assert_points_lie_on_their_own_colour(ax):
    for group in point_groups(ax):
        ink = 1 - np.array(to_rgb(group.get_color()))
        for point in group.get_xydata():
            shade = shade_at(ax, *point)
            assert_allclose(shade / shade.max(), ink / ink.max(), atol=0.04)


@pytest.mark.parametrize(
    "costs",
    [
        [3, 2, 1],
        [tf.constant(c) for c in (3.0, 2.0, 1.0)],
        [np.array([[c]]) for c in (3, 2, 1)],
        pd.Series([3, 2, 1]),
        SimpleNamespace(costs=np.array([3.0, 2, 1]), status="converged"),
    ],
)
def test_cost_curve_draws_the_costs(costs):
    ax = plot_cost_curve(costs)
    assert ax.lines[0].get_xydata().tolist() == [[0, 3], [1, 2], [2, 1]]
    assert "diverged" not in texts(ax) and ax.get_xlabel() == "updates"


def test_several_curves_on_given_axes():
    ax = helpers.panels()
    assert plot_cost_curve({"_a": [100, 1], 0.1: [4, 3, 2]}, ax=ax) is ax
    assert legend(ax) == ["_a", "0.1"] and ax.get_yscale() == "log"
    assert ax.lines[0].get_linestyle() != ax.lines[1].get_linestyle()


def test_a_cost_of_zero_is_in_view():
    ax = plot_cost_curve([1000, 1, 1e-3, 0])
    assert ax.get_ylim()[0] <= 0 < 1000 <= ax.get_ylim()[1] and "diverged" not in texts(ax)


@pytest.mark.parametrize(
    "costs, step",
    [
        ([3, 2, np.nan, np.nan], 2),
        ([1, 50, 1e308, np.inf], 2),
        ([np.nan], 0),
        ([1, np.inf], 1),
        ([0, 10, 5000, 20, np.inf], 4),
    ],
)
def test_divergence_is_marked(costs, step):
    ax = plot_cost_curve(costs)
    assert "diverged" in texts(ax) and np.isfinite(ax.get_ylim()).all()
    x, y = ax.lines[-1].get_xydata()[0]
    assert x == step and ax.get_ylim()[0] <= y <= ax.get_ylim()[1]


def test_a_finite_cost_is_never_drawn_lower_than_it_is():
    ax = plot_cost_curve([1, 1e6, 5, 1])
    assert ax.lines[0].get_ydata().tolist() == [1, 1e6, 5, 1]


def test_surface_is_lowest_at_the_minimum_and_shows_the_path():
    run = SimpleNamespace(status="", path=[(np.array([[w]]), np.array([-w])) for w in (0, 1.0)])
    ax = plot_cost_surface(lambda w, b: (w - 1) ** 2 + (b + 2) ** 2, (-3, 3), (-5, 5), path=run)
    bottom = ax.collections[0].get_paths()[0]
    assert bottom.contains_point((1, -2)) and not bottom.contains_point((-2, 1))
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [1, -1]]


@settings(max_examples=8)
@given(st.floats(0.2, 1.3), st.sampled_from([0.2, 0.5, 0.9]), st.integers(-6, 6))
def test_boundary_is_where_the_probability_meets_the_threshold(angle, threshold, exponent):
    scale, w = np.array([10.0**exponent, 1]), 5 * np.array([np.cos(angle), np.sin(angle)])
    ax = plot_decision_boundary(
        lambda P: expit(P / scale @ w), SQUARE * scale, [0, 0, 1, 1], threshold=threshold
    )
    line = ax.lines[0].get_xydata()[:-1]
    assert len(line) > 20 and ax.get_xlim()[1] == pytest.approx(1.16 * scale[0])
    assert_allclose(expit(line / scale @ w), threshold, atol=1e-3)
    plt.close(ax.figure)


@pytest.mark.parametrize("labels", [[1, 2, 100], ["c", "a", "b"], list(range(30))])
@pytest.mark.parametrize("gives", ["labels", "probabilities", "argmax"])
def test_each_class_has_one_colour_for_points_and_regions(labels, gives):
    labels, K = np.array(labels), len(labels)
    order = np.argsort(labels)

    def predict(P):
        chances = softmax(-50 * (P[:, :1] - order) ** 2, axis=1)
        winners = chances.argmax(axis=1)
        return {"labels": labels[order][winners], "probabilities": chances, "argmax": winners}[
            gives
        ]

    ax = plot_decision_boundary(predict, np.c_[range(K), np.ones(K)], labels)
    assert legend(ax) == [str(label) for label in sorted(labels)]
    assert len({to_rgb(group.get_color()) for group in point_groups(ax)}) == K
    assert_points_lie_on_their_own_colour(ax)


def test_a_class_never_predicted_keeps_its_colour():
    ax = plot_decision_boundary(lambda P: 2 * (P[:, 0] > 0), SQUARE, np.eye(3)[[0, 1, 2, 2]])
    point_groups(ax)[1].remove()
    assert legend(ax) == ["0", "1", "2"]
    assert_points_lie_on_their_own_colour(ax)


def test_shading_is_paler_where_the_model_is_unsure():
    ax = plot_decision_boundary(lambda P: tf.sigmoid(4 * P[:, :1]), SQUARE, SQUARE[:, 0] > 0)
    assert shade_at(ax, 0.05, 0).max() < shade_at(ax, 1, 0).max() / 2
    assert len({group.get_marker() for group in point_groups(ax)}) == 2


def test_one_feature_gives_the_curve_and_its_threshold():
    ax = plot_decision_boundary(
        lambda P: expit(P - 2), [1, 2, 3], ["no", "no", "yes"], threshold=0.7
    )
    level, curve = ax.lines[:2]
    assert_allclose(curve.get_ydata(), expit(curve.get_xdata() - 2))
    assert list(level.get_ydata()) == [0.7, 0.7] and ax.get_ylabel() == "probability of yes"


def test_a_slice_holds_the_rest_at_their_means_and_says_so():
    X, seen = pd.DataFrame({"a": [0, 1], "b": [10, 20], "c": [5, 7]}), []
    ax = plot_decision_boundary(
        lambda P: seen.append(P) or P[:, 0] > 0.5, X, [0, 1], features=(2, 0)
    )
    assert set(seen[0][:, 1]) == {15} and "b: 15" in ax.get_title()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("c", "a")
    assert_points_lie_on_their_own_colour(ax)


def test_a_crowd_is_thinned_but_a_rare_class_is_not():
    X, y = np.random.default_rng(0).normal(size=(50_000, 2)), np.arange(50_000) < 7
    ax = plot_decision_boundary(lambda P: P[:, 0] > 0, X, y)
    assert [len(group.get_xdata()) for group in point_groups(ax)] == [1999, 7]
    assert "2,006 of 50,000" in ax.get_title()


def test_piles_of_equal_points_are_spread_out():
    X = np.tile(SQUARE, (10, 1))
    ax = plot_decision_boundary(lambda P: P[:, 0] > 0, X, X[:, 0] > 0)
    assert (
        len(np.unique(point_groups(ax)[0].get_xydata(), axis=0)) == 20
        and "spread" in ax.get_title()
    )
    assert_points_lie_on_their_own_colour(ax)


def test_fit_and_residuals():
    ax = helpers.plot_fit(lambda x: 2 * x, [1, 2], [3, 3])
    assert [s.tolist() for s in ax.collections[0].get_segments()] == [
        [[1, 3], [1, 2]],
        [[2, 3], [2, 4]],
    ]
    assert_allclose(ax.lines[1].get_ydata(), 2 * ax.lines[1].get_xdata())
    ax = helpers.plot_residuals([[2], [4]], [3, 3])
    assert ax.lines[1].get_xydata().tolist() == [[2, 1], [4, -1]]


def test_curves():
    ax = helpers.plot_curves([1, 2], {"a": [3, 4], "b": [5, 6]}, xlabel="x", ylabel="y")
    assert ax.lines[1].get_xydata().tolist() == [[1, 5], [2, 6]] and legend(ax) == ["a", "b"]


def test_confusion_matrix_has_actual_classes_down_the_side():
    ax = helpers.plot_confusion_matrix([[5, 1], [2, 7]], ["no", "yes"])
    assert {t.get_position(): t.get_text() for t in ax.texts}[1, 0] == "1"
    assert ax.get_ylabel() == "actual class" and ax.yaxis_inverted()


def test_weights_are_named_and_sorted_by_size():
    ax = helpers.plot_weights([1, -3, 2], ["a", "b", "c"])
    assert [bar.get_width() for bar in ax.patches] == [-3, 2, 1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "c", "a"]
    ax = helpers.plot_weights([[1, 0], [-3, 2]], ["a", "b"], ["p", "q"])
    assert ax.images[0].get_array().tolist() == [[-3, 2], [1, 0]] and ax.images[0].get_clim() == (
        -3,
        3,
    )


def test_matrix_product_and_images():
    assert "1 × 7 + 2 × 9 + 3 × 11 = 58" in texts(
        helpers.plot_matrix_product([[1, 2, 3]], [7, 9, 11])
    )
    images = np.arange(8).reshape(2, 2, 2)
    ax = helpers.plot_images(images, ["a", "b"])
    assert_array_equal([image.get_array() for image in ax.images], images)


@pytest.mark.parametrize(
    "actual, predicted, names, counts",
    [
        (["a", "b", "b"], ["b", "c", "c"], ["a", "b", "c"], [[0, 1, 0], [0, 0, 2], [0, 0, 0]]),
        ([0, 1, 1], [1, 1, 1], ["0", "1"], [[0, 1], [0, 2]]),
        ([0, 1, 1], [1, 2, 2], ["0", "1", "2"], [[0, 1, 0], [0, 0, 2], [0, 0, 0]]),
        ([0, 1, 1], [True, False, True], ["False", "True"], [[0, 1], [1, 1]]),
    ],
)
def test_a_crosstab_is_matched_by_its_labels(actual, predicted, names, counts):
    ax = helpers.plot_confusion_matrix(pd.crosstab(np.array(actual), np.array(predicted))[::-1])
    assert tick_names(ax.xaxis) == tick_names(ax.yaxis) == names
    assert [int(text.get_text()) for text in ax.texts] == np.ravel(counts).tolist()


def test_a_table_with_other_names_down_its_side_keeps_both():
    table = pd.DataFrame([[5, 1], [2, 7]], ["is no", "is yes"], ["said no", "said yes"])
    ax = helpers.plot_confusion_matrix(table)
    assert [tick_names(ax.yaxis), tick_names(ax.xaxis)] == [[*table.index], [*table.columns]]
    ax = helpers.plot_confusion_matrix(pd.DataFrame(table.to_numpy(), columns=[1, 2]))
    assert tick_names(ax.yaxis) == tick_names(ax.xaxis) == ["1", "2"]


def test_a_model_gets_its_points_in_the_form_that_it_needs():
    X, y = pd.DataFrame(SQUARE, columns=["a", "b"]), [0, 0, 1, 1]
    W = tf.constant([[9.0], [0.0]], tf.float32)
    for predict in [
        lambda P: tf.sigmoid(tf.constant(P) @ W),
        lambda P: P["a"] > 0,
        LogisticRegression().fit(X, y).predict_proba,
    ]:
        assert_points_lie_on_their_own_colour(plot_decision_boundary(predict, X, y))
    line = helpers.plot_fit(lambda x: tf.constant(x) @ W[:1], [1, 2], [3, 3]).lines[1]
    assert_allclose(line.get_ydata(), 9 * line.get_xdata(), rtol=1e-6)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plot_cost_curve([]), "costs is empty"),
        (lambda: plot_cost_curve([[1, 2], [3, 4]]), "costs must be one column"),
        (lambda: plot_cost_surface(min, (1, 1), (0, 1)), "x_range must"),
        (lambda: plot_cost_surface(lambda w, b: [w, b], (0, 1), (0, 1)), "cost must return one"),
        (
            lambda: plot_cost_surface(lambda W, b, X, Y: 0, (0, 1), (0, 1)),
            "cost must be a function",
        ),
        (lambda: plot_decision_boundary([0, 1], SQUARE, [0, 1]), "predict must be a function"),
        (lambda: plot_decision_boundary(expit, SQUARE, [0, 1]), "y must have one row"),
        (lambda: plot_decision_boundary(expit, [[1, np.inf]], [0]), "X must be finite"),
        (lambda: plot_decision_boundary(expit, SQUARE, [0, 1, np.nan, 1]), "y must hold a label"),
        (lambda: plot_decision_boundary(np.sum, SQUARE, [0, 1, 0, 1]), "predict must return shape"),
        (lambda: plot_decision_boundary(lambda P: P[:, 0], SQUARE, [0, 1, 0, 1]), "predict must"),
        (lambda: plot_decision_boundary(lambda P: P @ [1], SQUARE, [0, 1, 0, 1]), "predict failed"),
        (lambda: plot_cost_curve([1], ax=helpers.panels(2)), "ax must be one Axes"),
        (lambda: helpers.panels(0), "count must"),
        (lambda: helpers.plot_confusion_matrix([[1, 2]]), "counts must be square"),
        (lambda: helpers.plot_scores([1, 2], [1, 2]), "Y must be"),
        (lambda: helpers.plot_scores(np.eye(3), [0, 1, 1]), "Y must be"),
        (lambda: helpers.plot_scores([1, 2], [0, 1], threshold=1), "threshold must"),
        (lambda: helpers.plot_scores(np.eye(3), np.eye(3), threshold=0.3), "threshold must"),
        (lambda: helpers.plot_intervals(["a"], [1], [2], [0], label=""), "low and high must"),
        (lambda: helpers.plot_intervals(["a"], [1], [np.nan], [2], label=""), "low and high must"),
        (lambda: helpers.plot_model(["x"], ["z"], outputs=["g", "h"]), "outputs must hold 1"),
        (lambda: helpers.plot_model(["x"], ["z"], hidden=1000), "The diagram has room"),
        (lambda: helpers.plot_weights([1, 2], ["a"]), "feature_names must hold 2"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(helpers.InputError, match=f"^{message}"):
        call()
