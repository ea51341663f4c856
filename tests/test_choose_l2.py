import numpy as np
import pytest
import tensorflow as tf
from models import binary_cross_entropy, cross_entropy, squared_error
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn import datasets
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import choose_l2, folds, validation_predictions
from helpers.arrays import scaling
from helpers.training import validation_costs

STRENGTHS = [0.01, 10, 1e-4, 0.1]  # in no order


def ridge(l2, n):
    return Ridge(alpha=l2 * n / 2)


def logistic(l2, n):
    return LogisticRegression(C=1 / (l2 * n), solver="newton-cholesky", tol=1e-12)


def fitted_folds(model, l2, X, y, Y):
    for fitting, held in folds(Y):
        pipeline = make_pipeline(StandardScaler(), model(l2, len(fitting)))
        yield pipeline.fit(X[fitting], y[fitting]), held


def raw_table(rows, columns):
    rng = np.random.default_rng(0)
    base = rng.normal(size=(rows, columns))
    X = (base + rng.normal(size=columns)) * 10.0 ** rng.integers(-4, 5, columns)
    X = np.c_[X, X[:, 0], np.full(rows, 7), np.arange(rows) == 3]  # copied, constant and rare
    return X, base[:, :3].sum(axis=1) + rng.normal(size=rows)


@pytest.mark.parametrize("rows, columns", [(63, 12), (20, 30)])
def test_regression_matches_scikit_learn(rows, columns):
    X, y = raw_table(rows, columns)
    expected = [
        np.mean(
            [mean_squared_error(y[i], m.predict(X[i])) for m, i in fitted_folds(ridge, l2, X, y, y)]
        )
        for l2 in STRENGTHS
    ]
    assert_allclose(validation_costs(squared_error, X, y, STRENGTHS), expected, rtol=1e-5)
    assert choose_l2(squared_error, X, y, strengths=STRENGTHS) == STRENGTHS[np.argmin(expected)]


@pytest.mark.parametrize("classes, dtype", [(2, np.float64), (3, np.float64), (2, np.float32)])
def test_classifiers_match_scikit_learn(classes, dtype):
    X, score = raw_table(90, 5)
    y = np.digitize(score, [-1, 1][: classes - 1])
    cost, Y = (binary_cross_entropy, y) if classes == 2 else (cross_entropy, np.eye(3)[y])
    expected = [
        np.mean(
            [log_loss(y[i], m.predict_proba(X[i])) for m, i in fitted_folds(logistic, l2, X, y, Y)]
        )
        for l2 in STRENGTHS
    ]
    assert_allclose(validation_costs(cost, X.astype(dtype), Y, STRENGTHS), expected, rtol=1e-3)


def probabilities(W, b, X):
    return softmax(X @ W + b, axis=1)


def test_predictions_match_scikit_learn_and_a_lone_row_has_none():
    X, y = datasets.load_wine(return_X_y=True)
    y[0] = 3
    Y, expected = np.eye(4)[y], np.full((len(y), 4), np.nan)
    for model, held in fitted_folds(logistic, 0.01, X, y, Y):
        expected[held] = model.predict_proba(X[held])
    H = validation_predictions(cross_entropy, probabilities, X, Y, l2=0.01)
    assert np.isnan(H).any(axis=1).tolist() == [True] + [False] * (len(y) - 1)
    assert_allclose(H, expected, atol=1e-6)


def test_no_penalty_and_a_cost_that_counts_its_rows():
    def cost(W, b, X, Y):
        return tf.reduce_sum((X @ W + b - Y) ** 2) / X.shape[0]

    x = np.arange(7.0)
    H = validation_predictions(cost, lambda W, b, X: X @ W + b, np.c_[x, x], 2 * x + 1, l2=0)
    assert_allclose(H.ravel(), 2 * x + 1)


@pytest.mark.parametrize(
    "cost, strengths, message",
    [
        (squared_error, [], "strengths is empty"),
        (squared_error, [1, -1], "l2 must be 0 or more"),
        (lambda *arguments: -squared_error(*arguments), [1], "minus sign"),
        (lambda W, b, X, Y: tf.reduce_mean((X @ W - Y[:, 0]) ** 2), [1], "every row with every"),
    ],
)
def test_mistakes_get_a_sentence(cost, strengths, message):
    with pytest.raises(ValueError, match=message):
        choose_l2(cost, range(10), range(10), strengths=strengths)


def test_a_predict_of_the_wrong_shape_is_named():
    with pytest.raises(ValueError, match=r"predict must return shape \(2, 1\)"):
        validation_predictions(squared_error, lambda W, b, X: W, range(10), range(10), l2=1)


def test_scaling_matches_scikit_learn_and_zeroes_a_constant_column():
    X = np.c_[[1.0, 2, 6], [0.1, 0.1, 0.1]]
    mean, spread = scaling(X)
    assert_allclose((X - mean) / spread, StandardScaler().fit_transform(X), atol=1e-12)
    assert (mean[1], spread[1]) == (0.1, 1)
