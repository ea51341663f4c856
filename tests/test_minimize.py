from fractions import Fraction

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from models import binary_cross_entropy, cross_entropy, squared_error
from numpy.testing import assert_allclose
from sklearn import datasets
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from helpers import minimize
from helpers.training import search

HOURS, PASSED = np.arange(2.0, 21, 2), [0] * 6 + [1] * 4


def exact_ridge(X, y, l2=0):
    """Solve the normal equations in fractions, with no rounding at all. The bias comes last."""
    rows = np.array([[Fraction(v) for v in row] for row in np.c_[X, np.ones(len(X)), y]])
    system = rows[:, :-1].T @ rows
    for j in range(X.shape[1]):
        system[j, j] += Fraction(l2) * len(X) / 2
    for j in range(len(system)):
        system[j] /= system[j, j]
        for other in set(range(len(system))) - {j}:
            system[other] -= system[other, j] * system[j]
    return system[:, -1].astype(float)


def assert_exact(run, X, y, l2=0):
    assert run.status == "converged"
    assert_allclose(np.r_[run.W[:, 0], run.b], exact_ridge(X, y, l2), rtol=1e-6)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([0, 1e-6, 1.0]), st.integers(-12, 12))
def test_six_digits_in_any_units(seed, l2, y_exponent):
    rng = np.random.default_rng(seed)
    base = rng.normal(size=(30, 1)) + 1e-2 * rng.normal(size=(30, 4))
    X = (base + 10.0 ** rng.integers(0, 6, 4)) * 10.0 ** rng.integers(-9, 10, 4)
    y = (base @ rng.normal(size=4) + 0.1 * rng.normal(size=30) + 50) * 10.0**y_exponent
    assert_exact(minimize(squared_error, X, y, l2=l2), X, y, l2)


@pytest.mark.parametrize("x, degree", [(np.arange(21.0), 5), (np.linspace(-9, -3, 80), 9)])
def test_six_digits_on_polynomials(x, degree):
    X, y = x[:, None] ** np.arange(1, degree + 1), np.sin(x) + 0.01 * np.cos(50 * x)
    assert_exact(minimize(squared_error, X, y), X, y)


@pytest.mark.parametrize("l2", [0, 1e-6, 10])
def test_six_digits_on_standardised_powers_of_few_points(l2):
    rng = np.random.default_rng(3)
    x = rng.uniform(size=15)
    X, y = x[:, None] ** np.arange(1, 9), np.sin(6 * x) + 0.2 * rng.normal(size=15)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    assert_exact(minimize(squared_error, X, y, l2=l2), X, y, l2)


@pytest.mark.parametrize("gap", [1e-4, 1e-7])
def test_nearly_copied_columns_stay_distinct(gap):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 50))
    X, y = np.c_[a, a + gap * b], a + b + 0.1 * noise
    assert_exact(minimize(squared_error, X, y), X, y)


@pytest.mark.parametrize("l2", [1e-6, 1e-2])
def test_logistic_matches_newton_on_unscaled_data(l2):
    X, y = datasets.load_breast_cancer(return_X_y=True)
    model = LogisticRegression(C=1 / (l2 * len(X)), solver="newton-cholesky", tol=1e-13).fit(X, y)
    run = minimize(binary_cross_entropy, X, y, l2=l2)
    assert run.status == "converged"
    assert_allclose(np.r_[run.W[:, 0], run.b], np.r_[model.coef_[0], model.intercept_], rtol=1e-6)


def test_softmax_matches_newton_on_unscaled_data():
    X, y = datasets.load_wine(return_X_y=True)
    model = LogisticRegression(C=1, solver="newton-cholesky", tol=1e-13).fit(X, y)
    run = minimize(cross_entropy, X, np.eye(3)[y], l2=1 / len(X))
    assert run.status == "converged"
    assert_allclose(run.W, model.coef_.T, rtol=1e-6)


@pytest.mark.parametrize("dtype, tolerance", [(np.float64, 1e-9), (np.float32, 1e-4)])
@pytest.mark.parametrize(
    "extra", [[5, 5, 5], [0.1, 0.1, 0.1], [0.3, 0.1 + 0.2, 0.3], [1, 2, 3], [33.8, 35.6, 37.4]]
)
def test_constant_and_copied_columns(extra, dtype, tolerance):
    X = np.c_[[1, 2, 3], extra].astype(dtype)
    run = minimize(squared_error, X, [2, 5, 5])
    assert (run.status, run.W.dtype) == ("converged", dtype)
    assert abs(run.W).max() < 2
    assert_allclose((X @ run.W + run.b).ravel(), [2.5, 4, 5.5], rtol=tolerance)


def test_only_constant_columns_predict_the_mean():
    run = minimize(squared_error, [[7], [7]], [1, 3])
    assert (run.status, run.W.item(), run.b.item()) == ("converged", 0, pytest.approx(2))


def test_more_columns_than_rows():
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(6, 15)) * 10.0 ** rng.integers(-3, 4, 15), rng.normal(size=6)
    run = minimize(squared_error, X, y)
    assert run.status == "converged"
    assert_allclose((X @ run.W + run.b).ravel(), y, atol=1e-9)
    assert_exact(minimize(squared_error, X, y, l2=0.1), X, y, 0.1)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_separable_classes_have_no_finite_optimum(dtype):
    run = minimize(binary_cross_entropy, HOURS.astype(dtype), PASSED)
    assert run.status == "no finite optimum" and "separated" in run.message
    assert np.isfinite(run.W).all()
    assert (
        minimize(binary_cross_entropy, HOURS.astype(dtype), PASSED, l2=1e-3).status == "converged"
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_partly_separable_classes_have_no_finite_optimum(dtype):
    X, y = datasets.load_iris(return_X_y=True)
    X = X.astype(dtype)
    run = minimize(cross_entropy, X, np.eye(3)[y])
    assert run.status == "no finite optimum"
    assert "Some rows" in run.message and "doubling" not in run.message  # two species overlap
    assert minimize(binary_cross_entropy, X[50:], y[50:] - 1).status == "converged"
    rare = (np.arange(100) < 2).astype(dtype)  # an indicator that only class 0 ever has
    run = minimize(binary_cross_entropy, np.c_[X[50:, 0], rare], y[50:] - 1)
    assert run.status == "no finite optimum"


def test_squared_error_on_separable_labels_converges():
    assert minimize(squared_error, [-1, -1, 1, 1], np.eye(2)[[0, 0, 1, 1]]).status == "converged"


@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_labels_one_and_two_are_named_as_the_cause(dtype, l2):
    run = minimize(binary_cross_entropy, np.arange(1, 5, dtype=dtype), [1, 2, 1, 2], l2=l2)
    assert run.status == "no finite optimum" and "0 or 1" in run.message


@pytest.mark.parametrize("cost", [squared_error, binary_cross_entropy])
def test_a_lost_minus_sign_is_found_at_once(cost):
    X = np.random.default_rng(0).normal(size=(200, 3))
    run = minimize(lambda *arguments: -cost(*arguments), X, X[:, 0] > X[:, 1] ** 2)
    assert run.status == "no finite optimum" and "minus sign" in run.message
    assert len(run.costs) < 10


def test_a_search_cut_short_does_not_claim_to_have_converged(monkeypatch):
    monkeypatch.setattr(search, "MAX_UPDATES", 3)
    X, y = datasets.load_breast_cancer(return_X_y=True)
    assert minimize(binary_cross_entropy, X, y, l2=1e-3).status == "still falling"


@pytest.mark.parametrize("rows", [4, 40])
def test_a_penalty_inside_the_cost_equals_l2(rows):
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(rows, 5)) * [1e-4, 1, 1, 10, 1e4], rng.normal(size=rows)
    run = minimize(lambda W, b, X, Y: squared_error(W, b, X, Y) + tf.reduce_sum(W**2) / 4, X, y)
    assert_exact(run, X, y, 0.5)


def test_costs_that_centring_would_change():
    x = np.array([1.0, 2, 4, 7])
    squared = minimize(lambda W, b, X, Y: squared_error(W, b, X**2, Y), x, 3 * x**2 + 1)
    assert_allclose([squared.W.item(), squared.b.item()], [3, 1])
    no_bias = minimize(lambda W, b, X, Y: tf.reduce_mean((X @ W - Y) ** 2), x, x + 1)
    assert_allclose([no_bias.W.item(), no_bias.b.item()], [x @ (x + 1) / (x @ x), 0], atol=1e-20)


def test_a_cost_of_absolute_features():
    run = minimize(lambda W, b, X, Y: squared_error(W, b, abs(X), Y), [1, 2, 3, 4], [2, 4, 6, 8])
    assert (run.status, run.W.item()) == ("converged", pytest.approx(2))


def test_columns_that_are_copies_only_until_the_cost_changes_them():
    x = np.array([1.0, 2, 4, 7])
    run = minimize(
        lambda W, b, X, Y: squared_error(W, b, X ** tf.constant([1, 2], X.dtype), Y),
        np.c_[x, x],
        5 * x - x**2,
    )
    assert run.status == "converged"
    assert_allclose(run.W.ravel(), [5, -1])


def test_a_hilltop_is_not_the_lowest_point():
    run = minimize(lambda W, b, X, Y: tf.reduce_mean(((X @ W) ** 2 - Y) ** 2), [1, 2], [1, 4])
    assert run.status == "still falling"


def test_correct_costs_are_not_taken_for_the_shape_trap():
    x, y, weights = [1, 2, 3], [102, 104, 106], np.c_[[1.0, 2, 3]]
    for cost in (
        lambda W, b, X, Y: tf.reduce_mean(tf.sqrt(1 + (X @ W + b - Y) ** 2)),
        lambda W, b, X, Y: tf.reduce_mean((tf.squeeze(X @ W + b) - Y[:, 0]) ** 2),
        lambda W, b, X, Y: tf.reduce_mean(weights * (X @ W + b - Y) ** 2),
    ):
        assert minimize(cost, x, y).W.item() == pytest.approx(2)


def test_a_cost_that_bends_ever_more_sharply():
    x, y = np.c_[[1.0, 2, 3, 4]], [300, 350, 420, 480]
    run = minimize(lambda W, b, X, Y: tf.reduce_mean(tf.nn.log_poisson_loss(Y, X @ W + b)), x, y)
    model = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12).fit(x, y)
    assert run.status == "converged"
    assert_allclose([run.W.item(), run.b.item()], [model.coef_[0], model.intercept_], rtol=1e-6)


def by_hand(W, b, X, Y):
    Z = X @ W + b
    return tf.reduce_sum(tf.nn.relu(Z) - Y * Z + tf.math.log1p(tf.exp(-abs(Z)))) / len(Z)


def by_keras(W, b, X, Y):
    return tf.keras.losses.BinaryCrossentropy(from_logits=True)(Y, X @ W + b)


@pytest.mark.parametrize("cost", [by_hand, by_keras])
def test_other_ways_to_write_cross_entropy(cost):
    x, y = np.c_[1.0:7], [1, 0, 0, 1, 0, 0]
    run, model = minimize(cost, x, y), LogisticRegression(C=np.inf, tol=1e-12).fit(x, y)
    assert run.status == "converged" and run.W.item() == pytest.approx(model.coef_.item(), 1e-4)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("far", [1e4, 1e8, 1e12])
def test_a_far_row_that_costs_nothing_changes_nothing(far, dtype):
    x, y = np.c_[1.0:7], [0, 0, 1, 0, 1, 1]
    slope = LogisticRegression(C=np.inf, tol=1e-12).fit(x, y).coef_.item()
    run = minimize(binary_cross_entropy, np.append(x, far).astype(dtype), [*y, 1])
    assert (run.status, run.W.item()) == ("converged", pytest.approx(slope, 1e-3))


def test_a_far_row_against_the_trend_is_not_separation():
    x, y = np.float32([1, 2, 3, 4, 5, 6, 1e8]), [0, 0, 1, 0, 1, 1, 0]
    run = minimize(binary_cross_entropy, x, y)
    assert run.status != "no finite optimum"
    assert run.costs[-1] == pytest.approx(6 / 7 * np.log(2), 1e-4)  # it holds W at almost 0


def test_a_class_with_no_rows_has_no_finite_bias():
    run = minimize(cross_entropy, range(6), np.eye(3)[[0, 1, 0, 1, 0, 1]], l2=0.1)
    assert run.status == "no finite optimum" and "no rows" in run.message


def test_a_large_float32_table():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((110_000, 20), np.float32)
    run = minimize(binary_cross_entropy, X, X[:, 0] + rng.logistic(size=len(X)) > 0)
    assert run.status == "converged"
    assert_allclose(run.W[:, 0], np.eye(20)[0], atol=0.03)  # four standard errors


def test_costs_start_at_zero_weights_and_end_at_the_result():
    run = minimize(binary_cross_entropy, HOURS, PASSED, l2=0.1)
    final = binary_cross_entropy(run.W, run.b, HOURS[:, None], np.array(PASSED, float)[:, None])
    assert_allclose(run.costs[[0, -1]], [np.log(2), final + 0.05 * run.W.item() ** 2])


def test_softmax_without_one_hot_labels_is_refused():
    with pytest.raises(ValueError, match="one-hot"):
        minimize(cross_entropy, [1, 2, 3], [0, 1, 2])


@pytest.mark.parametrize("l2", [-1, np.nan, np.inf, "1"])
def test_bad_penalty(l2):
    with pytest.raises(ValueError, match="^l2 must"):
        minimize(squared_error, [1, 2], [1, 2], l2=l2)
