"""What the lessons compute, against reference figures and other libraries, not saved outputs."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from lessons import ROOT, run_lesson
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import folds

REFERENCE_FIGURES = {
    1: [
        "\n58\n",
        "gives (5, 2)",
        "W = [0.7955 0.4084 0.7546]  b = [4.4021]\nleast squares: cost 0.1043",
        "descent:       cost 1.4976",
        "rates above 4.54e-05 diverge\ncondition number: 6,86",
        "condition number: 1,276\nConverged: cost 0.1043",
        "same as our loop: True",
    ],
    2: ["W = 1.06, b = -13.68\nsummed cost 0.690,", "boundary at 12.88 hours", "0.000, so fail"],
    3: [
        "by hand:       [[0.930220 0.062005 0.007774]]",
        "NumPy:      6.07932",
        "TensorFlow: 6.07932",
        "[-0.152129 -0.342192  0.494321]",
        "[ 0.069146 -0.650978  0.581832]",
        "    1 updates: cost 2.849417",
        "  100 updates: cost 0.684151",
        "  500 updates: cost 0.461059",
        "1,000 updates: cost 0.246752",
        "2,000 updates: cost 0.159483",
        "descend ends at cost 0.159483; same weights: True",
        "predicted: [2 2 2 1 1 1 0 0]",
        "[0.921976 0.078024 0.000001]",
    ],
}


def lesson(number):
    return SimpleNamespace(**run_lesson(number).names)


def logistic(l2, rows):
    model = LogisticRegression(C=1 / (l2 * rows), solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), model)


def assert_accuracy_reported(number, actual, predicted, training_labels):
    right, n = int((actual == predicted).sum()), len(actual)
    low, high = stats.binomtest(right, n).proportion_ci(method="wilson")
    baseline = DummyClassifier().fit(training_labels, training_labels).score(actual, actual)
    assert (
        f"accuracy on {n} held-out rows: {right / n:.3f}\n95% interval: {low:.3f} to {high:.3f}\n"
        f"baseline: {baseline:.3f}"
    ) in run_lesson(number).printed


@pytest.mark.parametrize("number", [1, 2, 3])
def test_reference_figures(number):
    assert [f for f in REFERENCE_FIGURES[number] if f not in run_lesson(number).printed] == []


@pytest.mark.parametrize("number", [1, 2, 3])
def test_derived_gradient_equals_the_tape(number):
    it = lesson(number)
    tape = it.tape_gradients(it.tf.Variable(it.W_start), it.tf.Variable(it.b_start), it.X, it.Y)
    for derived, taped in zip(it.gradients(it.W_start, it.b_start, it.X, it.Y), tape, strict=True):
        assert_allclose(derived, taped)


@pytest.mark.parametrize("number, ours", [(1, "car_run"), (2, "cancer_run"), (3, "run")])
def test_keras_reaches_the_same_weights(number, ours):
    names = run_lesson(number).names
    assert_allclose(names["model"].get_weights()[0], names[ours].W, atol=2e-3)


def test_scalar_and_matrix_loops_agree():
    it = lesson(1)
    run = it.descend(it.cost, it.W_start, it.b_start, it.X, it.Y, learning_rate=1e-6, steps=1000)
    assert_allclose(np.append(run.W, run.b), [it.w1, it.w2, it.w3, it.bias])


def test_cars_agree_with_scikit_learn():
    it, cars = lesson(1), pd.read_csv(ROOT / "data/auto_mpg.csv")
    X, y, train, test = (
        cars[["weight_lb", "horsepower", "year"]],
        cars.mpg,
        it.train_rows,
        it.test_rows,
    )
    assert sorted([*train, *test]) == list(range(len(cars)))

    def score(model, X):
        predicted = model.fit(X.iloc[train], y[train]).predict(X.iloc[test])
        return metrics.root_mean_squared_error(y[test], predicted)

    line = LinearRegression()
    assert_allclose([it.car_rmse, it.car_baseline], [score(line, X), score(DummyRegressor(), X)])
    assert_allclose(it.per_unit, line.coef_, rtol=1e-6)
    squared = make_pipeline(StandardScaler(), LinearRegression())
    assert_allclose(it.curved_rmse, score(squared, X.assign(square=X.weight_lb**2)))
    errors = (it.H_test - it.Y_test).ravel()
    interval = stats.bootstrap([errors**2], np.mean, method="percentile", rng=1).confidence_interval
    assert_allclose(it.rmse_interval(it.H_test, it.Y_test), np.sqrt(interval), rtol=0.03)


def test_activations_and_costs_agree_with_scipy():
    two, three, Z = lesson(2), lesson(3), np.array([[-1000.0, 3, 1000], [0.5, -2, 17]])
    assert_allclose(two.sigmoid(Z), special.expit(Z))
    assert_allclose(three.softmax(Z), special.softmax(Z, axis=1))
    Y, same = np.eye(3)[[0, 1]], (np.eye(3), np.zeros(3), Z)
    for cost in two.cost, two.numpy_cost:
        assert_allclose(cost(*same, Y), -special.log_expit(Z * (2 * Y - 1)).mean())
    for cost in three.cost, three.numpy_cost:
        assert_allclose(cost(*same, Y), -special.log_softmax(Z, axis=1)[Y == 1].mean())


def test_cancer_agrees_with_scikit_learn():
    it, table = lesson(2), pd.read_csv(ROOT / "data/breast_cancer.csv")
    X, y = table.iloc[:, :-1].to_numpy(), (table.diagnosis == "malignant").to_numpy(int)
    train, test = it.train_rows, it.test_rows
    model = logistic(0.01, len(train)).fit(X[train], y[train])
    assert_allclose(it.H_test[:, 0], model.predict_proba(X[test])[:, 1], atol=1e-7)
    assert_accuracy_reported(2, y[test], model.predict(X[test]), y[train])
    assert_array_equal(it.test_counts, metrics.confusion_matrix(y[test], model.predict(X[test])))
    model, cuts = logistic(0.01, 0.8 * len(train)), folds(y[train])
    unseen = cross_val_predict(model, X[train], y[train], cv=cuts, method="predict_proba")[:, 1]
    assert_allclose(it.H_folds[:, 0], unseen, atol=1e-3)
    assert_allclose(it.roc_area, metrics.roc_auc_score(y[train], it.H_folds))
    scores = metrics.precision_recall_fscore_support(y[train], unseen > 0.3, average="binary")
    assert f"0.3: precision {scores[0]:.3f}, recall {scores[1]:.3f}" in run_lesson(2).printed
    plain = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    assert_allclose(it.pair.W.T, plain.fit(X[train, :2], y[train]).coef_, rtol=1e-6)


def test_penguins_agree_with_scikit_learn():
    it = lesson(3)
    table = pd.read_csv(ROOT / "data/penguins.csv").dropna(subset=it.bill)
    X, y, train, test = (
        table[it.bill].to_numpy(),
        table.species.to_numpy(),
        it.train_rows,
        it.test_rows,
    )
    model = logistic(0.01, len(train)).fit(X[train], y[train])
    assert_allclose(it.H_test, model.predict_proba(X[test]), atol=1e-7)
    assert_accuracy_reported(3, y[test], model.predict(X[test]), y[train])
    assert set(y[test][model.predict(X[test]) != y[test]]) == {"Chinstrap"}


def test_digits_agree_with_scikit_learn():
    it, table = lesson(3), pd.read_csv(ROOT / "data/digits.csv")
    X, y, train, test = (
        table.iloc[:, :-1].to_numpy() / 16,
        table.digit,
        it.digit_train,
        it.digit_test,
    )
    assert sorted([*train, *it.digit_valid, *test]) == list(range(len(X)))
    assert_accuracy_reported(3, y[test], it.guessed, y[train])
    assert_array_equal(it.digit_counts, metrics.confusion_matrix(y[test], it.guessed))
    # Early stopping is not the same penalty as L2, so the two agree closely but not exactly.
    model = LogisticRegression(C=10, solver="newton-cg").fit(X[train], y[train])
    assert np.mean(model.predict(X[test]) == it.guessed) > 0.98
    assert_allclose(np.mean(it.guessed == y[test]), model.score(X[test], y[test]), atol=0.01)


def test_own_regression_agrees_with_scikit_learn():
    it, strengths = lesson(1), np.logspace(-5, 2, 8)
    grid = {"ridge__alpha": strengths * 0.8 * len(it.X_own) / 2}
    model = make_pipeline(StandardScaler(), Ridge())
    search = GridSearchCV(model, grid, cv=folds(it.Y_own), scoring="neg_mean_squared_error")
    assert it.own_l2 == strengths[search.fit(it.X_own, it.Y_own).best_index_]
    model.set_params(ridge__alpha=it.own_l2 * len(it.X_own) / 2).fit(it.X_own, it.Y_own[:, 0])
    assert_allclose(it.H_held[:, 0], model.predict(it.X_held))


@pytest.mark.parametrize("number", [2, 3])
def test_own_classifier_agrees_with_scikit_learn(number):
    it = lesson(number)
    y = it.table.Y[:, 0] if number == 2 else it.table.Y.argmax(axis=1)
    model = logistic(it.own_l2, len(it.X_own)).fit(it.X_own, y[it.own_train])
    assert_accuracy_reported(number, y[it.own_test], model.predict(it.X_held), y[it.own_train])
